#include "kinds/effects/authoring/effects_authoring.h"

#include "authoring/quick_fixes.h"
#include "authoring/tools.h"
#include "core/text.h"
#include "kinds/effects/authoring/unlink.h"
#include "kinds/effects/effect_source.h"
#include "kinds/effects/source_content.h"
#include "model/exposed_parameters.h"
#include "model/named_objects.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::effects {
namespace {

/// Whether a driver of the source reads a parameter that the source does not declare.
bool readsParameter(const model::Document& source, const std::string& name) {
    const auto reads = [&](const model::Object& object) {
        return std::ranges::any_of(object.drivers, [&](const auto& driver) {
            return std::ranges::count(scripting::findStringLiterals(driver.second, "param"), name) >
                   0;
        });
    };
    return reads(source.scene()) ||
           std::ranges::any_of(source.objects(),
                               [&](const model::ObjectPtr& object) { return reads(*object); });
}

class EffectAuthoring : public authoring::Authoring,
                        public authoring::BarEditor,
                        public authoring::ParameterInheritor {
public:
    geometry::Polylines guide(const sim::EvalContext& /*context*/,
                              const sim::FrameObject& /*frameObject*/) const override {
        return {geometry::circlePolyline({0, 1, 0}, 0.5), {{0, 0, 0}, {0, 0.5, 0}}};
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& effect = object.stored<Effect>();
        if (effect.source.empty())
            return {{"source", "no source is chosen, so nothing plays"}};

        model::Diagnostics all;
        if (effect.triggerOnly && effect.marker.empty() &&
            !authoring::isReferencedAsEmitter(document, object))
            all.push_back({"trigger_only", "nothing triggers this effect; choose a marker, or use "
                                           "it as a sub-emitter or in an emitter trigger"});
        if (effect.compiledSource && !effect.parameters.empty())
            addParameterDiagnostics(document, object, all);
        return all;
    }

    std::vector<authoring::Operation> operations() const override {
        return {{"Unlink",
                 "Gives this instance its own copy of the source, which the other instances do not "
                 "share.",
                 [this](model::Document& document, const model::ObjectId& id,
                        const authoring::OperationContext& context) {
                     return unlinkEffect(registry(), document, id, *context.kinds);
                 },
                 "Effect"}};
    }

    void setStart(model::Object& object, Ticks start) const override {
        object.stored<Effect>().start = toSeconds(start);
    }

    bool hasDuration(const model::Object& object) const override {
        return object.stored<Effect>().duration > 0;
    }

    void trim(model::Object& object, Interval span) const override {
        setStart(object, span.begin);
        object.stored<Effect>().duration = span.end == distantFuture ? 0 : toSeconds(span.length());
    }

    model::Parameters inheritedParameters(const model::Document& document,
                                          const model::Object& object) const override {
        if (const model::DocumentPtr scene = model::findSourceScene(document, object))
            return model::exposedParametersOf(*scene, model::sceneId);
        const model::Object* group = model::findSourceRoot(document, object);
        return group ? model::exposedParametersOf(document, group->id) : model::Parameters();
    }

private:
    void addParameterDiagnostics(const model::Document& document, const model::Object& object,
                                 model::Diagnostics& all) const {
        const auto& effect = object.stored<Effect>();
        const model::Parameters inherited = inheritedParameters(document, object);
        std::vector<std::string> names;
        for (const model::Parameter& parameter : inherited)
            names.push_back(parameter.name);

        for (const model::Parameter& parameter : effect.parameters) {
            const auto declared =
                std::ranges::find(inherited, parameter.name, &model::Parameter::name);
            if (declared != inherited.end() && declared->type != parameter.type)
                all.push_back({"parameters", fmt::format("{} is of another type in the source",
                                                         inQuotes(parameter.name))});
            else if (declared == inherited.end() &&
                     !readsParameter(*effect.compiledSource->scene()->document(), parameter.name))
                all.push_back(
                    {"parameters",
                     fmt::format("the source has no parameter named {}{}", inQuotes(parameter.name),
                                 names.empty() ? "" : didYouMeanOrList(parameter.name, names))});
        }
    }
};

} // namespace

void registerEffectsAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<EffectAuthoring>(effectKind());
}

} // namespace ember::effects
