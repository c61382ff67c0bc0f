#pragma once

#include "sim/eval_context.h"
#include "sim/pose.h"
#include "sim/scene_host.h"

namespace ember::sim {

class Behaviour;
class SourcePlayer;

/// What a kind derives from an object's settings; see `Behaviour::compile`.
class CompiledSettings {
public:
    virtual ~CompiledSettings() = default;
};

/// An object with what is the same for it at every time, with any seed and under any host. Working
/// that out again would cost more than a step or a frame of a small emitter does.
struct CompiledObject {
    /// The document must outlive it.
    CompiledObject(const model::Document& document, const model::Object& source);

    const model::Object& object;
    const Behaviour& behaviour;
    const SourcePlayer* player; ///< Null unless it plays a source.
    std::size_t index;          ///< In the document.
    InfluenceSet received;
    bool hasState = false; ///< Set by the scene, if an island steps it.
    bool reusesInstances;
    std::unique_ptr<const CompiledSettings> settings;

    template <class Settings>
    const Settings& settingsAs() const {
        return static_cast<const Settings&>(*settings);
    }

    /// Its world pose, which is also its rigid pose. Null if it might move in `document`.
    const Pose* stillPoseIn(const model::Document& document) const {
        return stillPose_ && !(document.host() && document.host()->movesRoot()) ? &*stillPose_
                                                                                : nullptr;
    }

    /// These give the same as the functions of `pose.h`.
    bool poseCanMove(const model::Document& document) const;
    Pose worldPose(const model::Document& document, Ticks time) const {
        const Pose* still = stillPoseIn(document);
        return still ? *still : sim::worldPose(document, object, time);
    }
    Pose rigidPose(const model::Document& document, Ticks time) const {
        const Pose* still = stillPoseIn(document);
        return still ? *still : sim::rigidPose(document, object, time);
    }
    bool isVisibleAt(const model::Document& document, Ticks time) const {
        return constantVisibility_ ? *constantVisibility_
                                   : isVisibleInHierarchy(document, object, time);
    }

private:
    std::optional<bool> constantVisibility_;
    std::optional<Pose> stillPose_;
};

/// The context in which a state is presented.
struct StateContext : EvalContext {
    StateContext(const model::Document& itsDocument, const CompiledObject& itsObject, Ticks when)
        : StateContext({itsDocument, itsObject.object, when}, itsObject) {}

    const CompiledObject& compiled;

private:
    // Clang's analyser cannot follow a base that is initialised from a list.
    StateContext(const EvalContext& base, const CompiledObject& itsObject)
        : EvalContext(base), compiled(itsObject) {}
};

} // namespace ember::sim
