#include "kinds/flocks/authoring/flocks_authoring.h"

#include "kinds/flocks/agent_activity.h"
#include "kinds/flocks/authoring/flock_quick_fixes.h"
#include "kinds/flocks/authoring/perching_setup.h"

#include <fmt/format.h>

namespace ember::flocks {
namespace {

class FlockAuthoring : public authoring::Authoring {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        return geometry::wireBox(context.object.settingsAt<Flock>(context.time).spawnExtent);
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        return flockDiagnostics(document, object);
    }

    std::vector<authoring::QuickFix> quickFixes(const model::Document& document,
                                                const model::Object& object) const override {
        return flockQuickFixes(registry(), document, object);
    }

    bool isValidReferenceTarget(const model::Document& /*document*/, const model::Object& object,
                                const model::PropertyPath& reference,
                                const model::Object& other) const override {
        const std::vector<SteeringBehaviour>& stack = object.stored<Flock>().behaviours;
        for (std::size_t i = 0; i < stack.size(); ++i) {
            if (reference.path() == fmt::format("behaviours.{}.target", i))
                return isValidBehaviourTarget(stack[i], other);
        }
        return true;
    }

    std::vector<std::string> declaredNames(const model::Document& document,
                                           const model::Object& object,
                                           model::NameCategory category) const override {
        if (category == model::NameCategory::Clip)
            return agentClipNames;
        const model::Object* machine = document.findReferenced(object.stored<Flock>().machine);
        return machine && category == model::NameCategory::State
                   ? registry().of(*machine).declaredNames(document, *machine, category)
                   : Authoring::declaredNames(document, object, category);
    }

    std::vector<authoring::Operation> operations() const override {
        return {{"Add trails", "Add an emitter that draws a ribbon behind each agent.",
                 std::bind_front(addTrailsTo, std::cref(registry())), "Rendering"},
                {"Perch and startle",
                 "Add a state machine in which the agents perch on the nearest surface, take off "
                 "when anything tagged \"threat\" comes near, and return.",
                 addPerchingMachine, "Behaviours"}};
    }
};

} // namespace

void registerFlocksAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<FlockAuthoring>(flockKind());
}

} // namespace ember::flocks
