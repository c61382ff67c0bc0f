#include "kinds/particles/authoring/particles_authoring.h"

#include "authoring/remedies.h"
#include "kinds/particles/emission_shape.h"

namespace ember {
namespace {

/// Whether another object refers to the emitter, as a parent does to its sub-emitter or a character
/// to its dust.
bool isNamedByAnother(const Document& document, const Object& object) {
    for (const ObjectPtr& other : document.objects()) {
        for (const Slot& slot : slotsOfType(*other, ValueType::Reference)) {
            if (slot.property().role == ObjectRole::Emitter &&
                other->value(slot) == Value(object.id))
                return true;
        }
        const auto watched = simulatesPose(*other) ? behaviourOf(*other).watches(document, *other)
                                                   : std::vector<ObjectId>();
        if (std::find(watched.begin(), watched.end(), object.id) != watched.end())
            return true;
    }
    return false;
}

void addTriggerDoubts(const Document& document, const Object& object, Diagnostics& doubts) {
    const auto& emitter = object.stored<Emitter>();
    if (emitter.marker.empty()) {
        if (!isNamedByAnother(document, object))
            doubts.push_back({"trigger_only", "nothing triggers this emitter; choose a marker, or "
                                              "use it as a sub-emitter or in a reaction"});
    } else if (emitter.bursts.empty()) {
        doubts.push_back(
            {"bursts", "a marker only plays bursts, and this emitter has none; add a burst"});
    }
}

class EmitterAuthoring : public Authoring, public EmitterSetup {
public:
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        return emitterOutline(moment.document, moment.object.settingsAt<Emitter>(moment.time));
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        const std::optional<SourceForm> form = emitter.sourceForm();
        Diagnostics all = form ? doubtsAboutSource(emitter, *form) : Diagnostics{};
        if (emitter.triggerOnly)
            addTriggerDoubts(document, object, all);
        return all;
    }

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
};

} // namespace

void registerParticlesAuthoring(AuthoringRegistry& registry) {
    registry.add<EmitterAuthoring>(emitterKind());
}

} // namespace ember
