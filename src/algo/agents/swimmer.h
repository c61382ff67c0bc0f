#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>

namespace ember {

/// A fish's body as masses and springs, after Tu and Terzopoulos. Muscles bend it and the water
/// pushes back on its skin; nothing else moves it along. It is one unit long, and lies about its
/// centre of mass.
class Swimmer {
public:
    /// A nose, five rings of four, and the two tips of the tail.
    static constexpr std::size_t nodeCount = 23;

    /// About how many lengths a second it swims at full effort.
    static constexpr double topSpeed = 1.0;

    struct Stroke {
        glm::dvec3 course{0, 0, -1}; ///< Where it wants to go, of length one.
        double effort = 1;           ///< From 0 to 1.
        double strength = 1;         ///< At 0 the muscles are slack.
    };

    /// At rest.
    explicit Swimmer(const glm::dvec3& heading);

    /// Returns how far it went.
    glm::dvec3 swim(const Stroke& stroke, double seconds);

    /// Adds to the velocity of every part, as a wall does.
    void shove(const glm::dvec3& change);

    glm::dvec3 velocity() const;
    glm::dvec3 heading() const;

    /// A point of the backbone, from 0 at the nose to 1 at the tail.
    glm::dvec3 spineAt(double share) const;

private:
    using Nodes = std::array<glm::dvec3, nodeCount>;

    glm::dvec3 ringCentre(int ring) const;
    void addSprings(const Stroke& stroke, Nodes& forces) const;
    void addWater(Nodes& forces) const;
    void addTrim(const glm::dvec3& course, Nodes& forces) const;

    Nodes positions_{};
    Nodes velocities_{};
    double phase_ = 0; ///< Of the tail's beat, in turns.
    double turn_ = 0;  ///< From −1, hard left, to 1.
};

} // namespace ember
