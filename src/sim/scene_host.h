#pragma once

#include "sim/influences.h"
#include "sim/pose_override.h"

namespace ember::sim {

/// What plays a scene and places it: a game, or an effect instance in another scene. Times and
/// positions are those of the scene that is played.
class SceneHost {
public:
    virtual ~SceneHost() = default;

    /// Places every 3D object that has no parent. Particles in world space stay where they are.
    /// `rootAt` is called only if `movesRoot`.
    virtual bool movesRoot() const = 0;
    virtual PoseDelta rootAt(Ticks time) const = 0;

    /// While false, emitters make no new particles, except in response to events.
    virtual bool isEmittingAt(Ticks time) const = 0;

    /// Adds the forces, colliders and water around the scene, over `interval`.
    virtual void addInfluences(Interval /*interval*/, Influences& /*influences*/) const {}
};

inline bool isEmittingAt(const model::Document& document, Ticks time) {
    return !document.host() || document.host()->isEmittingAt(time);
}

} // namespace ember::sim
