#pragma once

#include "algo/agents/navmesh.h"
#include "algo/agents/neighbour_grid.h"
#include "algo/collision/obstacle.h"
#include "algo/dynamics/flight.h"
#include "algo/geometry/region.h"
#include "model/object.h"
#include "sim/field.h"

/// The ways in which objects act on one another. One kind provides an influence and another feels
/// it, and neither knows the other.
namespace ember {

enum class Influence {
    Force,
    MutualForce, ///< It arises among the bodies of all that feel it, so they are stepped together.
    Collider,
    Zone,
    Navigation,
    Noise,
    Water,
};
inline constexpr std::array allInfluences{
    Influence::Force,      Influence::MutualForce, Influence::Collider, Influence::Zone,
    Influence::Navigation, Influence::Noise,       Influence::Water};

/// A surface over one step, in world space.
struct Collider {
    ObstacleShape shape;
    double restitution = 0;
    double friction = 0;
    ObjectId owner{};
};

/// A place, and what it costs a path to cross it.
struct Zone {
    Region region;
    double cost = 1;
    bool barred = false;
};

/// Asks for a navigation mesh of the colliders and zones; see `survey.h`.
struct Navigation {
    NavSettings settings;
    Ticks refresh = ticksPerSecond;
    NavMeshBuilder build = nullptr;
};

/// A level body of water, without end downwards.
struct Water {
    Collider surface; ///< At rest, for what stops there.
    double density = 1000;
    double drag = 2; ///< Per second, for a body that is all under.

    /// The point of the surface over or under a place, and its velocity; nothing beyond its edges.
    std::function<std::optional<Motion>(const glm::dvec3&)> surfaceAt;
};

/// A noise, or a named event, for whoever is near enough.
struct Call {
    ObjectId source;
    std::uint64_t member = 0;
    glm::dvec3 position{0};
    double reach = 0;       ///< Metres within which it can be heard.
    std::string event{};    ///< Empty for a mere noise.
    std::uint64_t only = 0; ///< If not 0, the `Target::identity` of the one that it is meant for.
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
