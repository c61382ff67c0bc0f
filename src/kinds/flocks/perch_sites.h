#pragma once

#include "kinds/flocks/agent_activity.h"
#include "kinds/flocks/flock.h"
#include "sim/surface_source.h"

#include <set>

namespace ember::flocks {

/// The objects that the Land actions of a flock's state machine name.
std::vector<model::ObjectId> perchObjectsOf(const model::Document& document, const Flock& flock);

/// Finds places to perch on the surfaces as they are where a step stops, and follows them.
class PerchSites {
public:
    PerchSites(const sim::Step& step, double radius) : step_(step), radius_(radius) {}

    /// Moves a perch's centre with its surface, and counts the place as taken. False if the place
    /// is gone.
    bool follow(Perch& perch);

    /// Chooses a place on one of `objects` that faces up, and if it can, one that is not taken.
    /// False if they have no surface.
    bool choose(const ai::TargetObjects& objects, std::uint64_t key, Perch& perch);

    /// The object's rotation, which a perched agent turns with.
    glm::dquat orientationOf(const model::ObjectId& object) {
        return sourceOf(object).object.pose.orientation;
    }

private:
    struct Source {
        sim::FrameObject object;

        /// These are made when the first place is chosen.
        std::vector<procedural::MeshScatter> scatters{};
        procedural::DiscreteDistribution areas{};
    };

    Source& sourceOf(const model::ObjectId& id);
    std::optional<Perch> sampleSite(const model::ObjectId& id, std::uint64_t key);
    procedural::ScatterPoint contactOf(const Perch& perch);
    std::array<std::int64_t, 3> cellOf(const glm::dvec3& point) const;

    const sim::Step& step_;
    double radius_;
    std::map<model::ObjectId, Source> sources_;
    std::set<std::array<std::int64_t, 3>> takenCells_;
};

} // namespace ember::flocks
