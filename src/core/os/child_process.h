#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace ember {

/// A program that runs only as fast as its output is read, from any one thread at a time. It is
/// killed when this is destroyed. A `QProcess` belongs to one thread, and buffers without limit.
class ChildProcess {
public:
    /// The first word is the program's path. No shell is involved.
    explicit ChildProcess(const std::vector<std::string>& commandLine);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Fills `into` from its standard output. Returns false if the output ends first, if the
    /// program did not start, or if it writes nothing for `timeout`.
    bool read(std::span<char> into, std::chrono::milliseconds timeout);

    /// What it has written to its error output since the last call. Does not wait.
    std::string takeErrorOutput();

private:
    struct Handles;

    void drainErrorPipe();

    std::unique_ptr<Handles> handles_;
    std::string errorOutput_;
};

} // namespace ember
