#pragma once

#include "kinds/physics/body.h"

namespace ember {

/// The changes that a take makes to one body's initial motion and to its first few impacts.
struct Nudge {
    struct Bump {
        glm::dvec3 tilt{0}; ///< A rotation vector, in degrees.
    };

    ObjectId body;
    glm::dvec3 velocity{0};
    glm::dvec3 spin{0};
    std::vector<Bump> bumps{};
};

/// The settings of a directed outcome. `directed_outcome.cpp` describes each member.
struct Directive {
    struct Goal {
        enum class Type { Shows, Counts, EndsAt };

        Type type = Type::Shows;
        ObjectId body{};
        std::int64_t face = 6;
        ObjectId target{};
        double distance = 0.2;
    };

    std::vector<Goal> goals;
    std::int64_t total = 7;
    double time = 3;
    double speedPlay = 0.5;
    double spinPlay = 120;
    double normalPlay = 5;
    std::int64_t takes = 3;
    std::int64_t tries = 1500;
    std::int64_t seed = 0;
    std::vector<Nudge> take;
};

/// The perturbation for a body. If several outcomes' takes have one, the lowest object id wins.
Nudge nudgeFor(const Document& document, const ObjectId& body);

/// How far a posed document is from the goals: 0 if they are met, and about 1 for a near miss.
double missOf(const Directive& directive, const Document& staged, Ticks time);

} // namespace ember
