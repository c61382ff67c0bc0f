#pragma once

#include "authoring/authoring.h"
#include "sim/instance.h"

namespace ember {

/// The editor's data that accompanies a frame. Exports never see it.
struct Annotations {
    /// The document that the frame was evaluated from, with the poses of simulated objects.
    DocumentPtr posed;

    /// In each object's space. An object with no guide has no entry.
    std::unordered_map<ObjectId, Outline> guides;

    std::map<ObjectId, std::vector<Layer>> onionSkins;
    std::vector<ScriptFault> scriptFaults;

    /// Empty if the object has none.
    const Outline& guideOf(const ObjectId& id) const;
};

using AnnotationsPtr = std::shared_ptr<const Annotations>;

/// Writes the instance's frame, and returns the annotations for it.
Annotations writeAnnotatedFrame(const AuthoringRegistry& registry, const Instance& instance,
                                Frame& frame);

/// What to draw about the selected object or agent, at the instance's time.
Insight overlayFor(const AuthoringRegistry& registry, const Instance& instance, const Focus& focus);

/// Where the selected agent will go over the next `span`. Nothing if it is interrupted.
std::optional<Polyline> predictPath(const Instance& instance, const Focus& focus, Ticks span,
                                    const Interrupt& interrupted);

} // namespace ember
