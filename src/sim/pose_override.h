#pragma once

#include "sim/pose.h"

/// Simulated objects, such as characters and rigid bodies, compute their own transforms. The
/// simulation adds those to a posed copy of the document, so that children, attachments, colliders
/// and emitters follow them through the ordinary functions of `pose.h`.
namespace ember::sim {

/// A change to a pose: a world-space translation, a world-space rotation in place, and a scale.
struct PoseDelta {
    glm::dvec3 translation{0};
    glm::dquat rotation = geometry::identityRotation;
    glm::dvec3 scale{1};

    Pose appliedTo(const Pose& pose) const;
    bool operator==(const PoseDelta&) const = default;
};

/// When each event was first sent.
using FirstEventTimes = std::map<std::string, Ticks>;

/// The pose that a simulated object has computed for one instant, and the events that it has sent.
struct PoseOverride {
    PoseDelta delta{};
    FirstEventTimes firstEventTimes{};

    /// A joint's pose in the object's space; nothing if there is no such joint. Thread-safe.
    std::function<std::optional<rigs::JointPose>(const std::string& joint)> findJoint{};
};

/// A simulated object's pose over one step. It is interpolated between the ends, and extrapolated a
/// short way beyond them.
struct SimulatedPose {
    Interval span;
    PoseOverride earlier;
    PoseOverride later;

    PoseDelta deltaAt(Ticks time) const;

    /// A joint's matrix in the object's space; the identity if there is no such joint.
    glm::dmat4 jointAt(const std::string& joint, Ticks time) const;
};

/// The poses of all the simulated objects in a posed document.
struct SimulatedPoses {
    std::map<model::ObjectId, SimulatedPose> byObject;

    /// The same posed document without IK. IK goals are read from it, so that a hand can reach for
    /// something that its own body carries. Null in that document itself.
    model::DocumentPtr ikGoalDocument;
};

/// Null unless the document is posed and the object is simulated.
const SimulatedPose* simulatedPoseOf(const model::Document& document, const model::ObjectId& id);

/// The time since `sender` first sent `event`; zero until it has.
Ticks timeSinceEvent(const model::Document& document, const model::ObjectId& sender,
                     const std::string& event, Ticks time);

/// Calls `addPoses` twice: with null for a pass without IK, and then with the document that the
/// first pass made.
model::DocumentPtr buildPosedDocument(
    const model::Document& document,
    const std::function<void(const model::DocumentPtr& ikGoalDocument, SimulatedPoses&)>& addPoses);

/// Combines the posed documents from the two ends of a step into one that interpolates over it.
model::DocumentPtr buildPosedDocumentBetween(const model::Document& earlier,
                                             const model::Document& later);

} // namespace ember::sim
