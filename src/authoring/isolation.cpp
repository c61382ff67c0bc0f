#include "authoring/isolation.h"

#include "authoring/reparent.h"
#include "sim/capabilities.h"
#include "sim/island_dependencies.h"
#include "sim/pose.h"

namespace ember::authoring {

bool additionsAffectExisting(const model::Document& before, const model::Document& after) {
    // Plants and navigation meshes also receive influences, although they are in no island.
    for (const model::ObjectPtr& added : after.objects()) {
        if (before.find(added->id) || !sim::providesAnything(*added))
            continue;
        for (const model::ObjectPtr& old : before.objects()) {
            if (std::ranges::any_of(sim::allInfluenceTypes, [&](sim::InfluenceType influence) {
                    return sim::actsOn(after, *added, *old, influence);
                }))
                return true;
        }
    }
    const std::vector<sim::IslandPlan> plans = sim::planIslands(after);
    return std::ranges::any_of(sim::planIslands(before), [&](const sim::IslandPlan& plan) {
        return std::ranges::count(plans, plan) == 0;
    });
}

model::ObjectId isolateObjects(model::Document& document, const model::ObjectIds& ids,
                               const model::KindRegistry& kinds, const std::string& name) {
    const model::Object& first = document.at(ids.front());
    const bool isPlainGroup =
        first.kind().findTemplate(model::TemplateRole::Group) && !sim::poseCanMove(document, first);
    model::ObjectId group =
        isPlainGroup ? first.id : model::addObject(document, kinds, model::TemplateRole::Group);
    reparent(document, {ids.begin() + (isPlainGroup ? 1 : 0), ids.end()}, group, 0);
    document.modify(group, [&](model::Object& object) {
        object.identity.isolated = true;
        if (!isPlainGroup)
            object.identity.name = name;
    });
    return group;
}

} // namespace ember::authoring
