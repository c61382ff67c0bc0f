// The linker's --wrap sends the static libraries' uses of these symbols here.
#include <cstdio>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
// Debian's static Lua is built for programs, so it can reach the standard streams only if they are
// in the same library.
extern FILE* __real_stdin;
extern FILE* __real_stdout;
extern FILE* __real_stderr;

FILE* __wrap_stdin = __real_stdin;
FILE* __wrap_stdout = __real_stdout;
FILE* __wrap_stderr = __real_stderr;

// Only std::terminate's message would use the demangler, which is 45 kB.
char* __wrap___cxa_demangle(const char* /*name*/, char* /*buffer*/, size_t* /*length*/,
                            int* status) {
    *status = -1;
    return nullptr;
}
}
// NOLINTEND(readability-identifier-naming)
