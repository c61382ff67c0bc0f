#include "kinds/particles/authoring/particles_authoring.h"

#include "authoring/quick_fixes.h"
#include "kinds/particles/blade_trail.h"
#include "kinds/particles/bursts.h"
#include "kinds/particles/emission_shape.h"
#include "model/object_edits.h"

namespace ember::particles {
namespace {

void addTriggerDiagnostics(const model::Document& document, const model::Object& object,
                           model::Diagnostics& diagnostics) {
    const auto& emitter = object.stored<Emitter>();
    if (emitter.marker.empty()) {
        if (!authoring::isReferencedAsEmitter(document, object))
            diagnostics.push_back({"trigger_only",
                                   "nothing triggers this emitter; choose a marker, or "
                                   "use it as a sub-emitter or in an emitter trigger"});
    } else if (emitter.bursts.empty()) {
        diagnostics.push_back(
            {"bursts", "a marker only plays bursts, and this emitter has none; add a burst"});
    }
}

/// The `Burst::time` of a burst at a scene time.
double burstDelayOf(const Emitter& emitter, Ticks time) {
    return std::clamp(toSeconds(time - toTicks(emitter.start)), 0.0, maxSceneSeconds);
}

class EmitterAuthoring : public authoring::Authoring,
                         public authoring::EmitterSetup,
                         public authoring::BarEditor {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        return emitterWireframe(context.document, context.object.settingsAt<Emitter>(context.time));
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        const std::optional<sim::PointSourceType> sourceType = emitter.pointSourceType();
        model::Diagnostics all = sourceType ? authoring::diagnosePointSource(emitter, *sourceType)
                                            : model::Diagnostics{};
        if (emitter.triggerOnly)
            addTriggerDiagnostics(document, object, all);
        for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
            if (cycleCountOf(emitter, emitter.bursts[i]) == 0)
                all.push_back({"bursts." + std::to_string(i),
                               "the burst comes after the emitter's duration, so it never fires"});
        }
        return all;
    }

    authoring::ValuesByPath colorSourceValues(const model::Object& object,
                                              const model::ObjectId& source) const override {
        if (!object.stored<Emitter>().colorsFrom.empty())
            return {};
        return {{"colors_from", source},
                {"color", image::Color(1)},
                {"color_variety", curves::Gradient()},
                {"color_over_life", curves::Gradient()}};
    }

    authoring::ValuesByPath
    trailValues(const authoring::ParticleTrailRequest& trail) const override {
        return {{"agents", trail.crowd},
                {"rate", 30.0},
                {"pre_roll", std::min(trail.prewarm, 1.0)},
                {"lifetime", model::Range{0.8, 0.8}},
                {"speed", model::Range{0, 0}},
                {"gravity_scale", 0.0},
                {"collision", "none"},
                {"size", model::Range{trail.width, trail.width}},
                {"color", trail.color},
                {"draw", "none"},
                {"trail", "ribbon"}};
    }

    authoring::ValuesByPath
    flipbookValues(const authoring::FlipbookRequest& flipbook) const override {
        const double seconds = toSeconds(flipbook.span.length());
        return {{"start", toSeconds(flipbook.span.begin)},
                {"bursts",
                 model::Values(1, model::Values{0.0, 1.0, flipbook.loops ? 0.0 : 1.0, seconds})},
                {"lifetime", model::Range{seconds, seconds}},
                {"speed", model::Range{0, 0}},
                {"space", "local"},
                {"gravity_scale", 0.0},
                {"mass", model::Range{1e6, 1e6}},
                {"collision", "none"},
                {"size", model::Range{flipbook.size, flipbook.size}},
                {"sprite", flipbook.emission},
                {"columns", static_cast<double>(flipbook.columns)},
                {"rows", static_cast<double>(flipbook.rows)},
                {"lit", true},
                {"bring_forward", flipbook.size / 4},
                {"material.six_way_a", flipbook.sixWayA},
                {"material.six_way_b", flipbook.sixWayB},
                {"material.six_way_color", flipbook.smokeColor},
                {"material.six_way_emissive", flipbook.emissive}};
    }

