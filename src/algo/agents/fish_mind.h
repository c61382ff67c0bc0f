#pragma once

#include <cstdint>
#include <string_view>

/// The mind of an artificial fish, after Tu and Terzopoulos.
namespace ember::agents {

/// What a fish is trying to do, in order of decreasing priority.
enum class Intention : std::uint8_t { Avoid, Escape, Eat, Mate, School, Wander };

std::string_view nameOf(Intention intention);

/// The fixed parameters of a fish's behaviour.
struct FishTemperament {
    double hungerRate = 0.05; ///< Hunger gained per second.
    double matingRate = 0.02; ///< Libido gained per second while fed and calm.
    double timidity = 1;
    bool schools = true;
};

/// What a fish senses at one instant.
struct FishPercepts {
    double obstacle = 0; ///< From 0 when the path is clear to 1 on contact.
    double threat = 0;   ///< From 0 with no predator in sight to 1 at a predator's jaws.
    bool seesFood = false;
    bool isFeeding = false;
    bool seesMate = false;
    bool isCourting = false;
    bool seesSchoolmates = false;
};

/// A fish's drives, each from 0 to 1, and the intention that they select. Two rules prevent
/// dithering: an intention starts at a higher drive level than it ends at, and a goal is kept for
/// at least a second unless the fish must escape.
struct FishMind {
    float hunger = 0;
    float fear = 0;
    float libido = 0;
    float goalSeconds = 0;
    Intention intention = Intention::Wander;

    /// The intention to resume after avoiding an obstacle.
    Intention goal = Intention::Wander;

    void update(const FishTemperament& temperament, const FishPercepts& percepts, double seconds);
};

} // namespace ember::agents
