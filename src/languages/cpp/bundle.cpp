extern "C" int dup(int), dup2(int, int);

namespace tcrun_driver {

// Before the solution's own globals: the case is read, and what it prints goes to stderr.
static Input in = scalars_of(stdin);
static std::FILE* const out = fdopen(dup(1), "w");
static const int redirected = dup2(2, 1);

template <class Solution> void tcrun_run(char**) {
    tcrun_driver::call<Solution>(in);
    std::fprintf(out, "%s\n", answer_line().c_str());
    std::fflush(0);
    _Exit(0);
}

}  // namespace tcrun_driver

// From here on, these two names are the library's or the solution's to declare.
#define dup tcrun_other_dup
#define dup2 tcrun_other_dup2
