#include "kinds/effects/effect.h"

#include "kinds/effects/effect_source.h"
#include "kinds/effects/effect_state.h"
#include "kinds/effects/source_resolver.h"
#include "model/markers.h"
#include "sim/behaviour.h"
#include "sim/capabilities.h"
#include "sim/seamless_loop.h"

#include <algorithm>
#include <cmath>

namespace ember::effects {
namespace {

bool isDistant(Ticks time) {
    return time <= distantPast / 2 || time >= distantFuture / 2;
}

Ticks scaledTicks(Ticks time, double factor) {
    return factor == 1 ? time
                       : std::llround(std::clamp(static_cast<double>(time) * factor,
                                                 static_cast<double>(distantPast),
                                                 static_cast<double>(distantFuture)));
}

class EffectBehaviour : public sim::Behaviour,
                        public sim::SourcePlayer,
                        public sim::TimedEmitter,
                        public sim::Loopable {
public:
    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<EffectState>();
    }

    std::unique_ptr<const sim::CompiledSettings>
    compile(const model::Document& document, const model::Object& object) const override {
        return std::make_unique<const CompiledEffectInstance>(document, object);
    }

    bool receives(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Force ||
               influence == sim::InfluenceType::Collider || influence == sim::InfluenceType::Water;
    }

    ExtraDependencies extraDependencies(const model::Document& document,
                                        const model::Object& object) const override {
        const auto& effect = object.stored<Effect>();
        return effect.triggerOnly ? model::markerDependenciesOf(document, object, effect.marker)
                                  : ExtraDependencies();
    }

    void resolveSources(const model::DocumentPtr& unresolved, model::Document& resolved,
                        std::vector<model::SceneIssue>& errors) const override {
        resolveEffectSources(unresolved, resolved, errors);
    }

    Ticks firstSourceChange(const model::Object& before,
                            const model::Object& after) const override {
        const auto& old = before.stored<Effect>();
        const auto& effect = after.stored<Effect>();
        if (!old.compiledSource || !effect.compiledSource)
            return old.compiledSource == effect.compiledSource ? distantFuture : distantPast;
        if (old.outerProviders != effect.outerProviders)
            return distantPast;

        const Ticks first = effect.compiledSource->firstDifference(old.compiledSource);
        if (first == distantFuture)
            return first;

        // An event can start a playback at any time, and a prewarm is run all at once.
        return effect.triggerOnly || first <= 0 ? distantPast : clockOf(effect).toScene(first);
    }

    void addPlayedIdentities(const model::Object& object,
                             std::vector<sim::ObjectIdentity>& identities) const override {
        if (const auto& source = object.stored<Effect>().compiledSource)
            source->addIdentitiesUnder(object.id, identities);
    }

    void presentPlayed(const sim::State& state, const sim::StateContext& context,
                       const sim::FrameObject& own,
                       std::span<sim::FrameObject> played) const override {
        static_cast<const EffectState&>(state).presentPlayed(context, own, played);
    }

    sim::EmissionTiming emissionTiming(const model::Document& /*document*/,
                                       const model::Object& object) const override {
        const auto& effect = object.stored<Effect>();
        const PlaybackClock clock = clockOf(effect);
        const sim::SceneTiming source =
            effect.compiledSource ? effect.compiledSource->timing() : sim::SceneTiming{};
        const Ticks end = effect.duration > 0 ? clock.origin + toTicks(effect.duration)
                                              : clock.toScene(source.end);
        const Ticks finish = clock.toScene(playbackLengthOf(effect, true));
        return {clock.origin, end,
                end == distantFuture ? PlaybackClock{0, effect.speed}.toScene(source.tail)
                                     : finish - end,
                effect.triggerOnly, effect.marker};
    }

    Ticks warmUpTime(const model::Document& document, const model::Object& object) const override {
        const auto& effect = object.stored<Effect>();
        if (!effect.compiledSource)
            return 0;
        if (!loopsItsSource(effect))
            return emissionTiming(document, object).finish() -
                   (effect.triggerOnly ? 0 : toTicks(effect.start));

        // An event can fire it as well.
        const Ticks finish = effect.compiledSource->timing().finish;
        return PlaybackClock{0, effect.speed}.toScene(
            std::max(sim::warmUpTimeOf(*effect.compiledSource->scene()->document()),
                     finish < distantFuture / 2 ? finish : 0));
    }

