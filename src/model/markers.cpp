#include "model/markers.h"

#include "core/text.h"
#include "model/parameters.h"

#include <algorithm>

namespace ember::model {
namespace {

const Object* findTriggerOwner(const Document& document, const Object& object,
                               const std::string& name) {
    for (const Object* owner : enclosingObjectsOf(document, object)) {
        if (const Parameter* parameter = findParameter(*owner, name);
            parameter && parameter->type == Parameter::Type::Trigger)
            return owner;
    }
    return nullptr;
}

} // namespace

std::vector<Ticks> markerTimesFor(const Document& document, const Object& object,
                                  const std::string& pattern) {
    if (pattern.empty())
        return {};

    std::vector<Ticks> times;
    if (const Object* owner = findTriggerOwner(document, object, pattern))
        times = firingTimesOf(*owner, *findParameter(*owner, pattern));
    for (const Marker& marker : document.settings().markers) {
        if (matchesWildcard(marker.name, pattern))
            times.push_back(toTicks(marker.time));
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

std::vector<std::pair<ObjectId, std::string>>
markerDependenciesOf(const Document& document, const Object& object, const std::string& pattern) {
    if (pattern.empty())
        return {};
    std::vector<std::pair<ObjectId, std::string>> dependencies{{sceneId, "markers"}};
    if (const Object* owner = findTriggerOwner(document, object, pattern))
        dependencies.emplace_back(owner->id, parametersPropertyOf(owner->kind())->key);
    return dependencies;
}

std::vector<const Object*> enclosingObjectsOf(const Document& document, const Object& object) {
    std::vector<const Object*> enclosing;
    for (const Object* ancestor = document.parentOf(object); ancestor;
         ancestor = document.parentOf(*ancestor))
        enclosing.push_back(ancestor);
    if (object.id != sceneId)
        enclosing.push_back(&document.scene());
    return enclosing;
}

} // namespace ember::model
