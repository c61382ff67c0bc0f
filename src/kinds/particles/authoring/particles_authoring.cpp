#include "kinds/particles/authoring/particles_authoring.h"

#include "authoring/quick_fixes.h"
#include "kinds/particles/emission_shape.h"

namespace ember::particles {
namespace {

/// Whether another object refers to the emitter, as a parent does to its sub-emitter or a character
/// to its dust.
bool isReferencedAsEmitter(const model::Document& document, const model::Object& object) {
    for (const model::ObjectPtr& other : document.objects()) {
        for (const model::PropertyPath& propertyPath :
             model::propertyPathsOfType(*other, model::ValueType::Reference)) {
            if (propertyPath.property().role == model::ObjectRole::Emitter &&
                other->value(propertyPath) == model::Value(object.id))
                return true;
        }
        const auto watched = sim::simulatesPose(*other)
                                 ? sim::behaviourOf(*other).watchedObjects(document, *other)
                                 : std::vector<model::ObjectId>();
        if (std::find(watched.begin(), watched.end(), object.id) != watched.end())
            return true;
    }
    return false;
}

void addTriggerDiagnostics(const model::Document& document, const model::Object& object,
                           model::Diagnostics& diagnostics) {
    const auto& emitter = object.stored<Emitter>();
    if (emitter.marker.empty()) {
        if (!isReferencedAsEmitter(document, object))
            diagnostics.push_back({"trigger_only",
                                   "nothing triggers this emitter; choose a marker, or "
                                   "use it as a sub-emitter or in an emitter trigger"});
    } else if (emitter.bursts.empty()) {
        diagnostics.push_back(
            {"bursts", "a marker only plays bursts, and this emitter has none; add a burst"});
    }
}

class EmitterAuthoring : public authoring::Authoring, public authoring::EmitterSetup {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        return emitterWireframe(context.document, context.object.settingsAt<Emitter>(context.time));
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& emitter = object.stored<Emitter>();
        const std::optional<sim::PointSourceType> form = emitter.pointSourceType();
        model::Diagnostics all =
            form ? authoring::diagnosePointSource(emitter, *form) : model::Diagnostics{};
        if (emitter.triggerOnly)
            addTriggerDiagnostics(document, object, all);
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
};

} // namespace

void registerParticlesAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<EmitterAuthoring>(emitterKind());
}

} // namespace ember::particles
