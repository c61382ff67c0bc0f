#include "kinds/effects/effect_source.h"

#include "sim/capabilities.h"
#include "sim/instance.h"
#include "sim/pose.h"

#include <algorithm>
#include <stdexcept>

namespace ember::effects {
namespace {

void makeIdle(sim::FrameObject& object) {
    sim::FrameObject idle;
    idle.pose = object.pose;
    idle.visible = false;
    idle.light = object.light;
    idle.skeletons = std::move(object.skeletons);
    if (object.instances) {
        idle.instances.emplace().name = object.instances->name;
        static_cast<sim::InstanceStyle&>(*idle.instances) = *object.instances;
    }
    object = std::move(idle);
}

} // namespace

EffectSource::EffectSource(sim::CompiledScenePtr scene, std::set<model::ObjectId> shown,
                           const glm::dvec3& origin, Recompiler recompile)
    : scene_(std::move(scene)), shown_(std::move(shown)), origin_(origin),
      recompile_(std::move(recompile)), timing_(sim::measureTiming(*scene_->document(), shown_)),
      layout_(scene_->objects(), &shown_) {}

sim::CompiledScenePtr EffectSource::sceneStartingAt(Ticks origin) const {
    if (!recompile_)
        return scene_;
    if (const std::lock_guard lock(mutex_); scenesByOrigin_.contains(origin))
        return scenesByOrigin_.at(origin);

    constexpr std::size_t maxCachedScenes = 2000;
    sim::CompiledScenePtr scene = recompile_(origin);
    if (scene->layout()->identities().size() != scene_->layout()->identities().size())
        throw std::logic_error("a source was compiled again with other objects");
    const std::lock_guard lock(mutex_);
    if (scenesByOrigin_.size() >= maxCachedScenes)
        scenesByOrigin_.clear();
    return scenesByOrigin_[origin] = std::move(scene);
}

void EffectSource::addIdentitiesUnder(const model::ObjectId& instance,
                                      std::vector<sim::ObjectIdentity>& identities) const {
    for (const sim::ObjectIdentity& identity : layout_.identities()) {
        sim::NestedOrigin origin;
        if (identity.nestedOrigin) {
            origin = *identity.nestedOrigin;
        } else {
            origin.object = scene_->document()->pointerTo(identity.id);
            origin.parent = shown_.contains(origin.object->identity.parent)
                                ? origin.object->identity.parent
                                : "";
        }
        origin.instance = instance;
        origin.parent = origin.parent.empty() ? instance : instance + '/' + origin.parent;
        identities.push_back({instance + '/' + identity.id, identity.kind,
                              std::make_shared<const sim::NestedOrigin>(std::move(origin))});
    }
}

std::shared_ptr<const std::vector<sim::FrameObject>> EffectSource::idleObjects() const {
    if (const std::lock_guard lock(mutex_); idleObjects_)
        return idleObjects_;

    // At this time no island has taken a step, whatever its prewarm.
    std::int64_t firstStep = 0;
    for (const sim::IslandPlan& plan : scene_->islands())
        firstStep = std::min(firstStep, plan.firstStep);
    std::vector<sim::FrameObject> objects =
        sim::Instance(scene_)
            .frameAt(scene_->document()->stepRate().timeOf(firstStep - 1))
            .value()
            .objects;
    std::erase_if(objects, [&](const sim::FrameObject& object) {
        return !shown_.contains(object.documentId());
    });
    std::ranges::for_each(objects, makeIdle);

    const std::lock_guard lock(mutex_);
    return idleObjects_ = std::make_shared<const std::vector<sim::FrameObject>>(std::move(objects));
}

Ticks EffectSource::firstDifference(const std::shared_ptr<const EffectSource>& before) const {
    if (const std::lock_guard lock(mutex_); lastComparison_.first.lock() == before)
        return lastComparison_.second;
    if (origin_ != before->origin_ || scene_->islands() != before->scene_->islands())
        return distantPast;

    Ticks first = timing_ == before->timing_ ? distantFuture
                                             : std::min({timing_.finish, before->timing_.finish,
                                                         timing_.tail, before->timing_.tail});
    sim::EditInvalidation edit(*before->scene_->document(), *scene_->document());
    for (const sim::IslandPlan& plan : scene_->islands())
        first = std::min(first, edit.firstInvalidatedTime(plan));

    const std::lock_guard lock(mutex_);
    lastComparison_ = {before, first};
    return first;
}

Ticks playbackLengthOf(const Effect& effect, bool isFired) {
    if (!effect.compiledSource)
        return 0;
    const sim::SceneTiming& source = effect.compiledSource->timing();
    if (effect.duration > 0)
        return std::min(toTicks(effect.duration * effect.speed) + source.tail, distantFuture);
    return isFired ? source.finish : distantFuture;
}

} // namespace ember::effects
