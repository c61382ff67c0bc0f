#include "core/os/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

namespace ember {

struct ChildProcess::Handles {
    pid_t process = 0;
    int outputPipe = -1;
    int errorPipe = -1;
};

ChildProcess::ChildProcess(const std::vector<std::string>& commandLine)
    : handles_(std::make_unique<Handles>()) {
    std::vector<std::string> words = commandLine;
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    std::vector<int> childEnds;
    for (const auto& [parentEnd, stream] :
         {std::pair(&handles_->outputPipe, STDOUT_FILENO), {&handles_->errorPipe, STDERR_FILENO}}) {
        std::array<int, 2> ends{-1, -1};
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
            break;
        *parentEnd = ends[0];
        childEnds.push_back(ends[1]);
        posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    }
    if (handles_->errorPipe < 0 || posix_spawn(&handles_->process, arguments[0], &actions, nullptr,
                                               arguments.data(), environ) != 0)
        handles_->process = 0;
    posix_spawn_file_actions_destroy(&actions);
    std::ranges::for_each(childEnds, close);
    fcntl(handles_->errorPipe, F_SETFL, O_NONBLOCK);
    fcntl(handles_->outputPipe, F_SETPIPE_SZ, 1 << 20);
}

ChildProcess::~ChildProcess() {
    close(handles_->outputPipe);
    close(handles_->errorPipe);
    if (handles_->process > 0) {
        kill(handles_->process, SIGKILL);
        waitpid(handles_->process, nullptr, 0);
    }
}

bool ChildProcess::read(std::span<char> into, std::chrono::milliseconds timeout) {
    while (!into.empty()) {
        std::array<pollfd, 2> pipes{
            {{handles_->outputPipe, POLLIN, 0}, {handles_->errorPipe, POLLIN, 0}}};
        if (handles_->process == 0 ||
            poll(pipes.data(), pipes.size(), static_cast<int>(timeout.count())) == 0)
            return false;
        if (pipes[1].revents != 0)
            drainErrorPipe();
        if (pipes[0].revents == 0)
            continue;
        const ssize_t count = ::read(handles_->outputPipe, into.data(), into.size());
        if (count <= 0)
            return false;
        into = into.subspan(count);
    }
    return true;
}

std::string ChildProcess::takeErrorOutput() {
    drainErrorPipe();
    return std::exchange(errorOutput_, {});
}

void ChildProcess::drainErrorPipe() {
    std::array<char, 4096> block{};
    ssize_t count = 0;
    while ((count = ::read(handles_->errorPipe, block.data(), block.size())) > 0)
        errorOutput_.append(block.data(), count);

    // `poll` would report a pipe that has ended again and again, and never time out.
    if (count == 0)
        close(std::exchange(handles_->errorPipe, -1));
}

} // namespace ember
