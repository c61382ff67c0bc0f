#pragma once

#include "authoring/authoring.h"
#include "sim/instance.h"

namespace ember::authoring {

/// The editor's data that accompanies a frame. Exports never see it.
struct Annotations {
    /// The document that the frame was evaluated from, with the poses of simulated objects.
    model::DocumentPtr posed;

    /// In each object's space. An object with no guide has no entry.
    std::unordered_map<model::ObjectId, geometry::Polylines> guides;

    std::map<model::ObjectId, std::vector<sim::Layer>> onionSkins;
    std::vector<sim::ScriptFailure> scriptFailures;

    /// Empty if the object has none.
    const geometry::Polylines& guideOf(const model::ObjectId& id) const;
};

using AnnotationsPtr = std::shared_ptr<const Annotations>;

/// The annotations for the frame that the instance has just written. `posed` is what that returned.
Annotations annotate(const AuthoringRegistry& registry, const sim::Instance& instance,
                     const sim::Frame& frame, model::DocumentPtr posed);

/// What to draw about the selected object or agent, at the instance's time.
sim::DebugOverlay buildDebugOverlay(const AuthoringRegistry& registry,
                                    const sim::Instance& instance, const sim::DebugFocus& focus);

/// Where the selected agent will go over the next `span`. Nothing if it is interrupted.
std::optional<geometry::Polyline> predictPath(const sim::Instance& instance,
                                              const sim::DebugFocus& focus, Ticks span,
                                              const sim::InterruptCheck& interrupted);

} // namespace ember::authoring
