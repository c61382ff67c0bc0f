#pragma once

#include "algo/flight.h"
#include "algo/neighbour_grid.h"
#include "algo/obstacle.h"
#include "model/object.h"
#include "sim/field.h"

/// The only terms in which families of kinds meet. One kind provides a capability and another
/// feels it, and neither knows the other.
namespace ember {

enum class Capability {
    Force,
    MutualForce, ///< It arises among the bodies of all that feel it, so they are stepped together.
    Collider,
};
inline constexpr std::array allCapabilities{Capability::Force, Capability::MutualForce,
                                            Capability::Collider};

/// A surface over one step, in world space.
struct Collider {
    ObstacleShape shape;
    double restitution = 0;
    double friction = 0;
    ObjectId owner{};
};

/// An object's agents, as they were when a step began. It never changes, so all can read it while
/// they move.
using Crowd = std::shared_ptr<const std::vector<Body>>;

/// What the providers that reach an object add up to over one step.
struct Surroundings {
    glm::dvec3 gravity{0}; ///< m/s², the same everywhere.
    double drag = 0;       ///< Per second, for a mass of 1, and the same everywhere.
    std::vector<PlacedField> fields;
    std::vector<Collider> colliders;

    void add(const Surroundings& more) {
        gravity += more.gravity;
        drag += more.drag;
        fields.insert(fields.end(), more.fields.begin(), more.fields.end());
        colliders.insert(colliders.end(), more.colliders.begin(), more.colliders.end());
    }
};

/// One object's call on another, delivered within the step in which it is raised.
struct Event {
    const Object* target = nullptr;
    Ticks time = 0;

    /// A hash of what raised it. It orders simultaneous events and seeds what they cause.
    std::uint64_t cause = 0;
    std::int64_t count = 1;
    Motion motion;
    glm::vec3 color{1};       ///< Linear light.
    std::uint64_t source = 0; ///< A hash of the body that raised it.
};

} // namespace ember
