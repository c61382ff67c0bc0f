// Debian's static Lua is built for programs, so it can reach the standard streams only if they are
// in the same library. The linker's --wrap sends its uses of them here.
#include <cstdio>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
extern FILE* __real_stdin;
extern FILE* __real_stdout;
extern FILE* __real_stderr;

FILE* __wrap_stdin = __real_stdin;
FILE* __wrap_stdout = __real_stdout;
FILE* __wrap_stderr = __real_stderr;
}
// NOLINTEND(readability-identifier-naming)
