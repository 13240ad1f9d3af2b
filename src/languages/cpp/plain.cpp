namespace tcrun_driver {

inline Input scalars_of(std::FILE* file) { return Input(file, " \t\r\n", false); }

static std::string line;

inline void put(const char* bytes, std::size_t size) {
    const std::string text(bytes, size);
    const bool is_token = !text.empty() && text.find_first_of(" \t\r\n") == text.npos;
    const bool is_line = text.find_first_of("\r\n") == text.npos && text.find_last_not_of(" \t") + 1 == text.size();
    if (!($ANSWER_IS_A_LINE ? is_line : is_token)) refuse("the plain format cannot carry the answer");
    line += (line.empty() ? "" : " ") + text;
}

inline std::string answer_line() { return line; }

}  // namespace tcrun_driver
