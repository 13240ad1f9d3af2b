extern "C" int dup(int), dup2(int, int);

namespace tcrun_driver {

// Before the solution's own globals: the case is read, and what it prints goes to stderr.
static Input in(stdin, " \t\r\n", false);
static std::FILE* const out = fdopen(dup(1), "w");
static const int redirected = dup2(2, 1);
static std::string line;

inline void put(const char* bytes, std::size_t size) {
    const std::string text(bytes, size);
    const bool is_token = !text.empty() && text.find_first_of(" \t\r\n") == text.npos;
    const bool is_line = text.find_first_of("\r\n") == text.npos && text.find_last_not_of(" \t") + 1 == text.size();
    if (!($ANSWER_IS_A_LINE ? is_line : is_token)) refuse("the plain format cannot carry the answer");
    line += (line.empty() ? "" : " ") + text;
}

template <class Solution> void tcrun_run(char**) {
    tcrun_driver::call<Solution>(in);
    std::fprintf(out, "%s\n", line.c_str());
    std::fflush(0);
    _Exit(0);
}

}  // namespace tcrun_driver
