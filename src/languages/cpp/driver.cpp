namespace tcrun_driver {

static const char* answer_path;

inline void put(const char* text, std::size_t size) {
    static std::FILE* out = std::fopen(answer_path, "a");
    std::fwrite(text, 1, size, out);
    std::fputc('\n', out);
}

template <class Solution> void tcrun_run(char** words) try {
    Input in(std::fopen(words[1], "r"), "\n", true);
    answer_path = words[2];
    tcrun_driver::call<Solution>(in);
    std::fflush(0);
    _Exit(0);
} catch (const std::bad_alloc&) {
    _Exit($OUT_OF_MEMORY);
}

// What the solution prints must not be lost in a buffer when it crashes.
static const int is_buffered = std::setvbuf(stdout, 0, _IOLBF, BUFSIZ);

}  // namespace tcrun_driver
