// Nearly all of this comes before the solution, out of reach of its macros.
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string>
#include <vector>

namespace tcrun_driver {

inline std::string line() {
    std::string text;
    for (int c; (c = std::getchar()) != '\n' && c != EOF;) text += static_cast<char>(c);
    return text;
}

inline void read(int& value) { value = std::stoi(line()); }
inline void read(long long& value) { value = std::stoll(line()); }
inline void read(double& value) { value = std::strtod(line().c_str(), nullptr); }
inline void read(char& value) { value = line()[0]; }
inline void read(std::string& value) { value = line(); }

template <class Item> void read(std::vector<Item>& items) {
    items.resize(std::stoul(line()));
    for (Item& item : items) read(item);
}

inline void quote(std::FILE* out, const std::string& text, char mark) {
    std::fputc(mark, out);
    for (char c : text) {
        if (c == mark || c == '\\') std::fputc('\\', out);
        std::fputc(c, out);
    }
    std::fputc(mark, out);
}

inline void write(std::FILE* out, int value) { std::fprintf(out, "%d", value); }
inline void write(std::FILE* out, long long value) { std::fprintf(out, "%lld", value); }
inline void write(std::FILE* out, double value) { std::fprintf(out, "%.17g", value); }
inline void write(std::FILE* out, char value) { quote(out, std::string(1, value), '\''); }
inline void write(std::FILE* out, const std::string& value) { quote(out, value, '"'); }

template <class Item> void write(std::FILE* out, const std::vector<Item>& items) {
    std::fputc('{', out);
    for (const Item& item : items) {
        write(out, item);
        std::fputc(',', out);
    }
    std::fputc('}', out);
}

template <class Solution> bool tcrun_run() try {
    $READ_ARGUMENTS
    // The parentheses zero the members.
    const $RETURNS answer = (new Solution())->$METHOD($ARGUMENTS);
    std::FILE* out = std::fopen("answer", "w");
    write(out, answer);
    std::fflush(nullptr);
    std::_Exit(0);
} catch (const std::bad_alloc&) {
    std::_Exit($OUT_OF_MEMORY);
}

}  // namespace tcrun_driver

#include "tcrun_solution.cpp"

// Initialised after the solution's own globals, and before any main that it has.
bool tcrun_has_run = tcrun_driver::tcrun_run<$CLASS>();
