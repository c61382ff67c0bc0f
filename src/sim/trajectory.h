#pragma once

#include "model/document.h"

#include <mutex>
#include <set>

namespace ember::sim {

/// The matrix that carries a scene through the world, at a time of that scene. Null if it is still.
using Placement = std::function<glm::dmat4(Ticks)>;

/// The path of an object's pivot through the world, for drivers. It is thread-safe.
class Trajectory {
public:
    /// `document` holds the object and the objects that its pose depends on, and no others.
    Trajectory(model::Document document, model::ObjectId id, Placement placement)
        : document_(std::move(document)), id_(std::move(id)), placement_(std::move(placement)) {}

    /// The objects that an object's pose depends on, including itself, sorted by id.
    static std::set<model::ObjectId> poseInputsOf(const model::Document& document,
                                                  const model::ObjectId& id);

    /// Whether a property of `input`, which is one of those, can move the pivot of `id`.
    static bool dependsOn(const model::ObjectId& id, const model::Object& input,
                          const model::Property& property);

    glm::dvec3 positionAt(Ticks time) const;

    /// The length of the path since time 0, without teleports. It includes the placement's motion,
    /// in the scene's own units.
    double distanceAt(Ticks time) const;

    /// A time before which the two are certain to agree, if they have the same placement.
    Ticks firstDifference(const Trajectory& other) const;

private:
    double chordOver(Interval interval) const;

    model::Document document_;
    model::ObjectId id_;
    Placement placement_;
    mutable std::mutex mutex_;
    mutable std::vector<double> distances_{0}; ///< At each sample so far.
};

} // namespace ember::sim
