#include "core/os/process.h"

#include <unistd.h>

#include <csignal>
#include <filesystem>

namespace ember {

std::string programPath() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::vector<std::string> programArguments(int argc, char** argv) {
    return {argv + 1, argv + argc};
}

void useUtf8Console() {}

bool isErrorOutputTerminal() {
    return isatty(STDERR_FILENO) == 1;
}

void handleStopSignals(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, handler) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
}

void ignoreFileSizeSignal() {
    std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace ember
