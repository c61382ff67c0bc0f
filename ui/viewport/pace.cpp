#include "ui/viewport/pace.h"

#include <algorithm>
#include <utility>

namespace ember {
namespace {

constexpr std::array<Draft, 9> ladder{{{},
                                       {1, 200'000},
                                       {0.85, 60'000},
                                       {0.7, 30'000},
                                       {0.58, 20'000},
                                       {0.48, 14'000},
                                       {0.4, 10'000},
                                       {0.32, 7'000},
                                       {0.25, 4'000}}};

/// A quality level usually costs about two thirds as much as the next better level.
constexpr double quickLoad = 0.64;
constexpr int quickBeforeRefining = 3;

/// Some levels cost far less than the next better level, as when antialiasing turns off. Retrying
/// the better level repeatedly would stutter, so an upgrade that fails at once is not retried for
/// this many frames, unless the load halves.
constexpr int picturesBeforeRetrying = 240;

} // namespace

double Pace::budgetAt(double fps) {
    return std::clamp(0.88 / fps, 0.02, 0.037);
}

Draft Pace::draft() const {
    return ladder.at(level_);
}

void Pace::record(double load) {
    // A single slow frame may only have compiled a shader, so the last two must both be slow.
    const double sure = std::min(load, std::exchange(previous_, load));
    const bool failsTry = std::exchange(isTrying_, false) && load > 1;
    wait_ = failsTry ? picturesBeforeRetrying : std::max(wait_ - 1, 0);
    quickInARow_ = load < (wait_ > 0 ? triedAt_ / 2 : quickLoad) ? quickInARow_ + 1 : 0;
    if (sure > 1 || failsTry) {
        level_ = std::min(level_ + 1 + static_cast<int>(std::log2(std::max(sure, 1.0))),
                          static_cast<int>(ladder.size()) - 1);
        previous_ = 0;
    } else if (quickInARow_ >= quickBeforeRefining && level_ > 0) {
        --level_;
        quickInARow_ = 0;
        isTrying_ = true;
        triedAt_ = load;
        wait_ = 0;
    }
}

void Pace::recordFull(double load) {
    if (load < 1)
        *this = {};
}

} // namespace ember
