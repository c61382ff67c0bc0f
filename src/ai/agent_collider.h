#pragma once

#include "sim/capabilities.h"

namespace ember::ai {

/// Collides one object's agents with the scene's colliders and their container over one step,
/// regardless of how they steer.
class AgentCollider {
public:
    /// Each agent is treated as a sphere.
    struct Settings {
        double radius;
        bool walks;
        bool collides;
        model::ObjectId container{};
    };

    AgentCollider(const sim::Step& step, const Settings& settings);

    /// Whether `point` is outside every collider and inside the container when the step stops.
    bool isFree(const glm::dvec3& point) const;

    /// Moves an agent at its velocity until the step stops, sliding along whatever it hits.
    dynamics::KinematicState move(const dynamics::KinematicState& motion) const {
        if (!barriers_.empty())
            return slide(motion);
        return {motion.position + motion.velocity * (stopFraction_ * stepSeconds_),
                motion.velocity};
    }

    /// Like `move`, for a walking agent: it rides moving platforms, climbs steps, and descends by
    /// up to `maxDrop`. With a navigation mesh, it also avoids blocked zones and ledges.
    dynamics::KinematicState walk(const dynamics::KinematicState& desired, double maxDrop) const;

    /// Lowers a walking agent's sphere by up to `maxDrop`, onto the ground under it.
    glm::dvec3 snapToGround(const glm::dvec3& point, double maxDrop) const;

    /// The first wall along a segment, with the walls as they are at the end of the step. For a
    /// walking agent, the ground does not count as a wall.
    std::optional<collision::SurfaceContact> findWallAhead(const glm::dvec3& from,
                                                           const glm::dvec3& to) const;

    /// The vector to `point` from the nearest wall within `maxDistance`.
    std::optional<glm::dvec3> offsetFromWall(const glm::dvec3& point, double maxDistance) const;

    /// The bounds of each finite collider, apart from the container.
    std::vector<geometry::Bounds> obstacleBounds() const;

    /// Null if the agents have no container.
    const collision::Obstacle* container() const {
        return hasContainer_ ? barriers_[0].obstacle.get() : nullptr;
    }

private:
    struct Barrier {
        std::unique_ptr<collision::Obstacle> obstacle;
        geometry::Bounds bounds; ///< Empty for a plane.
    };

    struct ObstacleHit {
        const collision::Obstacle* obstacle;
        collision::SurfaceContact contact;
    };

    dynamics::KinematicState slide(dynamics::KinematicState motion) const;
    std::optional<ObstacleHit> sweepFirstHit(const glm::dvec3& from, const glm::dvec3& to,
                                             double fromFraction, double toFraction) const;
    std::optional<ObstacleHit> findGroundUnder(const glm::dvec3& point, double fraction) const;
    glm::dvec3 platformVelocityAt(const glm::dvec3& point) const;
    std::optional<dynamics::KinematicState> stepUp(const dynamics::KinematicState& desired) const;
    std::optional<glm::dvec3> findHazardDirection(const glm::dvec3& from,
                                                  const glm::dvec3& to) const;
    const collision::Obstacle* findPenetratedObstacle(const glm::dvec3& point) const;
    glm::dvec3 depenetrate(const glm::dvec3& point) const;
    bool isGround(const glm::dvec3& normal) const;

    std::vector<Barrier> barriers_; ///< The container comes first.
    bool hasContainer_ = false;
    bool walks_;
    bool navigates_;
    bool anyMoves_ = false;
    std::vector<geometry::Region> blockedZones_;
    double radius_;
    double maxStepHeight_;
    double fallbackHeight_; ///< The height of a walking agent's centre when there is no ground
                            ///< under it.
    double stepSeconds_;
    double stopFraction_;
};

/// Makes an obstacle for spheres of `radius` from a shape, even one that does not collide. Null if
/// the object is not a shape.
std::unique_ptr<collision::Obstacle> makeObstacleFor(const sim::Step& step,
                                                     const model::ObjectId& id, double radius);

} // namespace ember::ai
