#include "core/os/process.h"

#include <array>
#include <csignal>
#include <filesystem>

#ifdef _WIN32
#include <windows.h>
#endif

namespace ember {
namespace {

#ifdef _WIN32
constexpr std::array stopSignals{SIGINT, SIGTERM, SIGBREAK};

std::filesystem::path findProgram() {
    constexpr DWORD longestPath = 32'768;
    std::wstring path(longestPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longestPath));
    return path;
}
#else
constexpr std::array stopSignals{SIGINT, SIGTERM, SIGHUP};

std::filesystem::path findProgram() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}
#endif

} // namespace

std::string programPath() {
    const std::u8string text = findProgram().generic_u8string();
    return {text.begin(), text.end()};
}

void handleStopSignals(void (*handler)(int)) {
    for (const int signal : stopSignals) {
        if (std::signal(signal, handler) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
}

void ignoreFileSizeSignal() {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

} // namespace ember
