#include "ui/viewport/dynamic_resolution.h"

#include <algorithm>
#include <utility>

namespace ember::ui {
namespace {

constexpr std::array<render::PreviewQuality, 9> qualityLevels{{{},
                                                               {1, 200'000},
                                                               {0.85, 60'000},
                                                               {0.7, 30'000},
                                                               {0.58, 20'000},
                                                               {0.48, 14'000},
                                                               {0.4, 10'000},
                                                               {0.32, 7'000},
                                                               {0.25, 4'000}}};

/// A quality level usually costs about two thirds as much as the next better level.
constexpr double fastLoadThreshold = 0.64;
constexpr int fastFramesBeforeUpgrade = 3;

/// Some levels cost far less than the next better level, as when antialiasing turns off. Retrying
/// the better level repeatedly would stutter, so an upgrade that fails at once is not retried for
/// this many frames, unless the load halves.
constexpr int upgradeCooldownFrames = 240;

} // namespace

double DynamicResolution::frameBudgetSeconds(double fps) {
    return std::clamp(0.88 / fps, 0.02, 0.037);
}

render::PreviewQuality DynamicResolution::previewQuality() const {
    return qualityLevels.at(level_);
}

void DynamicResolution::recordFrame(double load) {
    // A single slow frame may only have compiled a shader, so the last two must both be slow.
    const double sustainedLoad = std::min(load, std::exchange(previousLoad_, load));
    const bool upgradeFailed = std::exchange(isProbingUpgrade_, false) && load > 1;
    cooldownFrames_ = upgradeFailed ? upgradeCooldownFrames : std::max(cooldownFrames_ - 1, 0);
    fastFrameStreak_ = load < (cooldownFrames_ > 0 ? loadBeforeUpgrade_ / 2 : fastLoadThreshold)
                           ? fastFrameStreak_ + 1
                           : 0;
    if (sustainedLoad > 1 || upgradeFailed) {
        level_ = std::min(level_ + 1 + static_cast<int>(std::log2(std::max(sustainedLoad, 1.0))),
                          static_cast<int>(qualityLevels.size()) - 1);
        previousLoad_ = 0;
    } else if (fastFrameStreak_ >= fastFramesBeforeUpgrade && level_ > 0) {
        --level_;
        fastFrameStreak_ = 0;
        isProbingUpgrade_ = true;
        loadBeforeUpgrade_ = load;
        cooldownFrames_ = 0;
    }
}

void DynamicResolution::recordFullQualityFrame(double load) {
    if (load < 1)
        *this = {};
}

} // namespace ember::ui
