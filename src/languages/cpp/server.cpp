namespace tcrun_driver {

// The headers that declare these two would take many names from the solution.
#define TCRUN_QUOTED(prefix) #prefix
#define TCRUN_SYMBOL(prefix, name) TCRUN_QUOTED(prefix) name
extern "C" int tcrun_fork() __asm__(TCRUN_SYMBOL(__USER_LABEL_PREFIX__, "fork"));
extern "C" int tcrun_wait4(int, int*, int, long*) __asm__(TCRUN_SYMBOL(__USER_LABEL_PREFIX__, "wait4"));

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
// This runs before the solution's globals are made. Each fork returns to make them, and then to `main`.
__attribute__((constructor(100))) static void serve() {
#ifdef _IOS_BASE_H
    static std::ios_base::Init streams;
#endif
    std::FILE* socket = fdopen(0, "w");
    // An `rusage`, whose fifth number is the peak resident size.
    long usage[64] = {0};
    int status = 0;
    for (;;) {
        std::fprintf(socket, "%d %ld\n", status, usage[4]);
        std::fflush(socket);
        if (std::getchar() == EOF) _Exit(0);
        const int child = tcrun_fork();
        if (child == 0 && std::freopen("/dev/null", "r", stdin)) return;
        if (child <= 0 || tcrun_wait4(child, &status, 0, usage) < 0) refuse("cannot start a case");
    }
}
#pragma GCC diagnostic pop

}  // namespace tcrun_driver
