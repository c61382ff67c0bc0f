#pragma once

#include "sim/capabilities.h"

namespace ember {

/// The colliders and the container that hold an object's agents over one step, whatever they want.
class Confines {
public:
    /// Each agent is a ball.
    struct Ball {
        double radius;
        bool walks;
        bool collides;
        ObjectId container{};
    };

    Confines(const Step& step, const Ball& ball);

    /// Outside every solid and inside the container, when the step stops.
    bool isFree(const glm::dvec3& point) const;

    /// Goes on at its velocity until the step stops, sliding along what it meets.
    Motion move(const Motion& motion) const {
        if (!barriers_.empty())
            return slide(motion);
        return {motion.position + motion.velocity * (stopShare_ * stepSeconds_), motion.velocity};
    }

    /// As `move`, for a walker: it rides what it stands on, takes steps, and comes down by up to
    /// `drop`. One who navigates also keeps out of barred zones and back from brinks.
    Motion walk(const Motion& wanted, double drop) const;

    /// Lowers a walker's ball by up to `drop`, onto what is under it.
    glm::dvec3 settle(const glm::dvec3& point, double drop) const;

    /// The first wall along a line, as the walls stand when the step ends. To a walker, the ground
    /// is no wall.
    std::optional<Touch> wallAhead(const glm::dvec3& from, const glm::dvec3& to) const;

    /// From the nearest wall within `reach` to `point`.
    std::optional<glm::dvec3> offsetFromWall(const glm::dvec3& point, double reach) const;

    /// The box around each solid.
    std::vector<Bounds> solids() const;

    /// Null if there is none.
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
    double lowest_; ///< For the middle of a walker with nothing under it.
    double stepSeconds_;
    double stopShare_;
};

/// A shape as a wall for balls of `radius`, whether or not it collides. Null for anything else.
std::unique_ptr<Obstacle> obstacleFor(const Step& step, const ObjectId& id, double radius);

} // namespace ember
