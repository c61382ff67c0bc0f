#pragma once

#include "algo/dynamics/springs.h"
#include "sim/capabilities.h"

namespace ember {

/// The settings of cloth, rope, jelly or hair. `soft_body.cpp` describes each member.
struct Soft {
    enum class Form { Cloth, Rope, Jelly, Hair };

    struct Pin {
        enum class Part { Top, Bottom, Left, Right, TopLeft, TopRight, BottomLeft, BottomRight };

        Part part = Part::Top;
        ObjectId to{};
        std::string joint{};
        bool holds = true;
    };

    Form form = Form::Cloth;
    glm::dvec3 extent{1};
    double length = 1;
    double scalp = 0.1;
    double cover = 80;
    std::int64_t strands = 150;
    std::int64_t points = 20;
    double thickness = 0.02;
    Color color{0.8, 0.8, 0.8, 1};

    double gloss = 0;

    double mass = 0.3;
    double stiffness = 100;
    double shear = 0.3;
    double bend = 0.02;
    double damping = 0.2;
    SpringSolver::Method solver = SpringSolver::Method::Automatic;
    double preRoll = 0;

    std::vector<Pin> pins;
    double air = 8;
    double friction = 0.5;
    double tear = 0;
    ObjectId tearEmitter;
};

/// The points and springs of a soft body at rest, in its object's space.
struct Weave {
    static constexpr std::size_t mostPoints = 20'000;

    enum class Role { Stretch, Shear, Bend };

    struct Thread {
        std::uint32_t from;
        std::uint32_t to;
        Role role;
    };

    /// A surface triangle, with the springs along its edges. It is removed if any of them tears.
    struct Patch {
        std::array<std::uint32_t, 3> corners;
        std::vector<std::uint32_t> threads{};
    };

    explicit Weave(const Soft& soft);

    bool isIn(Soft::Pin::Part part, std::size_t point) const;

    /// The number of points along X, Y and Z; X varies fastest in `points`. Each hair strand is a
    /// column, root first.
    glm::ivec3 grid{1};
    std::vector<glm::dvec3> points;
    std::vector<Thread> threads;
    std::vector<Patch> patches;
    bool wasThinned = false;

private:
    void placePoints(const Soft& soft);
    void tie(const glm::ivec3& step, Role role);
    void coverFace(int axis, bool isFar);
    std::uint32_t indexOf(const glm::ivec3& at) const {
        return (at.z * grid.y + at.y) * grid.x + at.x;
    }
    glm::ivec3 cellOf(std::size_t index) const {
        return {index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y};
    }
};

std::unique_ptr<State> startSoft();

} // namespace ember
