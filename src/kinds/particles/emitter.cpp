#include "kinds/particles/emitter.h"

#include "kinds/particles/bursts.h"
#include "kinds/particles/emitter_state.h"
#include "kinds/particles/sub_emitter_queue.h"
#include "model/markers.h"

namespace ember::particles {
namespace {

/// The time from a particle's birth to the death of its last descendant. A cycle of sub-emitters
/// finds its own entry in `memo` while that is still `distantFuture`.
Ticks lineageDuration(const model::Document& document, const model::Object& object,
                      std::map<model::ObjectId, Ticks>& memo) {
    if (const auto [entry, isNew] = memo.emplace(object.id, distantFuture); !isNew)
        return entry->second;

    if (&object.kind() != &emitterKind())
        return memo[object.id] = sim::capabilityOf<sim::TimedEmitter>(object)
                                     ->emissionTiming(document, object)
                                     .finish();

    const auto& emitter = object.stored<Emitter>();
    Ticks childDuration = emitter.keepsTrailsAfterDeath() ? toTicks(emitter.trailTime) : 0;
    for (const SubEmitter& subEmitter : emitter.subEmitters) {
        if (const model::Object* child = document.findReferenced(subEmitter.emitter))
            childDuration = std::max(childDuration, lineageDuration(document, *child, memo));
    }
    const Ticks delay = emitter.triggerOnly ? burstSequenceLength(emitter) : 0;
    return memo[object.id] = std::min(distantFuture, delay + maxLifetimeOf(object) + childDuration);
}

/// The time from which a rate is 0 for good; `distantFuture` if there is none.
Ticks endOfRate(const model::Object& object, const std::string& path, double stored) {
    const model::Track* track = object.track(path);
    if (!track)
        return stored > 0 ? distantFuture : 0;
    const bool ends = !track->function() && track->modifiers().empty() &&
                      track->keys().back().value.x <= 0 &&
                      track->extrapolation().after == curves::ExtrapolationMode::Hold;
    return ends ? track->keys().back().time : distantFuture;
}

class EmitterBehaviour : public sim::Behaviour,
                         public sim::Loopable,
                         public sim::SurfaceReader,
                         public sim::TimedEmitter,
                         public sim::VolumeProvider {
public:
    bool drawsVolume(const model::Object& object) const override {
        return object.stored<Emitter>().renderAs == RenderAs::Volume;
    }

    std::vector<model::ObjectId> surfaceSourcesOf(const model::Document& /*document*/,
                                                  const model::Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        return emitter.emitsFromObject() ? std::vector{emitter.mesh}
                                         : std::vector<model::ObjectId>();
    }

    bool receives(const model::Object& object, sim::InfluenceType influence) const override {
        if (influence == sim::InfluenceType::Collider || influence == sim::InfluenceType::Water)
            return object.stored<Emitter>().collision != Collision::None;
        return influence == sim::InfluenceType::Force ||
               influence == sim::InfluenceType::MutualForce;
    }

    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<EmitterState>();
    }

    std::unique_ptr<const sim::CompiledSettings>
    compile(const model::Document& document, const model::Object& object) const override {
        return std::make_unique<const CompiledEmitter>(document, object);
    }

    bool reusesInstances() const override { return true; }

    Ticks prewarmTime(const model::Object& object) const override {
        return std::max<Ticks>(0, -object.stored<Emitter>().emissionWindow().begin);
    }

    sim::EmissionTiming emissionTiming(const model::Document& document,
                                       const model::Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        Ticks end = burstSequenceLength(emitter);
        if (emitter.duration > 0)
            end = emitter.emissionWindow().end;
        else if (!emitter.triggerOnly)
            end = std::max({end, endOfRate(object, "rate", emitter.rate),
                            endOfRate(object, "rate_per_metre", emitter.ratePerMetre)});

        std::map<model::ObjectId, Ticks> memo;
        const Ticks delay = emitter.triggerOnly ? burstSequenceLength(emitter) : 0;
        return {toTicks(emitter.start), end, lineageDuration(document, object, memo) - delay,
                emitter.triggerOnly, emitter.marker};
    }

