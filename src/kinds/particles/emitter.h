#pragma once

#include "model/object.h"

namespace ember {

enum class EmitterShape { Point, Box, Sphere, Plane };
enum class Blend { Alpha, Add };
enum class Collision { Bounce, Die, None };
enum class Trigger { Birth, Death, Collision };

struct Burst {
    double time = 0;
    std::int64_t count = 100;
};

struct Spawn {
    Trigger on = Trigger::Death;
    ObjectId emitter;
    std::int64_t count = 1;
};

struct Emitter {
    double rate = 0;
    std::vector<Burst> bursts;
    std::int64_t maxParticles = 2'000'000;

    EmitterShape shape = EmitterShape::Point;
    glm::dvec3 extent{1};
    double radius = 0.5;

    Range lifetime{2, 2};
    Range speed{1, 1};
    glm::dvec3 direction{0, 1, 0};
    double spread = 0;
    double inheritVelocity = 0;

    Range size{0.1, 0.1};
    Color color{1};
    std::string sprite = "soft";
    Blend blend = Blend::Alpha;

    Collision collision = Collision::Bounce;
    std::vector<Spawn> spawns;
};

/// What each of a particle's random numbers decides. Reordering these changes every scene.
enum class Draw { Lifetime, Speed, ConeHeight, ConeTurn, PlaceX, PlaceY, PlaceZ, Size };

const Kind& emitterKind();

} // namespace ember
