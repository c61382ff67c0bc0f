#include "core/os/child_process.h"

#include "core/utf8_path.h"

#include <fmt/format.h>
#include <windows.h>

#include <array>
#include <atomic>
#include <optional>
#include <utility>

namespace ember {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

namespace {

using Handle = std::unique_ptr<void, HandleCloser>;

struct Pipe {
    Handle parentEnd;
    Handle childEnd;
};

/// A read can time out only on a named pipe.
Pipe makePipe() {
    constexpr DWORD bufferBytes = 1 << 20;
    static std::atomic<unsigned> count;
    const std::string name =
        fmt::format(R"(\\.\pipe\emberline-{}-{})", GetCurrentProcessId(), ++count);
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    return {Handle(CreateNamedPipeA(name.c_str(),
                                    PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED |
                                        FILE_FLAG_FIRST_PIPE_INSTANCE,
                                    PIPE_REJECT_REMOTE_CLIENTS, 1, 0, bufferBytes, 0, nullptr)),
            Handle(CreateFileA(name.c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, &inherited,
                               OPEN_EXISTING, 0, nullptr))};
}

/// Backslashes are doubled where they come before a quotation mark, and only there.
std::string quoteArgument(const std::string& word) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        quoted.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

/// The child inherits only its own pipes. Another child's would stay open after that one had ended.
Handle startProcess(const std::vector<std::string>& commandLine, std::array<HANDLE, 2> outputs) {
    std::string joined;
    for (const std::string& word : commandLine)
        joined += quoteArgument(word) + ' ';
    std::wstring line = pathFromUtf8(joined).wstring();

    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
    std::vector<std::byte> attributes(bytes);
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof(startup);
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdOutput = outputs[0];
    startup.StartupInfo.hStdError = outputs[1];
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &bytes);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              outputs.data(), sizeof(outputs), nullptr, nullptr);

    PROCESS_INFORMATION started{};
    CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                   CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                   &startup.StartupInfo, &started);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    const Handle mainThread(started.hThread);
    return Handle(started.hProcess);
}

/// Returns the count of bytes read, which is 0 if none came in time, or nothing at the pipe's end.
std::optional<DWORD> readPipe(HANDLE pipe, std::span<char> into, std::chrono::milliseconds wait) {
    const Handle finished(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    OVERLAPPED request{};
    request.hEvent = finished.get();
    if (!ReadFile(pipe, into.data(), static_cast<DWORD>(into.size()), nullptr, &request) &&
        GetLastError() != ERROR_IO_PENDING)
        return std::nullopt;
    if (WaitForSingleObject(finished.get(), static_cast<DWORD>(wait.count())) == WAIT_TIMEOUT)
        CancelIoEx(pipe, &request);

    DWORD count = 0;
    if (!GetOverlappedResult(pipe, &request, &count, TRUE) &&
        GetLastError() != ERROR_OPERATION_ABORTED)
        return std::nullopt;
    return count;
}

} // namespace

struct ChildProcess::Handles {
    Handle process;
    Handle outputPipe;
    Handle errorPipe;
};

ChildProcess::ChildProcess(const std::vector<std::string>& commandLine) {
    Pipe output = makePipe();
    Pipe errors = makePipe();
    handles_ = std::make_unique<Handles>(
        Handles{startProcess(commandLine, {output.childEnd.get(), errors.childEnd.get()}),
                std::move(output.parentEnd), std::move(errors.parentEnd)});
}

ChildProcess::~ChildProcess() {
    if (handles_->process && TerminateProcess(handles_->process.get(), 1))
        WaitForSingleObject(handles_->process.get(), INFINITE);
}

/// The wait is in short turns, since the program may itself be waiting for room in its error pipe.
bool ChildProcess::read(std::span<char> into, std::chrono::milliseconds timeout) {
    constexpr std::chrono::milliseconds turn(50);
    for (std::chrono::milliseconds waited(0); !into.empty();) {
        const std::optional<DWORD> count = readPipe(handles_->outputPipe.get(), into, turn);
        if (!count || (*count == 0 && waited >= timeout))
            return false;
        if (*count == 0)
            drainErrorPipe();
        waited = *count == 0 ? waited + turn : std::chrono::milliseconds(0);
        into = into.subspan(*count);
    }
    return true;
}

std::string ChildProcess::takeErrorOutput() {
    drainErrorPipe();
    return std::exchange(errorOutput_, {});
}

void ChildProcess::drainErrorPipe() {
    HANDLE pipe = handles_->errorPipe.get();
    DWORD available = 0;
    if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &available, nullptr) || available == 0)
        return;
    std::string block(available, '\0');
    errorOutput_.append(block, 0, readPipe(pipe, block, std::chrono::seconds(1)).value_or(0));
}

} // namespace ember
