// Only std::terminate's message would use the demangler, which is 45 kB. The linker's --wrap sends
// that call here.
#include <cstddef>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" char* __wrap___cxa_demangle(const char* /*name*/, char* /*buffer*/,
                                       std::size_t* /*length*/, int* status) {
    *status = -1;
    return nullptr;
}
