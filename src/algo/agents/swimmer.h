#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>

namespace ember {

/// A mass-spring model of a fish, after Tu and Terzopoulos. Muscles bend the body, and the water's
/// reaction on the skin is its only propulsion. The body is one unit long, with its centre of mass
/// at the origin.
class Swimmer {
public:
    /// A nose, five rings of four, and the two tips of the tail.
    static constexpr std::size_t nodeCount = 23;

    /// The approximate speed at full effort, in body lengths per second.
    static constexpr double topSpeed = 1.0;

    struct Stroke {
        glm::dvec3 course{0, 0, -1}; ///< The desired heading, as a unit vector.
        double effort = 1;           ///< From 0 to 1.
        double strength = 1;         ///< At 0 the muscles are slack.
    };

    /// Creates a body at rest.
    explicit Swimmer(const glm::dvec3& heading);

    /// Advances the simulation, and returns the displacement of the centre of mass.
    glm::dvec3 swim(const Stroke& stroke, double seconds);

    /// Adds the same velocity to every node, such as after hitting a wall.
    void shove(const glm::dvec3& change);

    glm::dvec3 velocity() const;
    glm::dvec3 heading() const;

    /// A point on the spine, from 0 at the nose to 1 at the tail.
    glm::dvec3 spineAt(double share) const;

private:
    using Nodes = std::array<glm::dvec3, nodeCount>;

    glm::dvec3 ringCentre(int ring) const;
    void addSprings(const Stroke& stroke, Nodes& forces) const;
    void addWater(Nodes& forces) const;
    void addTrim(const glm::dvec3& course, Nodes& forces) const;

    Nodes positions_{};
    Nodes velocities_{};
    double phase_ = 0; ///< The phase of the tail beat, in turns.
    double turn_ = 0;  ///< From −1 (hard left) to 1 (hard right).
};

} // namespace ember
