#pragma once

#include "ai/navigator.h"
#include "ai/senses.h"
#include "algo/agents/instincts.h"
#include "core/random.h"

namespace ember {

/// Settings of one of the three boid rules: separation, alignment or cohesion.
struct FlockingRule {
    double weight = 1;
    double distance = 2;
    double angle = 300;
};

/// One entry in a flock's stack of steering behaviours.
struct Conduct {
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
    ObjectId target{};
    std::string tag{};
    double distance = 3;
    RouteChoice route{};

    template <class... Types>
    bool isAnyOf(Types... types) const {
        return ((type == types) || ...);
    }

    /// Whether the behaviour reacts to the nearest target that the agent can sense.
    bool needsSight() const {
        using enum Type;
        return isAnyOf(Seek, Flee, Pursue, Evade, Arrive, FollowLeader, Hide);
    }
};

/// The behaviour types as scene files spell them, in the order of `SteeringBehaviour::Type`.
const std::vector<std::string>& conductNames();

/// Settings of the artificial fish model, in which hunger, fear and libido pick an agent's goal.
struct Instincts : Temperament {
    bool enabled = false;
    double weight = 2;
    std::string food = "food";
    std::string predator = "predator";
    double alarmDistance = 4;
};

/// The settings of a flock. `flock_properties.cpp` describes each member.
struct Flock {
    enum class Medium { Air, Water, Ground };
    enum class Combining { Sum, Priority };
    enum class Drawn { Model, Sprite, None };

    std::int64_t count = 100;
    glm::dvec3 extent{4};
    double preRoll = 0;
    std::int64_t seed = 0;

    Medium medium = Medium::Air;
    double minSpeed = 0;
    double maxSpeed = 4;
    double mass = 1;
    double maxForce = 0;
    double turnRate = 720;
    double maxClimb = 90;
    double banking = 1;
    double variation = 0;

    FlockingRule separation;
    FlockingRule alignment;
    FlockingRule cohesion;
    ObjectId goal;

    std::vector<Conduct> behaviours;
    Combining combine = Combining::Sum;
    double lookAhead = 1;

    Senses senses;
    Instincts instincts;
    std::int64_t heroes = 0;
    double muscles = 1;

    double radius = 0.1;
    ObjectId container;
    bool collides = true;

    bool glows = false;
    bool castsShadow = true;
    Drawn draw = Drawn::Model;
    std::string model = "bird";
    std::string sprite = "soft";
    Range size{0.3, 0.3};
    Color color{1};
    Gradient colorVariety;
    double cycleLength = 1;
    double cycleRate = 0;

    bool walks() const { return medium == Medium::Ground; }
    bool navigates() const {
        return std::any_of(behaviours.begin(), behaviours.end(), [](const Conduct& conduct) {
            return conduct.type == Conduct::Type::Navigate;
        });
    }
    bool perceives() const { return senses.isLimited() || instincts.enabled; }
    std::size_t heroCount() const { return medium == Medium::Water ? heroes : 0; }
};

/// The independent random values of an agent. Reordering the channels changes every scene.
enum class Trait { Place, Height, Turn, Vigour, Size, Variety, Phase, Whim, Hunger, Libido };

inline KeyedRandom traitsOf(const Document& document, const Object& flock) {
    return {static_cast<std::uint64_t>(document.settings().seed), flock.id,
            static_cast<std::uint64_t>(flock.stored<Flock>().seed)};
}

Properties flockProperties();
const Kind& flockKind();

} // namespace ember
