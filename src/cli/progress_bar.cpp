#include "cli/progress_bar.h"

#include <fmt/format.h>

#include <ostream>
#include <utility>

namespace ember::cli {

std::string EtaEstimator::update(std::int64_t done, std::int64_t total) {
    const auto now = std::chrono::steady_clock::now();
    if (done <= 1)
        firstFrameTime_ = now;
    if (done <= 1 || done == total)
        return {};
    const auto left = (now - firstFrameTime_) / (done - 1) * (total - done);
    const std::int64_t seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
    return seconds < 60 ? fmt::format("{} s left", seconds)
                        : fmt::format("{} min {} s left", seconds / 60, seconds % 60);
}

ProgressBar::~ProgressBar() {
    if (isTerminal_ && lastTenth_ >= 0)
        out_ << '\n';
}

void ProgressBar::show(std::int64_t done, std::int64_t total) {
    constexpr std::int64_t width = 30;
    if (total == 0 || (done == 0 && !isTerminal_))
        return;
    const std::string left = eta_.update(done, total);
    const std::int64_t tenth = done * 10 / total;
    if (std::exchange(lastTenth_, tenth) == tenth && !isTerminal_)
        return;

    const std::string line =
        fmt::format("[{:-<{}}] {:3}%  {}/{} frames{}{}", std::string(done * width / total, '#'),
                    width, done * 100 / total, done, total, left.empty() ? "" : ", ", left);

    // Spaces erase the rest of the last line, since a Windows console prints an escape code as
    // text.
    const std::size_t lastLength = std::exchange(lineLength_, line.size());
    out_ << (isTerminal_ ? fmt::format("\r{:{}}", line, std::max(lastLength, line.size()))
                         : line + '\n')
         << std::flush;
}

} // namespace ember::cli
