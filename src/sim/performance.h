#pragma once

#include "sim/pose.h"

/// A performer is an object that its own state moves, as a character's does. The simulation stages
/// a copy of the document with how each stands, so that children, attachments, colliders and
/// emitters follow it through the ordinary functions of `pose.h`.
namespace ember {

/// What is added to a pose: a move and a turn on the spot, in the world, and a change of size.
struct Shift {
    glm::dvec3 move{0};
    glm::dquat turn = noRotation;
    glm::dvec3 scale{1};

    Pose appliedTo(const Pose& pose) const;
};

/// When each event was first sent.
using Cues = std::map<std::string, Ticks>;

/// How a performer stands at one instant.
struct Stance {
    Shift shift{};
    Cues cues{};

    /// In the object's space; nothing if it has no such joint. Any thread may ask.
    std::function<std::optional<JointPose>(const std::string& joint)> joint{};
};

/// A performer over a step. It goes on at the same rate for a little way beyond the ends.
struct Performance {
    Interval span;
    Stance earlier;
    Stance later;

    Shift shiftAt(Ticks time) const;

    /// In the object's space: its origin if it has no such joint.
    glm::dmat4 jointAt(const std::string& joint, Ticks time) const;
};

struct Performances {
    std::map<ObjectId, Performance> byObject;

    /// The same document with no joint reaching for anything. Goals are read from it, so that a
    /// hand can reach for what its own body carries. Null in that document itself.
    DocumentPtr reached;
};

/// Null unless the document is staged and the object performs.
const Performance* performanceOf(const Document& document, const ObjectId& id);

/// Zero until the performer has sent the event.
Ticks timeSinceCue(const Document& document, const ObjectId& sender, const std::string& event,
                   Ticks time);

/// `add` is called twice: with null, and then with the document that the first call made.
DocumentPtr stagedWith(const Document& document,
                       const std::function<void(const DocumentPtr& reached, Performances&)>& add);

/// From two stagings of one document, at the two ends of a step.
DocumentPtr stagedBetween(const Document& earlier, const Document& later);

} // namespace ember
