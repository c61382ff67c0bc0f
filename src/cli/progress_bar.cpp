#include "cli/progress_bar.h"

#include <fmt/format.h>

#include <ostream>
#include <utility>

namespace ember {

ProgressBar::ProgressBar(std::ostream& out, bool isTerminal, std::int64_t total)
    : out_(out), isTerminal_(isTerminal), total_(total) {
    if (isTerminal)
        show(0);
}

ProgressBar::~ProgressBar() {
    if (isTerminal_)
        out_ << '\n';
}

void ProgressBar::show(std::int64_t done) {
    constexpr std::int64_t width = 30;
    const std::int64_t tenth = done * 10 / total_;
    if (std::exchange(lastTenth_, tenth) == tenth && !isTerminal_)
        return;

    std::string line =
        fmt::format("[{:-<{}}] {:3}%  {}/{} frames", std::string(done * width / total_, '#'), width,
                    done * 100 / total_, done, total_);
    if (done > 0 && done < total_) {
        const auto left = (std::chrono::steady_clock::now() - started_) / done * (total_ - done);
        line += fmt::format(", {} s left", std::chrono::ceil<std::chrono::seconds>(left).count());
    }
    out_ << (isTerminal_ ? "\r" + line + "\x1b[K" : line + '\n') << std::flush;
}

} // namespace ember
