#pragma once

#include "kinds/forces/force.h"
#include "sim/source.h"

/// The settings of each force. The force's property table describes the members.
namespace ember {

struct Gravity : Force {
    glm::dvec3 acceleration{0, -9.81, 0};
};

struct Drag : Force {
    double coefficient = 0.5;
    double quadratic = 0;
};

struct Wind : Force {
    glm::dvec3 velocity{2, 0, 0};
    double grip = 1;
    double gusts = 0.5;
    double gustRate = 0.5;
    std::int64_t seed = 0;
};

struct WindGrid : Force {
    glm::dvec3 velocity{1, 0, 0};
    double noise = 3;
    double grip = 1;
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
    double core = 0.05;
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
    ObjectId path;
    double speed = 3;
    double grip = 8;
    double pull = 25;
};

struct Gather : Force, SourceSettings {
    enum class Onto { Shape, Picture, Lettering };

    Onto onto = Onto::Lettering;
    double strength = 30;
    double damping = 0.8;

    SourceForm form() const {
        constexpr std::array forms{SourceForm::Surface, SourceForm::Picture, SourceForm::Lettering};
        return forms.at(static_cast<std::size_t>(onto));
    }
};

struct Gravitation : Force {
    double strength = 0.01;
    double softening = 0.1;
    double opening = 0.4;
};

inline bool gathersFlat(const Gather& gather) {
    return gather.onto != Gather::Onto::Shape;
}

/// The air velocity at each corner of the grid's cells, with X varying fastest.
std::vector<glm::vec3> windsAtCorners(const WindGrid& grid, const Moment& moment,
                                      std::uint64_t seed);

/// Interpolates `corners`. `position` is measured in cells from the lowest corner, and must be
/// inside the grid.
glm::vec3 trilinear(const std::vector<glm::vec3>& corners, int cells, const glm::vec3& place);

} // namespace ember
