#include "kinds/effects/playback.h"

#include "core/borrow.h"
#include "core/hash.h"
#include "kinds/effects/effect_source.h"
#include "sim/frame_transform.h"
#include "sim/island_stepping.h"
#include "sim/scene_presenting.h"

#include <algorithm>

namespace ember::effects {

std::size_t Playback::bytes() const {
    std::size_t total = sizeof *this;
    for (const sim::IslandState& island : islands())
        total += island.bytes();
    return total;
}

void Playback::compress() {
    if (hasBegun())
        copyIslands(&sim::IslandState::compressedClone);
}

void Playback::copyIslands(sim::IslandState (sim::IslandState::*copyOf)() const) {
    auto copies = std::make_shared<std::vector<sim::IslandState>>();
    copies->reserve(islands_->size());
    for (const sim::IslandState& island : *islands_)
        copies->push_back((island.*copyOf)());
    islands_ = std::move(copies);
}

void Playback::advanceTo(const sim::StateContext& context) {
    const CompiledEffectInstance& instance = CompiledEffectInstance::of(context);
    const Effect& effect = instance.stored;
    const sim::CompiledScenePtr scene = sceneOf(instance);
    if (context.time < origin_ && !scene->document()->loop())
        return;
    if (!hasBegun())
        begin(context, *scene);

    const PlaybackClock clock{origin_, effect.speed};
    const Rate steps = scene->document()->stepRate();
    const std::int64_t target = steps.indexAt(clock.toSource(context.time));
    if (step_ < target && islands_.use_count() > 1)
        copyIslands(&sim::IslandState::clone);

    for (; step_ < target; ++step_) {
        const Interval interval{steps.timeOf(step_), steps.timeOf(step_ + 1)};
        if (!position_ && context.compiled.poseCanMove(context.document))
            anchor_.followScale(
                sim::rigidPose(context.document, context.object, clock.toScene(interval.begin)));
        const PlaybackHost host(context.document, context.compiled, clock, anchor_, interval);
        sim::stepIslandsBefore(step_ + 1, *islands_, scene->islands(),
                               documentFor(context, *scene, host));
    }
}

bool Playback::hasEndedBy(const sim::StateContext& context) const {
    const auto& effect = CompiledEffectInstance::of(context).stored;
    return PlaybackClock{origin_, effect.speed}.toSource(context.time) >
           playbackLengthOf(effect, cause_.has_value());
}

void Playback::present(const sim::StateContext& context,
                       std::span<sim::FrameObject> objects) const {
    const CompiledEffectInstance& instance = CompiledEffectInstance::of(context);
    const Effect& effect = instance.stored;
    const sim::CompiledScenePtr scene = sceneOf(instance);
    const PlaybackClock clock{origin_, effect.speed};
    const Ticks time = clock.toSource(context.time);
    const Rate steps = scene->document()->stepRate();
    const PlaybackHost host(context.document, context.compiled, clock, anchor_,
                            Interval{steps.timeOf(step_), steps.timeOf(step_ + 1)});

    const model::Document document = documentFor(context, *scene, host);
    sim::presentObjects(*scene, effect.compiledSource->layout(), borrow(document), *islands_, time,
                        objects);

    const EffectLook look = instance.lookAt(context);
    sim::FrameTransform{host.spaceAt(time), effect.speed, look.tint, look.hue, cause_.value_or(0)}
        .apply(objects);

    // In a loop, the particles of the last iteration live on before the start.
    if (scene->document()->loop() && context.document.loop().value().wrap(context.time) < origin_) {
        for (sim::FrameObject& object : objects)
            object.visible = object.visible && object.instances;
    }
}

void Playback::begin(const sim::StateContext& context, const sim::CompiledScene& scene) {
    sim::Pose pose = sim::rigidPose(context.document, context.object, origin_);
    if (position_) {
        if (up_ != glm::vec3(0))
            pose = sim::PoseDelta{.rotation = geometry::fromToRotation({0, 1, 0}, up_)}.appliedTo(
                pose);
        pose.matrix[3] = glm::dvec4(*position_, 1);
        anchor_.fixedPose = pose;
    }
    anchor_.begin(pose);

    step_ = -1;
    islands_ = std::make_shared<std::vector<sim::IslandState>>();
    islands_->reserve(scene.islands().size());
    for (const sim::CompiledIsland& plan : scene.islands())
        step_ = std::min(step_, islands_->emplace_back(plan, *scene.document()).step());
}

sim::CompiledScenePtr Playback::sceneOf(const CompiledEffectInstance& instance) const {
    const EffectSource& source = *instance.stored.compiledSource;
    return origin_ == instance.start && !position_ ? borrow(*source.scene())
                                                   : source.sceneStartingAt(origin_);
}

model::Document Playback::documentFor(const sim::StateContext& context,
                                      const sim::CompiledScene& scene,
                                      const PlaybackHost& host) const {
    model::Document document = scene.document()->borrowedFor(host);
    const std::uint64_t seed = CompiledEffectInstance::of(context).stored.seed;

    // A playback with another seed varies the instances inside it too.
    const std::uint64_t outerVariation = context.document.seed() ^ context.document.settings().seed;
    if (seed != 0 || cause_ || outerVariation != 0)
        document.setSeed(static_cast<std::int64_t>(
            hashCombine(hashCombine(hashCombine(document.seed(), seed), outerVariation),
                        cause_.value_or(0)) >>
            32U));
    return document;
}

} // namespace ember::effects
