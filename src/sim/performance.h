#pragma once

#include "sim/pose.h"

/// Simulated objects, such as characters and rigid bodies, compute their own transforms. The
/// simulation adds those to a posed copy of the document, so that children, attachments, colliders
/// and emitters follow them through the ordinary functions of `pose.h`.
namespace ember {

/// A change to a pose: a world-space translation, a world-space rotation in place, and a scale.
struct Shift {
    glm::dvec3 move{0};
    glm::dquat turn = noRotation;
    glm::dvec3 scale{1};

    Pose appliedTo(const Pose& pose) const;
};

/// When each event was first sent.
using Cues = std::map<std::string, Ticks>;

/// The pose that a simulated object has computed for one instant, and the events that it has sent.
struct Stance {
    Shift shift{};
    Cues cues{};

    /// A joint's pose in the object's space; nothing if there is no such joint. Thread-safe.
    std::function<std::optional<JointPose>(const std::string& joint)> joint{};
};

/// A simulated object's pose over one step. It is interpolated between the ends, and extrapolated a
/// short way beyond them.
struct Performance {
    Interval span;
    Stance earlier;
    Stance later;

    Shift shiftAt(Ticks time) const;

    /// A joint's matrix in the object's space; the identity if there is no such joint.
    glm::dmat4 jointAt(const std::string& joint, Ticks time) const;
};

/// The poses of all the simulated objects in a posed document.
struct Performances {
    std::map<ObjectId, Performance> byObject;

    /// The same posed document without IK. IK goals are read from it, so that a hand can reach for
    /// something that its own body carries. Null in that document itself.
    DocumentPtr reached;
};

/// Null unless the document is posed and the object is simulated.
const Performance* performanceOf(const Document& document, const ObjectId& id);

/// The time since `sender` first sent `event`; zero until it has.
Ticks timeSinceCue(const Document& document, const ObjectId& sender, const std::string& event,
                   Ticks time);

/// Calls `addPoses` twice: with null for a pass without IK, and then with the document that the
/// first pass made.
DocumentPtr stagedWith(const Document& document,
                       const std::function<void(const DocumentPtr& reached, Performances&)>& add);

/// Combines the posed documents from the two ends of a step into one that interpolates over it.
DocumentPtr stagedBetween(const Document& earlier, const Document& later);

} // namespace ember
