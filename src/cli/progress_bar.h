#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <string>

namespace ember::cli {

/// Estimates a job's remaining time. The first frame includes start-up costs, so it is not counted.
class EtaEstimator {
public:
    /// Returns text such as "1 min 20 s left". Empty until there is an estimate, and at the end.
    std::string update(std::int64_t done, std::int64_t total);

private:
    std::chrono::steady_clock::time_point firstFrameTime_;
};

/// Redraws one line on a terminal. In a log, it writes a new line at every 10% instead.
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
    std::size_t lineLength_ = 0;
    EtaEstimator eta_;
};

} // namespace ember::cli
