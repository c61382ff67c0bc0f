#include "authoring/dependency_subset.h"

#include "model/named_objects.h"
#include "sim/behaviour.h"
#include "sim/capabilities.h"

namespace ember::authoring {

model::Document dependencySubset(const model::Document& document, const model::ObjectIds& ids) {
    std::set<model::ObjectId> needed;
    for (model::ObjectIds pending = ids; !pending.empty();) {
        for (const model::ObjectId& id :
             model::withDependencies(document, std::exchange(pending, {}))) {
            if (!needed.insert(id).second)
                continue;
            const model::Object& object = document.at(id);
            std::ranges::move(sim::behaviourOf(object).watchedObjects(document, object),
                              std::back_inserter(pending));
            for (const model::ObjectPtr& provider : document.objects()) {
                if (sim::actsOn(document, *provider, object))
                    pending.push_back(provider->id);
            }
        }
    }

    model::ObjectIds others;
    for (const model::ObjectPtr& object : document.objects()) {
        if (!needed.contains(object->id))
            others.push_back(object->id);
    }
    model::Document subset = document;
    model::removeObjects(subset, others);
    return subset;
}

} // namespace ember::authoring
