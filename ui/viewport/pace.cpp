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

/// A rung costs about two thirds of the one above.
constexpr double quickLoad = 0.64;
constexpr int quickBeforeRefining = 3;

} // namespace

double Pace::budgetAt(double fps) {
    return std::clamp(0.88 / fps, 0.02, 0.037);
}

Draft Pace::draft() const {
    return ladder.at(level_);
}

void Pace::record(double load) {
    // One slow picture may only have compiled a shader.
    const double sure = std::min(load, std::exchange(previous_, load));
    quickInARow_ = load < quickLoad ? quickInARow_ + 1 : 0;
    if (sure > 1) {
        level_ = std::min(level_ + 1 + static_cast<int>(std::log2(sure)),
                          static_cast<int>(ladder.size()) - 1);
        previous_ = 0;
    } else if (quickInARow_ == quickBeforeRefining) {
        level_ = std::max(level_ - 1, 0);
        quickInARow_ = 0;
    }
}

void Pace::recordFull(double load) {
    if (load < 1)
        *this = {};
}

} // namespace ember