    std::vector<double> burstPeriods(const model::Object& /*object*/) const override { return {}; }
};

bool waitsForTrigger(const Effect& effect) {
    return effect.triggerOnly;
}

model::Properties effectProperties() {
    using namespace model::table;
    return properties<Effect>({
        mediaFile(model::MediaType::Scene, "source", &Effect::source, {""})
            .section("Effect")
            .structural()
            .keywords("prefab, collection, link, reference, group, file")
            .help(
                "The group or the scene file to play. A group plays here even while it is hidden."),
        number("start", &Effect::start)
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .structural()
            .keywords("delay, offset, begin")
            .help("The time at which the source starts to play. For a trigger-only effect, it is a "
                  "delay after each event."),
        number("duration", &Effect::duration)
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .structural()
            .placeholder("No end")
            .keywords("length, stop, end")
            .help("Stops its emitters after this long. It disappears once their particles have "
                  "died. At 0 the source plays in full."),
        number("speed", &Effect::speed)
            .unit("×")
            .within(0.01, maxEffectSpeed)
            .isFrequency()
            .structural()
            .keywords("time scale, playback rate, slow motion")
            .help(
                "How fast the source plays. At 0.5 it is in slow motion, and takes twice as long."),
        seed("seed", &Effect::seed)
            .label("Random seed")
            .keywords("variation, take")
            .help("At 0 it uses the source's own seed. Any other seed gives another random "
                  "variation."),
        color("tint", &Effect::tint)
            .keyable()
            .appearanceOnly()
            .keywords("colour, color, multiply, opacity, fade")
            .help("Multiplies the colour of its particles, surfaces and lights. Lower the opacity "
                  "to fade the whole effect."),
        number("hue", &Effect::hue)
            .label("Hue shift")
            .unit("°")
            .dragStep(1)
            .keyable()
            .appearanceOnly()
            .keywords("colour, color, recolour")
            .help("Rotates every colour round the colour wheel, before the tint. 120° turns red to "
                  "green."),
        model::parametersProperty(&Effect::parameters)
            .help("Values for the source's parameters. Any that it leaves out follow the source."),
        flag("trigger_only", &Effect::triggerOnly)
            .section("Trigger")
            .structural()
            .keywords("event, marker, beat, sub-emitter, spawn, play on awake")
            .help("Makes it wait for an event, such as a marker or a particle's death. Each event "
                  "plays the whole source, with another seed."),
        nameOf(model::NameCategory::Marker, "marker", &Effect::marker)
            .label("Start on marker")
            .structural()
            .when(waitsForTrigger)
            .keywords("event, cue, trigger")
            .help("It fires at each timeline marker, or trigger parameter, that has this name. A * "
                  "stands for any text."),
        flag("align_to_normal", &Effect::alignsToNormal)
            .structural()
            .when(waitsForTrigger)
            .keywords("surface, decal, hit, orient")
            .help("Turns its Y axis to the normal of the surface, when a particle's collision "
                  "fires it."),
    });
}

} // namespace

Ticks PlaybackClock::toSource(Ticks sceneTime) const {
    return isDistant(sceneTime) ? sceneTime : scaledTicks(sceneTime - origin, speed);
}

Ticks PlaybackClock::toScene(Ticks sourceTime) const {
    return isDistant(sourceTime) ? sourceTime
                                 : std::clamp(origin + scaledTicks(sourceTime, 1 / speed),
                                              distantPast, distantFuture);
}

const model::Kind& effectKind() {
    static const model::Kind kind =
        model::makeKind<Effect>(
            "effect",
            "Plays a group or another scene file, with its own transform, timing, seed and colour.",
            effectProperties())
            .withBehaviour<EffectBehaviour>()
            .withRoles({model::ObjectRole::Emitter})
            .withTemplates({{"Effect instance", "effect", Effect{}}})
            .withTemplateRole(model::TemplateRole::Effect);
    return kind;
}

} // namespace ember::effects
