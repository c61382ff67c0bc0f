#pragma once

#include "kinds/effects/effect.h"
#include "sim/compiled_scene.h"
#include "sim/frame.h"
#include "sim/scene_timing.h"

#include <mutex>
#include <set>

namespace ember::effects {

/// A compiled source with one set of parameters. Instances that agree on those share it, on any
/// threads.
class EffectSource {
public:
    /// Compiles the source for a playback that starts at a time of the outer scene.
    using Recompiler = std::function<sim::CompiledScenePtr(Ticks origin)>;

    /// `recompile` is needed only if `scene` suits no playback but the one that no event fires.
    EffectSource(sim::CompiledScenePtr scene, std::set<model::ObjectId> shown,
                 const glm::dvec3& origin, Recompiler recompile);

    const sim::CompiledScenePtr& scene() const { return scene_; }

    /// The scene for a playback that an event starts. It has the same objects and islands.
    sim::CompiledScenePtr sceneStartingAt(Ticks origin) const;

    const glm::dvec3& origin() const { return origin_; }
    const sim::SceneTiming& timing() const { return timing_; }

    /// The objects that an instance shows.
    const sim::FrameLayout& layout() const { return layout_; }

    /// Appends their identities as objects of an instance, with the ids INSTANCE/ID.
    void addIdentitiesUnder(const model::ObjectId& instance,
                            std::vector<sim::ObjectIdentity>& identities) const;

    /// The shown objects as they are while nothing plays: hidden and empty.
    std::shared_ptr<const std::vector<sim::FrameObject>> idleObjects() const;

    /// The first time, in the source, at which a playback of the two can differ.
    Ticks firstDifference(const std::shared_ptr<const EffectSource>& before) const;

private:
    sim::CompiledScenePtr scene_;
    std::set<model::ObjectId> shown_;
    glm::dvec3 origin_;
    Recompiler recompile_;
    sim::SceneTiming timing_;
    sim::FrameLayout layout_;

    /// Caches of pure functions. The lock is never held while one is computed.
    mutable std::mutex mutex_;
    mutable std::map<Ticks, sim::CompiledScenePtr> scenesByOrigin_;
    mutable std::shared_ptr<const std::vector<sim::FrameObject>> idleObjects_;
    mutable std::pair<std::weak_ptr<const EffectSource>, Ticks> lastComparison_;
};

/// How long one playback lasts, in the source's time. One that no event fires and that has no
/// duration goes on for ever, so that the source's shapes and lights stay.
Ticks playbackLengthOf(const Effect& effect, bool isFired);

} // namespace ember::effects
