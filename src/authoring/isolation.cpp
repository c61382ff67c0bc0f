#include "authoring/isolation.h"

#include "authoring/reparent.h"
#include "sim/capabilities.h"
#include "sim/dependencies.h"
#include "sim/pose.h"

namespace ember {

bool disturbs(const Document& before, const Document& after) {
    // Plants and navigation meshes also receive influences, although they are in no island.
    for (const ObjectPtr& added : after.objects()) {
        if (before.find(added->id) || !providesAnything(*added))
            continue;
        for (const ObjectPtr& old : before.objects()) {
            if (std::ranges::any_of(allInfluences, [&](Influence influence) {
                    return actsOn(after, *added, *old, influence);
                }))
                return true;
        }
    }
    const std::vector<IslandPlan> plans = planIslands(after);
    return std::ranges::any_of(planIslands(before), [&](const IslandPlan& plan) {
        return std::ranges::count(plans, plan) == 0;
    });
}

ObjectId isolate(Document& document, const ObjectIds& ids, const Registry& kinds,
                 const std::string& name) {
    const Object& first = document.at(ids.front());
    const bool isPlainGroup = first.kind().starterFor(Need::Group) && !moves(document, first);
    ObjectId group = isPlainGroup ? first.id : addObject(document, kinds, Need::Group);
    reparent(document, {ids.begin() + (isPlainGroup ? 1 : 0), ids.end()}, group, 0);
    document.modify(group, [&](Object& object) {
        object.identity.isolated = true;
        if (!isPlainGroup)
            object.identity.name = name;
    });
    return group;
}

} // namespace ember