    Ticks warmUpTime(const model::Document& document, const model::Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        const bool emitsContinuously =
            emitter.rate > 0 || emitter.ratePerMetre > 0 || object.isKeyed(&Emitter::rate) ||
            object.isKeyed(&Emitter::ratePerMetre) || !burstPeriods(object).empty();
        if (!emitsContinuously && !emitter.triggerOnly && isPermanent(document, emitter))
            return 0;
        std::map<model::ObjectId, Ticks> memo;
        return lineageDuration(document, object, memo);
    }

    std::vector<double> burstPeriods(const model::Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        std::vector<double> intervals;
        for (const Burst& burst : emitter.bursts) {
            if (!cycleCountOf(emitter, burst) && !emitter.triggerOnly)
                intervals.push_back(burst.interval);
        }
        return intervals;
    }

    ExtraDependencies extraDependencies(const model::Document& document,
                                        const model::Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        ExtraDependencies dependencies;
        if (emitter.triggerOnly)
            dependencies = model::markerDependenciesOf(document, object, emitter.marker);
        if (emitter.facesVelocity())
            dependencies.emplace_back(object.id, "facing");
        if (passesColorToSubEmitters(document, emitter)) {
            for (const char* key : {"color", "color_variety", "color_over_life", "vary_channels",
                                    "color_by_speed", "top_speed"})
                dependencies.emplace_back(object.id, key);
        }
        return dependencies;
    }
};

Emitter sparkEmitterTemplate() {
    Emitter emitter;
    emitter.prewarm = 2;
    emitter.fitsMesh = true;
    emitter.rate = 600;
    emitter.lifetime = {0.8, 1.8};
    emitter.speed = {1.5, 4};
    emitter.spread = 30;
    emitter.inheritVelocity = 0.3;
    emitter.size = {0.05, 0.14};
    emitter.color = {1, 0.55, 0.16, 1};
    emitter.opacityOverLife = {curves::UnitCurve({{0, 1}, {0.6, 1}, {1, 0}})};
    emitter.blend = sim::BlendMode::Additive;
    return emitter;
}

Emitter smokeEmitterTemplate() {
    Emitter emitter;
    emitter.prewarm = 2;
    emitter.fitsMesh = true;
    emitter.rate = 20;
    emitter.lifetime = {1, 2};
    emitter.speed = {0.2, 0.5};
    emitter.spread = 30;
    emitter.gravityScale = 0;
    emitter.size = {0.5, 0.8};
    emitter.sizeOverLife = {curves::UnitCurve({{0, 0.3}, {1, 1}})};
    emitter.angle = {0, 360};
    emitter.color = {0.62, 0.6, 0.58, 0.6};
    emitter.opacityOverLife = {curves::UnitCurve({{0, 0}, {0.1, 1}, {1, 0}})};
    emitter.texture = "smoke";
    return emitter;
}

/// One particle each second, which stays where it is, as a layer of a game effect does.
Emitter effectMeshTemplate() {
    Emitter emitter;
    emitter.fitsMesh = true;
    emitter.bursts = {{.count = 1, .repeats = 0}};
    emitter.lifetime = {1, 1};
    emitter.speed = {0, 0};
    emitter.gravityScale = 0;
    emitter.collision = Collision::None;
    emitter.space = SimulationSpace::Local;
    emitter.size = {2, 2};
    emitter.color = {0.3, 0.7, 1, 1};
    emitter.renderAs = RenderAs::EffectMesh;
    emitter.texture = "streaks";
    emitter.blend = sim::BlendMode::Additive;
    return emitter;
}

std::vector<model::ObjectTemplate> emitterTemplates() {
    return {{"Emitter", "emitter", sparkEmitterTemplate(), {0, 0.5, 0}},
            {"Smoke", "emitter", smokeEmitterTemplate(), {0, 0.5, 0}},
            {"Effect mesh", "emitter", effectMeshTemplate(), {0, 1, 0}}};
}

} // namespace

const model::Kind& emitterKind() {
    static const model::Kind kind =
        model::makeKind<Emitter>(
            "emitter", "Emits particles, for effects such as fire, smoke, sparks and rain.",
            emitterProperties())
            .withBehaviour<EmitterBehaviour>()
            .withRoles({model::ObjectRole::Emitter})
            .withTemplates(emitterTemplates);
    return kind;
}

} // namespace ember::particles
