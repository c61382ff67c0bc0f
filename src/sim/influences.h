#pragma once

#include "algo/agents/navmesh.h"
#include "algo/agents/neighbour_grid.h"
#include "algo/collision/obstacle.h"
#include "algo/dynamics/ballistic_step.h"
#include "algo/geometry/region.h"
#include "model/object.h"
#include "sim/force_field.h"

#include <bitset>
#include <map>

/// The ways in which objects act on one another. One kind provides an influence and another
/// receives it, and neither knows about the other.
namespace ember::sim {

class State;
struct CompiledObject;

enum class InfluenceType {
    Force,
    MutualForce, ///< Acts among the bodies of all its receivers, which are stepped together.
    Collider,
    Zone,
    NavigationMesh,
    Sound,
    Water,
};
inline constexpr std::array allInfluenceTypes{
    InfluenceType::Force, InfluenceType::MutualForce,    InfluenceType::Collider,
    InfluenceType::Zone,  InfluenceType::NavigationMesh, InfluenceType::Sound,
    InfluenceType::Water};

/// A flag for each `InfluenceType`.
using InfluenceSet = std::bitset<allInfluenceTypes.size()>;

/// A collision surface over one step, in world space.
struct Collider {
    collision::ObstacleShape shape;
    double restitution = 0;
    double friction = 0;
    model::ObjectId owner{};
    std::uint32_t hostId = 0; ///< What a game calls a collider that it has supplied.
};

/// A region, and the cost for a path to cross it.
struct Zone {
    geometry::Region region;
    double cost = 1;
    bool isBlocked = false;
};

/// Requests a navigation mesh of the colliders and zones; see `ai/baked_navmesh.h`.
struct NavMeshRequest {
    agents::NavMeshSettings settings;
    Ticks refreshInterval = ticksPerSecond;
    agents::NavMeshBuilder build = nullptr;
};

/// A horizontal body of water of unlimited depth.
struct Water {
    Collider surface; ///< The surface at rest, for objects that stop on it.
    double density = 1000;
    double drag = 2; ///< Per second, for a fully submerged body.

    /// The point of the surface above or below a position, with its velocity. Nothing if the
    /// position is beyond the water's edges.
    std::function<std::optional<dynamics::KinematicState>(const glm::dvec3&)> surfaceAt;
};

/// A sound or a named event, which agents within range can perceive.
struct Stimulus {
    model::ObjectId source;
    std::uint64_t agentId = 0;
    glm::dvec3 position{0};
    double range = 0;            ///< In metres.
    std::string event{};         ///< Empty for a plain sound.
    std::uint64_t recipient = 0; ///< If not 0, the `Target::identity` of the only recipient.
};

/// An object's agents as they were at the start of a step. It is immutable, so any object can read
/// it while the agents move.
using CrowdSnapshot = std::shared_ptr<const std::vector<agents::AgentState>>;

/// The combined influences on one object over one step.
struct Influences {
    glm::dvec3 gravity{0}; ///< m/s², the same everywhere.
    double drag = 0;       ///< Per second, for a mass of 1, and the same everywhere.
    std::vector<ForceFieldInstance> fields;
    std::vector<Collider> colliders;
    std::vector<Zone> zones;
    std::vector<NavMeshRequest> navMeshRequests;
    std::vector<Stimulus> stimuli;
    std::vector<Water> waters;
    std::vector<agents::AgentState> movers; ///< See `MovingBodyReceiver`.

    /// For a `SurfaceReader`: the state of each source that has one, before and after the step.
    struct SourceStates {
        std::shared_ptr<const State> before;
        const State* after = nullptr;
        const CompiledObject* compiled = nullptr;
    };
    std::map<model::ObjectId, SourceStates> surfaceSources;

    /// Not 0 if other objects get these very influences. It keys whatever is derived from them.
    std::uint64_t sharingKey = 0;

    void addForcesOf(const Influences& other) {
        gravity += other.gravity;
        drag += other.drag;
        fields.insert(fields.end(), other.fields.begin(), other.fields.end());
    }

    void add(const Influences& other) {
        addForcesOf(other);
        colliders.insert(colliders.end(), other.colliders.begin(), other.colliders.end());
        zones.insert(zones.end(), other.zones.begin(), other.zones.end());
        navMeshRequests.insert(navMeshRequests.end(), other.navMeshRequests.begin(),
                               other.navMeshRequests.end());
        stimuli.insert(stimuli.end(), other.stimuli.begin(), other.stimuli.end());
        waters.insert(waters.end(), other.waters.begin(), other.waters.end());
    }
};

/// A request for another object to emit, delivered within the step in which it is raised.
struct Event {
    const model::Object* target = nullptr;
    Ticks time = 0;

    /// A hash of what raised the event. It orders simultaneous events and seeds their effects.
    std::uint64_t causeHash = 0;
    std::int64_t count = 1;
    dynamics::KinematicState motion;
    glm::vec3 color{1};           ///< Linear light.
    std::uint64_t sourceHash = 0; ///< A hash of the body that raised the event.
    glm::vec3 normal{0};          ///< Of the surface that was hit; 0 if none was.
};

} // namespace ember::sim
