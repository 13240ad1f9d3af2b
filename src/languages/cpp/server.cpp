namespace tcrun_driver {

// The headers that declare these two would take many names from the solution.
#define TCRUN_QUOTED(prefix) #prefix
#define TCRUN_SYMBOL(prefix, name) TCRUN_QUOTED(prefix) name
extern "C" int tcrun_fork() __asm__(TCRUN_SYMBOL(__USER_LABEL_PREFIX__, "fork"));
extern "C" int tcrun_wait4(int, int*, int, long*) __asm__(TCRUN_SYMBOL(__USER_LABEL_PREFIX__, "wait4"));

static int serve() {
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
        if (child == 0 && std::freopen("/dev/null", "r", stdin)) return 0;
        if (child <= 0 || tcrun_wait4(child, &status, 0, usage) < 0) refuse("cannot start a case");
    }
}

// Globals are made in order, so this comes before the solution's. Each fork returns to make those.
static const int served = serve();

}  // namespace tcrun_driver
