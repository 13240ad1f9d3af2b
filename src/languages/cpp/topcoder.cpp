namespace tcrun_driver {

// Turns literals into a scalar a line, with each array after its count.
inline Input scalars_of(std::FILE* file) {
    Input in(file, "\n", true);
    std::string scalars;
    std::size_t array = 0;
    int count = 0;
    for (const char* at = in.text; at < in.end;) {
        const char first = *at++;
        if (first == '{') {
            array = scalars.size();
            count = 0;
        } else if (first == '}') {
            char digits[16];
            scalars.insert(array, digits, std::snprintf(digits, sizeof digits, "%d\n", count));
        } else if (first == '"' || first == '\'') {
            for (; at < in.end && *at != first; at++) scalars += *(at += *at == '\\' && at + 1 < in.end);
            if (at++ == in.end) refuse("a quote is not closed");
            scalars += '\n';
            count++;
        } else if (!std::strchr(" \t\r\n,", first)) {
            std::string word(1, first);
            while (at < in.end && !std::strchr(" \t\r\n,{}", *at)) word += *at++;
            if (word != "$CLASS") scalars += word + "\n";
            count++;
        }
    }
    in.rest = in.text = static_cast<char*>(std::realloc(in.text, scalars.size() + 1));
    in.end = in.text + scalars.copy(in.text, scalars.size());
    return in;
}

static std::string line;
static int scalars_put;

inline void put(const char* bytes, std::size_t size) {
    const std::string quote = $ANSWER_QUOTE;
    if ($ANSWER_IS_AN_ARRAY && scalars_put++ == 0) return;
    line += (line.empty() ? "" : ", ") + quote;
    for (std::size_t i = 0; i < size; i++) {
        if (bytes[i] == '\\' || quote.find(bytes[i]) == 0) line += '\\';
        line += bytes[i];
    }
    line += quote;
}

inline std::string answer_line() { return $ANSWER_IS_AN_ARRAY ? "{" + line + "}" : line; }

}  // namespace tcrun_driver
