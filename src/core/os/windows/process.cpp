#include "core/os/process.h"

#include "core/utf8_path.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <csignal>
#include <cstdlib>

namespace ember {
namespace {

/// Closing the console ends the program as soon as this returns. Until then, Windows gives the
/// other threads five seconds to clean up.
BOOL WINAPI awaitExitOnClose(DWORD event) {
    if (event == CTRL_CLOSE_EVENT) {
        std::raise(SIGTERM);
        Sleep(INFINITE);
    }
    return FALSE;
}

} // namespace

std::string programPath() {
    constexpr DWORD longestPath = 32'768;
    std::wstring path(longestPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longestPath));
    return pathToUtf8(path);
}

/// `argv` is in the system's code page, which cannot hold every name.
std::vector<std::string> programArguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        const std::u8string word = std::filesystem::path(words[i]).u8string();
        arguments.emplace_back(word.begin(), word.end());
    }
    LocalFree(words);
    return arguments;
}

/// The console is shared with the shell, so its code page is put back.
void useUtf8Console() {
    static const UINT originalCodePage = GetConsoleOutputCP();
    std::atexit([] { SetConsoleOutputCP(originalCodePage); });
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

bool isErrorOutputTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void handleStopSignals(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGBREAK})
        std::signal(signal, handler);
    SetConsoleCtrlHandler(awaitExitOnClose, TRUE);
}

void ignoreFileSizeSignal() {}

} // namespace ember
