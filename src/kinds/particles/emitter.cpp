#include "kinds/particles/emitter.h"

#include "kinds/particles/bursts.h"
#include "kinds/particles/emitter_state.h"
#include "kinds/particles/spawner.h"

namespace ember {
namespace {

/// The time from a particle's birth to the death of its last descendant. A cycle of sub-emitters
/// finds its own entry in `memo` while that is still `distantFuture`.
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

class EmitterBehaviour : public Behaviour, public Loopable {
public:
    bool feels(const Object& object, Influence influence) const override {
        if (influence == Influence::Collider || influence == Influence::Water)
            return object.stored<Emitter>().collision != Collision::None;
        return influence == Influence::Force || influence == Influence::MutualForce;
    }

    std::unique_ptr<State> start() const override { return std::make_unique<EmitterState>(); }

    Ticks preRoll(const Object& object) const override {
        return toTicks(object.stored<Emitter>().preRoll);
    }

    Ticks memory(const Document& document, const Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        const bool flows = emitter.rate > 0 || emitter.ratePerMetre > 0 ||
                           object.isKeyed(&Emitter::rate) ||
                           object.isKeyed(&Emitter::ratePerMetre) || !rhythms(object).empty();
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
        makeKind<Emitter>("emitter",
                          "Emits particles, for effects such as fire, smoke, sparks and rain.",
                          emitterProperties())
            .doing<EmitterBehaviour>()
            .withRoles({ObjectRole::Emitter})
            .offering({{"Emitter", "emitter", sparkler(), {0, 0.5, 0}},
                       {"Smoke", "emitter", smoker(), {0, 0.5, 0}}});
    return kind;
}

} // namespace ember
