#pragma once

#include "kinds/physics/body.h"

namespace ember {

/// How a take alters one body's throw and its first few impacts.
struct Nudge {
    struct Bump {
        glm::dvec3 tilt{0}; ///< A rotation vector, in degrees.
    };

    ObjectId body;
    glm::dvec3 velocity{0};
    glm::dvec3 spin{0};
    std::vector<Bump> bumps{};
};

/// `outcome.cpp` says what each of these means.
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

/// From the take of the outcome with the first id that has one for this body.
Nudge nudgeFor(const Document& document, const ObjectId& body);

/// How far a staged document is from the goals: 0 if they are met, and about 1 for a near miss.
double missOf(const Directive& directive, const Document& staged, Ticks time);

} // namespace ember
