#pragma once

#include "algo/flight.h"
#include "algo/panel.h"
#include "model/object.h"

/// The only terms in which families of kinds meet. One kind provides a capability and another
/// feels it, and neither knows the other.
namespace ember {

enum class Capability { Force, Collider };
inline constexpr std::array allCapabilities{Capability::Force, Capability::Collider};

/// A surface over one step, in world space.
struct Collider {
    Panel begin;
    Panel end;
    double restitution = 0;
    double friction = 0;
};

/// What the providers add up to over one step.
struct Surroundings {
    glm::dvec3 acceleration{0}; ///< m/s², the same everywhere.
    double drag = 0;            ///< Per second.
    std::vector<Collider> colliders;
};

/// One object's call on another, delivered within the step in which it is raised.
struct Event {
    const Object* target = nullptr;
    Ticks time = 0;

    /// A hash of what raised it. It orders simultaneous events and seeds what they cause.
    std::uint64_t cause = 0;
    std::int64_t count = 1;
    Motion motion;

    /// How many events led to this one within the step. Receivers refuse long chains.
    int generation = 0;
};

} // namespace ember
