#pragma once

#include "kinds/forces/force.h"
#include "sim/point_source.h"

/// The settings of each force. The force's property table describes the members.
namespace ember::forces {

struct Gravity : Force {
    glm::dvec3 acceleration{0, -9.81, 0};
};

struct Drag : Force {
    double coefficient = 0.5;
    double quadratic = 0;
};

struct Wind : Force {
    glm::dvec3 velocity{2, 0, 0};
    double airDrag = 1;
    double gusts = 0.5;
    double gustRate = 0.5;
    std::int64_t seed = 0;
};

struct WindGrid : Force {
    glm::dvec3 velocity{1, 0, 0};
    double noise = 3;
    double airDrag = 1;
    glm::dvec3 extent{6, 4, 6};
    std::int64_t cells = 4;
    double changeRate = 0.3;
    std::int64_t seed = 0;
};

struct Turbulence : Force {
    enum class Pattern { Turbulent, Curl };

    Pattern pattern = Pattern::Turbulent;
    double strength = 3;
    double size = 1;
    std::int64_t octaves = 1;
    double roughness = 0.5;
    double changeRate = 0.5;
    std::int64_t seed = 0;
};

struct Potential : Force {
    enum class Pattern { Hills, Lattice, Ripples };

    Pattern pattern = Pattern::Hills;
    double strength = 5;
    double size = 1;
    double changeRate = 0.3;
    std::int64_t seed = 0;
};

struct Attractor : Force {
    enum class Law { Constant, Linear, InverseSquare };

    Law law = Law::Constant;
    double strength = 8;
    double variation = 0;
    double radius = 0;
    double coreRadius = 0.05;
};

struct Vortex : Force {
    double strength = 4;
    double variation = 0;
    double pull = 0;
    double lift = 0;
};

struct Spring : Force {
    double stiffness = 10;
    double restLength = 0;
    double damping = 0;
};

struct PathForce : Force {
    model::ObjectId path;
    double speed = 3;
    double drag = 8;
    double pull = 25;
};

struct Gather : Force, sim::PointSourceSettings {
    enum class Target { Shape, Image, Text };

    Target target = Target::Text;
    double strength = 30;
    double damping = 0.8;

    sim::PointSourceType pointSourceType() const {
        constexpr std::array types{sim::PointSourceType::Surface, sim::PointSourceType::Image,
                                   sim::PointSourceType::Text};
        return types.at(static_cast<std::size_t>(target));
    }
};

struct Gravitation : Force {
    double strength = 0.01;
    double softening = 0.1;
    double openingAngle = 0.4;
};

inline bool hasPlanarTarget(const Gather& gather) {
    return gather.target != Gather::Target::Shape;
}

/// The air velocity at each corner of the grid's cells, with X varying fastest.
std::vector<glm::vec3> windGridVelocities(const WindGrid& grid, const sim::EvalContext& context,
                                          std::uint64_t seed);

/// Interpolates `corners`. `position` is measured in cells from the lowest corner, and must be
/// inside the grid.
glm::vec3 trilinear(const std::vector<glm::vec3>& corners, int cells, const glm::vec3& position);

} // namespace ember::forces
