#pragma once

#include "algo/agents/navmesh.h"
#include "algo/agents/neighbour_grid.h"
#include "algo/collision/obstacle.h"
#include "algo/dynamics/flight.h"
#include "algo/geometry/region.h"
#include "model/object.h"
#include "sim/field.h"

/// The ways in which objects act on one another. One kind provides an influence and another
/// receives it, and neither knows about the other.
namespace ember {

enum class Influence {
    Force,
    MutualForce, ///< Acts among the bodies of all its receivers, which are stepped together.
    Collider,
    Zone,
    Navigation,
    Noise,
    Water,
};
inline constexpr std::array allInfluences{
    Influence::Force,      Influence::MutualForce, Influence::Collider, Influence::Zone,
    Influence::Navigation, Influence::Noise,       Influence::Water};

/// A collision surface over one step, in world space.
struct Collider {
    ObstacleShape shape;
    double restitution = 0;
    double friction = 0;
    ObjectId owner{};
};

/// A region, and the cost for a path to cross it.
struct Zone {
    Region region;
    double cost = 1;
    bool barred = false;
};

/// Requests a navigation mesh of the colliders and zones; see `ai/baked_navmesh.h`.
struct Navigation {
    NavSettings settings;
    Ticks refresh = ticksPerSecond;
    NavMeshBuilder build = nullptr;
};

/// A horizontal body of water of unlimited depth.
struct Water {
    Collider surface; ///< The surface at rest, for objects that stop on it.
    double density = 1000;
    double drag = 2; ///< Per second, for a fully submerged body.

    /// The point of the surface above or below a position, with its velocity. Nothing if the
    /// position is beyond the water's edges.
    std::function<std::optional<Motion>(const glm::dvec3&)> surfaceAt;
};

/// A sound or a named event, which agents within range can perceive.
struct Call {
    ObjectId source;
    std::uint64_t member = 0;
    glm::dvec3 position{0};
    double reach = 0;       ///< In metres.
    std::string event{};    ///< Empty for a plain sound.
    std::uint64_t only = 0; ///< If not 0, the `Target::identity` of the only recipient.
};

/// An object's agents as they were at the start of a step. It is immutable, so any object can read
/// it while the agents move.
using Crowd = std::shared_ptr<const std::vector<Body>>;

/// The combined influences on one object over one step.
struct Surroundings {
    glm::dvec3 gravity{0}; ///< m/s², the same everywhere.
    double drag = 0;       ///< Per second, for a mass of 1, and the same everywhere.
    std::vector<PlacedField> fields;
    std::vector<Collider> colliders;
    std::vector<Zone> zones;
    std::vector<Navigation> navigation;
    std::vector<Call> calls;
    std::vector<Water> waters;
    std::vector<Body> movers; ///< See `MoverListener`.

    void add(const Surroundings& more) {
        gravity += more.gravity;
        drag += more.drag;
        fields.insert(fields.end(), more.fields.begin(), more.fields.end());
        colliders.insert(colliders.end(), more.colliders.begin(), more.colliders.end());
        zones.insert(zones.end(), more.zones.begin(), more.zones.end());
        navigation.insert(navigation.end(), more.navigation.begin(), more.navigation.end());
        calls.insert(calls.end(), more.calls.begin(), more.calls.end());
        waters.insert(waters.end(), more.waters.begin(), more.waters.end());
    }
};

/// A request for another object to emit, delivered within the step in which it is raised.
struct Event {
    const Object* target = nullptr;
    Ticks time = 0;

    /// A hash of what raised the event. It orders simultaneous events and seeds their effects.
    std::uint64_t cause = 0;
    std::int64_t count = 1;
    Motion motion;
    glm::vec3 color{1};       ///< Linear light.
    std::uint64_t source = 0; ///< A hash of the body that raised the event.
};

} // namespace ember
