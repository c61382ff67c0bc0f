#include "kinds/particles/emitter.h"

#include "core/text.h"
#include "kinds/particles/bursts.h"
#include "kinds/particles/emission_shape.h"
#include "kinds/particles/emitter_state.h"
#include "kinds/particles/spawner.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// As a sub-emitter is by its parent, or dust by a character.
bool isNamedByAnother(const Document& document, const Object& object) {
    for (const ObjectPtr& other : document.objects()) {
        for (const Slot& slot : slotsOfType(*other, ValueType::Reference)) {
            if (slot.property().isOption(object.kind().key) &&
                other->value(slot) == Value(object.id))
                return true;
        }
        const auto watched = behaviourOf(*other).performs()
                                 ? behaviourOf(*other).watches(document, *other)
                                 : std::vector<ObjectId>();
        if (std::find(watched.begin(), watched.end(), object.id) != watched.end())
            return true;
    }
    return false;
}

void addTriggerDoubts(const Document& document, const Object& object, Behaviour::Doubts& doubts) {
    const auto& emitter = object.stored<Emitter>();
    if (emitter.marker.empty()) {
        if (!isNamedByAnother(document, object))
            doubts.emplace_back(
                "trigger_only",
                "nothing fires it; name a marker, or name it in a sub-emitter or a reaction");
    } else if (emitter.bursts.empty()) {
        doubts.emplace_back("bursts", "a marker plays the bursts, and there are none");
    }
}

/// From a birth to the death of the last particle that it leads to. A ring of sub-emitters meets
/// its own entry in `known` while that still says `never`.
Ticks lineageOf(const Document& document, const Object& object, std::map<ObjectId, Ticks>& known) {
    if (const auto [entry, isNew] = known.emplace(object.id, never); !isNew)
        return entry->second;

    const auto& emitter = object.stored<Emitter>();
    Ticks offspring = 0;
    for (const Spawn& spawn : emitter.spawns) {
        if (const Object* child = document.follow(spawn.emitter))
            offspring = std::max(offspring, lineageOf(document, *child, known));
    }
    const Ticks delay = emitter.triggerOnly ? runLength(emitter) : 0;
    return known[object.id] = std::min(never, delay + longestLife(object) + offspring);
}

class EmitterBehaviour : public Behaviour {
public:
    bool feels(const Object& object, Capability capability) const override {
        if (capability == Capability::Collider || capability == Capability::Water)
            return object.stored<Emitter>().collision != Collision::None;
        return capability == Capability::Force || capability == Capability::MutualForce;
    }

    std::unique_ptr<State> start() const override { return std::make_unique<EmitterState>(); }

    Ticks preRoll(const Object& object) const override {
        return toTicks(object.stored<Emitter>().preRoll);
    }

    bool emits() const override { return true; }

    ValuesByPath toBeDyed(const Object& object, const ObjectId& by) const override {
        if (!object.stored<Emitter>().colorsFrom.empty())
            return {};
        return {{"colors_from", by},
                {"color", Color(1)},
                {"color_variety", Gradient()},
                {"color_over_life", Gradient()}};
    }

    ValuesByPath toLay(const Wake& wake) const override {
        return {{"agents", wake.crowd},
                {"rate", 30.0},
                {"pre_roll", std::min(wake.preRoll, 1.0)},
                {"lifetime", Range{0.8, 0.8}},
                {"speed", Range{0, 0}},
                {"gravity_scale", 0.0},
                {"collision", "none"},
                {"size", Range{wake.width, wake.width}},
                {"color", wake.color},
                {"draw", "none"},
                {"trail", "ribbon"}};
    }

    Ticks memory(const Document& document, const Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        const bool flows = emitter.rate > 0 || emitter.ratePerMetre > 0 || object.track("rate") ||
                           object.track("rate_per_metre") || !rhythms(object).empty();
        if (!flows && !emitter.triggerOnly && isPermanent(document, emitter))
            return 0;
        std::map<ObjectId, Ticks> known;
        return lineageOf(document, object, known);
    }

    std::vector<double> rhythms(const Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        std::vector<double> intervals;
        for (const Burst& burst : emitter.bursts) {
            if (burst.repeats == 0 && !emitter.triggerOnly)
                intervals.push_back(burst.interval);
        }
        return intervals;
    }

    Borrowed borrows(const Document& document, const Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        Borrowed borrowed;
        if (emitter.triggerOnly && !emitter.marker.empty())
            borrowed.emplace_back(sceneId, "markers");
        if (emitter.facesVelocity())
            borrowed.emplace_back(object.id, "facing");
        if (passesOnColor(document, emitter)) {
            for (const char* key : {"color", "color_variety", "color_over_life", "vary_channels",
                                    "color_by_speed", "top_speed"})
                borrowed.emplace_back(object.id, key);
        }
        return borrowed;
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        shown.guide =
            emitterOutline(moment.document, moment.object.settingsAt<Emitter>(moment.time));
    }

    Doubts doubts(const Document& document, const Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        const std::optional<SourceForm> form = emitter.sourceForm();
        Doubts all = form ? Source::doubts(emitter, *form) : Doubts{};
        if (emitter.triggerOnly)
            addTriggerDoubts(document, object, all);
        return all;
    }
};

Emitter sparkler() {
    Emitter emitter;
    emitter.rate = 600;
    emitter.lifetime = {0.8, 1.8};
    emitter.speed = {1.5, 4};
    emitter.spread = 30;
    emitter.inheritVelocity = 0.3;
    emitter.size = {0.05, 0.14};
    emitter.color = {1, 0.55, 0.16, 1};
    emitter.opacityOverLife = {UnitCurve({{0, 1}, {0.6, 1}, {1, 0}})};
    emitter.blend = Blend::Add;
    return emitter;
}

Emitter smoker() {
    Emitter emitter;
    emitter.rate = 20;
    emitter.lifetime = {1, 2};
    emitter.speed = {0.2, 0.5};
    emitter.spread = 30;
    emitter.gravityScale = 0;
    emitter.size = {0.5, 0.8};
    emitter.sizeOverLife = {UnitCurve({{0, 0.3}, {1, 1}})};
    emitter.angle = {0, 360};
    emitter.color = {0.62, 0.6, 0.58, 0.6};
    emitter.opacityOverLife = {UnitCurve({{0, 0}, {0.1, 1}, {1, 0}})};
    emitter.sprite = "smoke";
    return emitter;
}

} // namespace

const Kind& emitterKind() {
    static const Kind kind =
        makeKind<Emitter>("emitter", "Gives birth to particles.", emitterProperties())
            .doing<EmitterBehaviour>()
            .offering({{"Emitter", "emitter", sparkler(), {0, 0.5, 0}},
                       {"Smoke", "emitter", smoker(), {0, 0.5, 0}}});
    return kind;
}

} // namespace ember
