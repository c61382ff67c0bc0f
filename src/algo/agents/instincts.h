#pragma once

#include <cstdint>
#include <string_view>

/// The mind of an artificial fish, after Tu and Terzopoulos.
namespace ember {

/// Most pressing first.
enum class Intention : std::uint8_t { Avoid, Escape, Eat, Mate, School, Wander };

std::string_view nameOf(Intention intention);

struct Temperament {
    double appetite = 0.05; ///< Hunger gained in a second.
    double ardour = 0.02;   ///< Libido gained in a second, when it is fed and calm.
    double timidity = 1;
    bool schools = true;
};

/// What it senses at an instant.
struct Stimuli {
    double obstacle = 0; ///< From 0 when the way is clear to 1 on touching.
    double threat = 0;   ///< From 0 with no predator in sight to 1 at its jaws.
    bool seesFood = false;
    bool isFeeding = false;
    bool seesMate = false;
    bool isCourting = false;
    bool seesKin = false;
};

/// Its motives run from 0 to 1. It takes up an intention at a higher level than it gives it up
/// at, and drops none for a lesser one within a second, so it does not dither.
struct Instinct {
    float hunger = 0;
    float fear = 0;
    float libido = 0;
    float heldSeconds = 0;
    Intention intention = Intention::Wander;

    /// What it goes back to once it is past an obstacle.
    Intention purpose = Intention::Wander;

    void update(const Temperament& temperament, const Stimuli& stimuli, double seconds);
};

} // namespace ember
