#include "algo/agents/fish_mind.h"

#include <algorithm>
#include <array>

namespace ember::agents {
namespace {

constexpr double minIntentionSeconds = 1;
constexpr double fearDecaySeconds = 2.5;
constexpr double mealSeconds = 2;
constexpr double courtshipSeconds = 3;

/// A drive becomes active above `rising`, and stays active until it drops to `falling`.
struct HysteresisThreshold {
    double rising;
    double falling;

    bool isExceeded(double level, bool isActive) const {
        return level > (isActive ? falling : rising);
    }
};

constexpr HysteresisThreshold obstacleThreshold{0.4, 0.05};
constexpr HysteresisThreshold fearThreshold{0.35, 0.15};
constexpr HysteresisThreshold desireThreshold{0.6, 0.05};

float clampDriveLevel(double amount) {
    return static_cast<float>(std::clamp(amount, 0.0, 1.0));
}

Intention strongestFishGoal(const FishMind& mind, const FishTemperament& temperament,
                            const FishPercepts& percepts) {
    using enum Intention;
    if (fearThreshold.isExceeded(mind.fear, mind.goal == Escape))
        return Escape;
    if (percepts.seesFood && desireThreshold.isExceeded(mind.hunger, mind.goal == Eat))
        return Eat;
    if (percepts.seesMate && desireThreshold.isExceeded(mind.libido, mind.goal == Mate))
        return Mate;
    return temperament.schools && percepts.seesSchoolmates ? School : Wander;
}

} // namespace

std::string_view nameOf(Intention intention) {
    constexpr std::array names{"avoid", "escape", "eat", "mate", "school", "wander"};
    return names.at(static_cast<std::size_t>(intention));
}

void FishMind::update(const FishTemperament& temperament, const FishPercepts& percepts,
                      double seconds) {
    const bool eats = goal == Intention::Eat && percepts.isFeeding;
    const bool courts = goal == Intention::Mate && percepts.isCourting;
    hunger = clampDriveLevel(hunger + seconds * (eats ? -1 / mealSeconds : temperament.hungerRate));
    fear = clampDriveLevel(
        std::max(fear - seconds / fearDecaySeconds, temperament.timidity * percepts.threat));
    libido = clampDriveLevel(
        libido + seconds * (courts ? -1 / courtshipSeconds
                                   : temperament.matingRate * (1 - hunger) * (1 - fear)));

    goalSeconds += static_cast<float>(seconds);
    const Intention wanted = strongestFishGoal(*this, temperament, percepts);
    const bool isAlarm = wanted == Intention::Escape;
    if (wanted != goal && (isAlarm || goalSeconds >= minIntentionSeconds)) {
        goal = wanted;
        goalSeconds = 0;
    }
    const bool avoids =
        obstacleThreshold.isExceeded(percepts.obstacle, intention == Intention::Avoid);
    intention = avoids ? Intention::Avoid : goal;
}

} // namespace ember::agents
