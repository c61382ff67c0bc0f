#include "algo/agents/instincts.h"

#include <algorithm>
#include <array>

namespace ember {
namespace {

constexpr double shortestIntentionSeconds = 1;
constexpr double calmingSeconds = 2.5;
constexpr double mealSeconds = 2;
constexpr double courtshipSeconds = 3;

/// A drive becomes active above `rising`, and stays active until it drops to `falling`.
struct Threshold {
    double rising;
    double falling;

    bool isPassed(double level, bool holds) const { return level > (holds ? falling : rising); }
};

constexpr Threshold obstacleThreshold{0.4, 0.05};
constexpr Threshold fearThreshold{0.35, 0.15};
constexpr Threshold desireThreshold{0.6, 0.05};

float asLevel(double amount) {
    return static_cast<float>(std::clamp(amount, 0.0, 1.0));
}

Intention strongestPurpose(const Instinct& instinct, const Temperament& temperament,
                           const Stimuli& stimuli) {
    using enum Intention;
    if (fearThreshold.isPassed(instinct.fear, instinct.purpose == Escape))
        return Escape;
    if (stimuli.seesFood && desireThreshold.isPassed(instinct.hunger, instinct.purpose == Eat))
        return Eat;
    if (stimuli.seesMate && desireThreshold.isPassed(instinct.libido, instinct.purpose == Mate))
        return Mate;
    return temperament.schools && stimuli.seesKin ? School : Wander;
}

} // namespace

std::string_view nameOf(Intention intention) {
    constexpr std::array names{"avoid", "escape", "eat", "mate", "school", "wander"};
    return names.at(static_cast<std::size_t>(intention));
}

void Instinct::update(const Temperament& temperament, const Stimuli& stimuli, double seconds) {
    const bool eats = purpose == Intention::Eat && stimuli.isFeeding;
    const bool courts = purpose == Intention::Mate && stimuli.isCourting;
    hunger = asLevel(hunger + seconds * (eats ? -1 / mealSeconds : temperament.appetite));
    fear =
        asLevel(std::max(fear - seconds / calmingSeconds, temperament.timidity * stimuli.threat));
    libido = asLevel(libido + seconds * (courts ? -1 / courtshipSeconds
                                                : temperament.ardour * (1 - hunger) * (1 - fear)));

    heldSeconds += static_cast<float>(seconds);
    const Intention wanted = strongestPurpose(*this, temperament, stimuli);
    const bool isAlarm = wanted == Intention::Escape;
    if (wanted != purpose && (isAlarm || heldSeconds >= shortestIntentionSeconds)) {
        purpose = wanted;
        heldSeconds = 0;
    }
    const bool avoids = obstacleThreshold.isPassed(stimuli.obstacle, intention == Intention::Avoid);
    intention = avoids ? Intention::Avoid : purpose;
}

} // namespace ember
