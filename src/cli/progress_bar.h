#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <string>

namespace ember {

/// Estimates how long a job still needs. The first frame also pays for starting up, so it is left
/// out of the pace.
class TimeLeft {
public:
    /// "1 min 20 s left"; empty until it can tell, and at the end.
    std::string after(std::int64_t done, std::int64_t total);

private:
    std::chrono::steady_clock::time_point firstDone_;
};

/// Redraws one line on a terminal. In a log it writes a line for each tenth instead.
class ProgressBar {
public:
    ProgressBar(std::ostream& out, bool isTerminal) : out_(out), isTerminal_(isTerminal) {}
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::int64_t done, std::int64_t total);

private:
    std::ostream& out_;
    bool isTerminal_;
    std::int64_t lastTenth_ = -1;
    TimeLeft timeLeft_;
};

} // namespace ember
