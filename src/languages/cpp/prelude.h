// These three names are the solution's to use.
#undef linux
#undef unix
#define index tcrun_hidden_index
#include <cstring>
#undef index

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>
