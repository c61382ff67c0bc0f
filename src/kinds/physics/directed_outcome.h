#pragma once

#include "kinds/physics/rigid_body.h"

namespace ember::physics {

/// The changes that a take makes to one body's initial motion and to its first few impacts.
struct Perturbation {
    struct ImpactTilt {
        glm::dvec3 tilt{0}; ///< A rotation vector, in degrees.
    };

    model::ObjectId body;
    glm::dvec3 velocity{0};
    glm::dvec3 angularVelocity{0};
    std::vector<ImpactTilt> impactTilts{};
};

/// The settings of a directed outcome. `directed_outcome.cpp` describes each member.
struct OutcomeSettings {
    struct Goal {
        enum class Type { ShowsFace, CountsToTotal, EndsAt };

        Type type = Type::ShowsFace;
        model::ObjectId body{};
        std::int64_t face = 6;
        model::ObjectId target{};
        double distance = 0.2;
    };

    std::vector<Goal> goals;
    std::int64_t total = 7;
    double time = 3;
    double maxVelocityChange = 0.5;
    double maxSpinChange = 120;
    double maxNormalTilt = 5;
    std::int64_t takeCount = 3;
    std::int64_t maxAttempts = 1500;
    std::int64_t seed = 0;
    std::vector<Perturbation> take;
};

/// The perturbation for a body. If several outcomes' takes have one, the lowest object id wins.
Perturbation perturbationFor(const model::Document& document, const model::ObjectId& body);

/// How far a posed document is from the goals: 0 if they are met, and about 1 for a near miss.
double goalErrorOf(const OutcomeSettings& outcome, const model::Document& posed, Ticks time);

} // namespace ember::physics
