#pragma once

#include "sim/capabilities.h"

namespace ember {

/// Collides one object's agents with the scene's colliders and their container over one step,
/// regardless of how they steer.
class Confines {
public:
    /// Each agent is treated as a sphere.
    struct Ball {
        double radius;
        bool walks;
        bool collides;
        ObjectId container{};
    };

    Confines(const Step& step, const Ball& ball);

    /// Whether `point` is outside every collider and inside the container when the step stops.
    bool isFree(const glm::dvec3& point) const;

    /// Moves an agent at its velocity until the step stops, sliding along whatever it hits.
    Motion move(const Motion& motion) const {
        if (!barriers_.empty())
            return slide(motion);
        return {motion.position + motion.velocity * (stopShare_ * stepSeconds_), motion.velocity};
    }

    /// Like `move`, for a walking agent: it rides moving platforms, climbs steps, and descends by
    /// up to `maxDrop`. With a navigation mesh, it also avoids blocked zones and ledges.
    Motion walk(const Motion& wanted, double drop) const;

    /// Lowers a walking agent's sphere by up to `maxDrop`, onto the ground under it.
    glm::dvec3 settle(const glm::dvec3& point, double drop) const;

    /// The first wall along a segment, with the walls as they are at the end of the step. For a
    /// walking agent, the ground does not count as a wall.
    std::optional<Touch> wallAhead(const glm::dvec3& from, const glm::dvec3& to) const;

    /// The vector to `point` from the nearest wall within `maxDistance`.
    std::optional<glm::dvec3> offsetFromWall(const glm::dvec3& point, double reach) const;

    /// The bounds of each finite collider, apart from the container.
    std::vector<Bounds> solids() const;

    /// Null if the agents have no container.
    const Obstacle* container() const {
        return hasContainer_ ? barriers_[0].obstacle.get() : nullptr;
    }

private:
    struct Barrier {
        std::unique_ptr<Obstacle> obstacle;
        Bounds bounds; ///< Empty for a plane.
    };

    struct Meeting {
        const Obstacle* obstacle;
        Touch touch;
    };

    Motion slide(Motion motion) const;
    std::optional<Meeting> firstMet(const glm::dvec3& from, const glm::dvec3& to, double fromShare,
                                    double toShare) const;
    std::optional<Meeting> groundUnder(const glm::dvec3& point, double share) const;
    glm::dvec3 deckVelocityAt(const glm::dvec3& point) const;
    std::optional<Motion> stepUp(const Motion& wanted) const;
    std::optional<glm::dvec3> wayIntoDanger(const glm::dvec3& from, const glm::dvec3& to) const;
    const Obstacle* trespassed(const glm::dvec3& point) const;
    glm::dvec3 freed(const glm::dvec3& point) const;
    bool isGround(const glm::dvec3& normal) const;

    std::vector<Barrier> barriers_; ///< The container comes first.
    bool hasContainer_ = false;
    bool walks_;
    bool navigates_;
    bool anyMoves_ = false;
    std::vector<Region> barred_;
    double radius_;
    double highestStep_;
    double lowest_; ///< The height of a walking agent's centre when there is no ground under it.
    double stepSeconds_;
    double stopShare_;
};

/// Makes an obstacle for spheres of `radius` from a shape, even one that does not collide. Null if
/// the object is not a shape.
std::unique_ptr<Obstacle> obstacleFor(const Step& step, const ObjectId& id, double radius);

} // namespace ember
