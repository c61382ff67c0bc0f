#pragma once

#include "algo/dynamics/spring_solver.h"
#include "sim/capabilities.h"
#include "sim/surface_settings.h"

namespace ember::physics {

/// The settings of cloth, rope, jelly or hair. `soft_body.cpp` describes each member.
struct SoftBody {
    enum class Type { Cloth, Rope, Jelly, Hair };

    struct Pin {
        enum class Part { Top, Bottom, Left, Right, TopLeft, TopRight, BottomLeft, BottomRight };

        Part part = Part::Top;
        model::ObjectId target{};
        std::string joint{};
        bool enabled = true;
    };

    Type type = Type::Cloth;
    glm::dvec3 extent{1};
    double length = 1;
    double scalpRadius = 0.1;
    double coverageAngle = 80;
    std::int64_t strands = 150;
    std::int64_t resolution = 20;
    double thickness = 0.02;
    image::Color color{0.8, 0.8, 0.8, 1};

    double gloss = 0;
    sim::MaterialSettings material;
    sim::DissolveSettings dissolve;

    double mass = 0.3;
    double stiffness = 100;
    double shear = 0.3;
    double bend = 0.02;
    double damping = 0.2;
    dynamics::SpringSolver::Method solver = dynamics::SpringSolver::Method::Automatic;
    double prewarm = 0;

    std::vector<Pin> pins;
    double airDrag = 8;
    double friction = 0.5;
    double tearStrain = 0;
    model::ObjectId tearEmitter;
};

/// The points and springs of a soft body at rest, in its object's space.
struct SpringMesh {
    static constexpr std::size_t maxPoints = 20'000;

    enum class SpringType { Stretch, Shear, Bend };

    struct Edge {
        std::uint32_t from;
        std::uint32_t to;
        SpringType type;
    };

    /// A surface triangle, with the springs along its edges. It is removed if any of them tears.
    struct Face {
        std::array<std::uint32_t, 3> corners;
        std::vector<std::uint32_t> edges{};
    };

    explicit SpringMesh(const SoftBody& soft);

    bool isInPart(SoftBody::Pin::Part part, std::size_t point) const;

    /// The number of points along X, Y and Z; X varies fastest in `points`. Each hair strand is a
    /// column, root first.
    glm::ivec3 grid{1};
    std::vector<glm::dvec3> points;
    std::vector<Edge> edges;
    std::vector<Face> faces;
    bool wasReduced = false;

private:
    void placePoints(const SoftBody& soft);
    void addSprings(const glm::ivec3& step, SpringType type);
    void addSideFaces(int axis, bool isFar);
    std::uint32_t indexOf(const glm::ivec3& at) const {
        return (at.z * grid.y + at.y) * grid.x + at.x;
    }
    glm::ivec3 cellOf(std::size_t index) const {
        return {index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y};
    }
};

std::unique_ptr<sim::State> createSoftBodyState();

} // namespace ember::physics
