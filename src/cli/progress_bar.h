#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>

namespace ember {

/// Redraws one line on a terminal. In a log it writes a line for each tenth instead.
class ProgressBar {
public:
    ProgressBar(std::ostream& out, bool isTerminal, std::int64_t total);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::int64_t done);

private:
    std::ostream& out_;
    bool isTerminal_;
    std::int64_t total_;
    std::int64_t lastTenth_ = -1;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

} // namespace ember