    authoring::ValuesByPath emberValues(double radius, Interval window) const override {
        const double start = toSeconds(std::max<Ticks>(window.begin, 0));
        const double duration = window.end == distantFuture ? 0 : toSeconds(window.end) - start;
        return {
            {"start", start},
            {"duration", duration},
            {"pre_roll", start - toSeconds(window.begin)},
            {"rate", duration > 0 ? std::clamp(150 / duration, 40.0, 5000.0) : 40},
            {"shape", "sphere"},
            {"radius", radius},
            {"lifetime", model::Range{0.8, 2}},
            {"speed", model::Range{0, 0.5}},
            {"spread", 180.0},
            {"gravity_scale", 0.1},
            {"size", model::Range{radius / 25, radius / 12}},
            {"color", image::Color(1, 0.55, 0.15, 1)},
            {"opacity_over_life", curves::LifeCurve{curves::UnitCurve({{0, 1}, {0.6, 1}, {1, 0}})}},
            {"brightness", 8.0},
            {"draw", "streak"},
            {"streak_time", 0.02},
            {"blend", "add"}};
    }

    void setStart(model::Object& object, Ticks start) const override {
        object.stored<Emitter>().start = toSeconds(start);
    }

    bool hasDuration(const model::Object& object) const override {
        return object.stored<Emitter>().duration > 0;
    }

    void trim(model::Object& object, Interval span) const override {
        const std::vector<authoring::BurstTick> ticks = burstTicks(object);
        auto& emitter = object.stored<Emitter>();
        emitter.duration =
            span.end == distantFuture ? 0 : std::min(toSeconds(span.length()), maxSceneSeconds);
        if (toTicks(emitter.start) == span.begin)
            return;
        emitter.start = toSeconds(span.begin);
        for (std::size_t i = 0; i < ticks.size(); ++i)
            emitter.bursts[i].time = burstDelayOf(emitter, ticks[i].time);
    }

    std::vector<authoring::BurstTick> burstTicks(const model::Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        std::vector<authoring::BurstTick> ticks;
        ticks.reserve(emitter.bursts.size());
        for (const Burst& burst : emitter.bursts)
            ticks.push_back({"bursts." + std::to_string(ticks.size()),
                             toTicks(emitter.start) + toTicks(burst.time), toTicks(burst.interval),
                             cycleCountOf(emitter, burst)});
        return ticks;
    }

    void setBurstTime(model::Object& object, std::size_t index, Ticks time) const override {
        auto& emitter = object.stored<Emitter>();

        // The bar grows to include the burst, which would otherwise not fire.
        constexpr Ticks margin = ticksPerSecond / 20;
        if (const Ticks start = toTicks(emitter.start);
            time < start || time >= emitter.emissionWindow().end)
            trim(object, {std::clamp<Ticks>(time, 0, start),
                          std::max(emitter.emissionWindow().end, time + margin)});
        emitter.bursts[index].time = burstDelayOf(emitter, time);
    }

    void addBurst(model::Object& object, Ticks time) const override {
        std::vector<Burst>& bursts = object.stored<Emitter>().bursts;
        bursts.push_back({.count = bursts.empty() ? Burst().count : bursts.back().count});
        setBurstTime(object, bursts.size() - 1, time);
    }

    void removeBurst(model::Object& object, std::size_t index) const override {
        model::removeListEntry(object, *model::PropertyPath::find(object.kind(), "bursts"), index);
    }
};

class BladeTrailAuthoring : public authoring::Authoring {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        const auto& trail = context.object.stored<BladeTrail>();
        return {{trail.base, trail.tip}};
    }
};

} // namespace

void registerParticlesAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<EmitterAuthoring>(emitterKind());
    registry.add<BladeTrailAuthoring>(bladeTrailKind());
}

} // namespace ember::particles
