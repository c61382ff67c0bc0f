#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>

namespace ember::agents {

/// A mass-spring model of a fish, after Tu and Terzopoulos. Muscles bend the body, and the water's
/// reaction on the skin is its only propulsion. The body is one unit long, with its centre of mass
/// at the origin.
class FishBody {
public:
    /// A nose, five rings of four, and the two tips of the tail.
    static constexpr std::size_t nodeCount = 23;

    /// The approximate speed at full effort, in body lengths per second.
    static constexpr double topSpeed = 1.0;

    struct MotorCommand {
        glm::dvec3 direction{0, 0, -1}; ///< The desired heading, as a unit vector.
        double effort = 1;              ///< From 0 to 1.
        double strength = 1;            ///< At 0 the muscles are slack.
    };

    /// Creates a body at rest.
    explicit FishBody(const glm::dvec3& heading);

    /// Advances the simulation, and returns the displacement of the centre of mass.
    glm::dvec3 swim(const MotorCommand& command, double seconds);

    /// Adds the same velocity to every node, such as after hitting a wall.
    void addVelocity(const glm::dvec3& change);

    glm::dvec3 velocity() const;
    glm::dvec3 heading() const;

    /// A point on the spine, from 0 at the nose to 1 at the tail.
    glm::dvec3 spineAt(double fraction) const;

private:
    using NodeVectors = std::array<glm::dvec3, nodeCount>;

    glm::dvec3 ringCentre(int ring) const;
    void addSpringForces(const MotorCommand& command, NodeVectors& forces) const;
    void addWaterForces(NodeVectors& forces) const;
    void addTrimForces(const glm::dvec3& direction, NodeVectors& forces) const;

    NodeVectors positions_{};
    NodeVectors velocities_{};
    double phase_ = 0;    ///< The phase of the tail beat, in turns.
    double steering_ = 0; ///< From −1 (hard left) to 1 (hard right).
};

} // namespace ember::agents
