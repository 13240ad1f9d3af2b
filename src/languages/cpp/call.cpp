namespace tcrun_driver {

typedef std::vector<std::string> Scalars;

inline void refuse(const char* reason) {
    std::fprintf(stderr, "error: %s\n", reason);
    _Exit(2);
}

struct Input {
    Scalars scalars;
    std::size_t taken;

    const std::string& next() {
        if (taken == scalars.size()) refuse("the input ends early");
        return scalars[taken++];
    }
};

inline Input split(std::FILE* file, const char* gaps, bool keeps_empty) {
    Input in = {Scalars(), 0};
    std::string text;
    for (int c; (c = std::getc(file)) != EOF;) {
        if (!c || !std::strchr(gaps, c)) {
            text += static_cast<char>(c);
        } else if (keeps_empty || !text.empty()) {
            in.scalars.push_back(text);
            text.clear();
        }
    }
    if (!text.empty()) in.scalars.push_back(text);
    return in;
}

template <class Number> void scan(Input& in, const char* format, Number& number) {
    char more;
    if (std::sscanf(in.next().c_str(), format, &number, &more) != 1) refuse("expected a number");
}

inline void read(Input& in, int& value) { scan(in, "%d%c", value); }
inline void read(Input& in, long long& value) { scan(in, "%lld%c", value); }
inline void read(Input& in, double& value) { scan(in, "%lf%c", value); }
inline void read(Input& in, char& value) { value = in.next()[0]; }
inline void read(Input& in, std::string& value) { value = in.next(); }

template <class Item> void read(Input& in, std::vector<Item>& items) {
    int count;
    for (read(in, count); count > 0; count--) {
        items.push_back(Item());
        read(in, items.back());
    }
    // Without spare room, a sanitizer sees a read past the end.
    std::vector<Item>(items).swap(items);
}

template <class Number> void print(Scalars& out, const char* format, Number number) {
    char text[32];
    out.push_back(std::string(text, std::snprintf(text, sizeof text, format, number)));
}

inline void write(Scalars& out, int value) { print(out, "%d", value); }
inline void write(Scalars& out, long long value) { print(out, "%lld", value); }
inline void write(Scalars& out, double value) { print(out, "%.17g", value); }
inline void write(Scalars& out, char value) { out.push_back(std::string(1, value)); }
inline void write(Scalars& out, const std::string& value) { out.push_back(value); }

template <class Item> void write(Scalars& out, const std::vector<Item>& items) {
    write(out, static_cast<int>(items.size()));
    for (std::size_t i = 0; i < items.size(); i++) write(out, items[i]);
}

template <class Solution> Scalars call(Input& in) {
    $READ_ARGUMENTS
    if (in.taken < in.scalars.size()) refuse("more input follows the last argument");
    Scalars().swap(in.scalars);
    // The parentheses zero the members.
    const $RETURNS answer = (new Solution())->$METHOD($ARGUMENTS);
    Scalars out;
    tcrun_driver::write(out, answer);
    return out;
}

}  // namespace tcrun_driver
