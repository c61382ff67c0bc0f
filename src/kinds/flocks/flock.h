#pragma once

#include "ai/navigator.h"
#include "ai/senses.h"
#include "algo/agents/fish_mind.h"
#include "core/random.h"
#include "sim/surface_settings.h"

namespace ember::flocks {

/// Settings of one of the three boid rules: separation, alignment or cohesion.
struct FlockingRule {
    double weight = 1;
    double radius = 2;
    double viewAngle = 300;
};

/// One entry in a flock's stack of steering behaviours.
struct SteeringBehaviour {
    enum class Type {
        Wander,
        Seek,
        Flee,
        Pursue,
        Evade,
        Arrive,
        AvoidObstacles,
        AvoidAgents,
        FollowPath,
        FollowWall,
        StayContained,
        FollowFlow,
        FollowLeader,
        Interpose,
        Hide,
        FormShape,
        Navigate,
    };

    Type type = Type::Wander;
    double weight = 1;
    model::ObjectId target{};
    std::string tag{};
    double distance = 3;
    ai::PathPreferences route{};
    std::string state{};

    template <class... Types>
    bool isAnyOf(Types... types) const {
        return ((type == types) || ...);
    }

    /// Whether the behaviour reacts to the nearest target that the agent can sense.
    bool usesPerception() const {
        using enum Type;
        return isAnyOf(Seek, Flee, Pursue, Evade, Arrive, FollowLeader, Hide);
    }
};

/// The behaviour types as scene files spell them, in the order of `SteeringBehaviour::Type`.
const std::vector<std::string>& steeringBehaviourNames();

/// Settings of the artificial fish model, in which hunger, fear and libido pick an agent's goal.
struct InstinctSettings : agents::FishTemperament {
    bool enabled = false;
    double weight = 2;
    std::string food = "food";
    std::string predator = "predator";
    double alarmDistance = 4;
};

/// The settings of a flock. `flock_properties.cpp` describes each member.
struct Flock {
    enum class Medium { Air, Water, Ground };
    enum class CombineMode { Sum, Priority };
    enum class AgentRenderMode { Mesh, Billboard, None };

    std::int64_t count = 100;
    glm::dvec3 spawnExtent{4};
    double prewarm = 0;
    std::int64_t seed = 0;

    Medium medium = Medium::Air;
    double minSpeed = 0;
    double maxSpeed = 4;
    double mass = 1;
    double maxForce = 0;
    double turnRate = 720;
    double maxClimb = 90;
    double banking = 1;
    double speedVariation = 0;

    FlockingRule separation;
    FlockingRule alignment;
    FlockingRule cohesion;
    model::ObjectId goal;
    model::ObjectId machine;

    std::vector<SteeringBehaviour> behaviours;
    CombineMode combine = CombineMode::Sum;
    double lookAhead = 1;

    ai::Senses senses;
    InstinctSettings instincts;
    std::int64_t heroes = 0;
    double muscleStrength = 1;

    double radius = 0.1;
    model::ObjectId container;
    bool collides = true;

    bool isAdditive = false;
    bool castsShadow = true;
    AgentRenderMode renderMode = AgentRenderMode::Mesh;
    std::string model = "bird";
    std::string texture = "soft";
    model::Range size{0.3, 0.3};
    image::Color color{1};
    sim::MeshMaterials meshMaterials = sim::MeshMaterials::Ignore;
    sim::MaterialSettings material{};
    curves::Gradient randomColor;
    double cycleLength = 1;
    double cycleRate = 0;

    bool walks() const { return medium == Medium::Ground; }
    bool navigates() const {
        return std::any_of(behaviours.begin(), behaviours.end(),
                           [](const SteeringBehaviour& behaviour) {
                               return behaviour.type == SteeringBehaviour::Type::Navigate;
                           });
    }
    bool perceives() const { return senses.isLimited() || instincts.enabled; }
    std::size_t heroCount() const { return medium == Medium::Water ? heroes : 0; }
};

/// The independent random values of an agent. Reordering the channels changes every scene.
enum class RandomChannel {
    Position,
    Elevation,
    Azimuth,
    Speed,
    Size,
    Tint,
    Phase,
    Jitter,
    Hunger,
    Libido,
    Perch
};

inline KeyedRandom agentRandomOf(const model::Document& document, const model::Object& flock) {
    return {static_cast<std::uint64_t>(document.seed()), flock.id,
            static_cast<std::uint64_t>(flock.stored<Flock>().seed)};
}

model::Properties flockProperties();
const model::Kind& flockKind();

} // namespace ember::flocks
