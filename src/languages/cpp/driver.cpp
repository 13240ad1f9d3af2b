namespace tcrun_driver {

template <class Solution> void tcrun_run(char** words) try {
    Input in = split(std::fopen(words[1], "r"), "\n", true);
    const Scalars answer = tcrun_driver::call<Solution>(in);
    std::FILE* out = std::fopen(words[2], "w");
    for (std::size_t i = 0; i < answer.size(); i++) {
        std::fwrite(answer[i].data(), 1, answer[i].size(), out);
        std::fputc('\n', out);
    }
    std::fflush(0);
    _Exit(0);
} catch (const std::bad_alloc&) {
    _Exit($OUT_OF_MEMORY);
}

// What the solution prints must not be lost in a buffer when it crashes.
static const int is_buffered = std::setvbuf(stdout, 0, _IOLBF, BUFSIZ);

}  // namespace tcrun_driver
