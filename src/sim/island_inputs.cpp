#include "sim/island_inputs.h"

#include "model/object_edits.h"

namespace ember::sim {
namespace {

bool scopeIncludes(DependencyScope scope, const model::Property& property) {
    const bool affectsPose =
        property.part == model::ObjectPart::Transform || property.key == "parent";
    return property.affects != model::Affects::Appearance &&
           (scope == DependencyScope::Everything || affectsPose);
}

Ticks firstChangeOf(const model::Document& before, const model::Document& after,
                    const model::ObjectId& id, const model::PropertyFilter& isRead) {
    const model::Object& oldObject = before.at(id);
    const model::Object& newObject = after.at(id);
    if (&oldObject.kind() != &newObject.kind())
        return distantPast;

    const auto contents = [](const model::Document& document, const model::AssetKey& key) {
        const auto found = document.assets().find(key);
        return found == document.assets().end() ? model::Asset{} : found->second;
    };
    if (&before.assets() != &after.assets()) {
        for (const auto& [propertyPath, key] : model::requiredAssetsOf(newObject)) {
            if (isRead(propertyPath.root()) && contents(before, key) != contents(after, key))
                return distantPast;
        }
    }
    return model::firstDifference(oldObject, newObject, isRead);
}

} // namespace

void IslandInputs::add(const model::Document& document, const model::ObjectId& id,
                       DependencyScope scope) {
    const auto known = objects.find(id);
    if (known != objects.end() && known->second >= scope)
        return;
    objects[id] = scope;

    const model::Object& object = document.at(id);
    for (const model::PropertyPath& propertyPath :
         model::propertyPathsOfType(object, model::ValueType::Reference)) {
        const model::ObjectId target = object.value(propertyPath).as<std::string>();
        if (!target.empty() && scopeIncludes(scope, propertyPath.root()))
            add(document, target,
                propertyPath.path() == "parent" && !document.isAnchoredTo2d(object)
                    ? DependencyScope::Pose
                    : DependencyScope::Everything);
    }
    if (!document.isAnchoredTo2d(object))
        return;
    for (const model::ObjectId& camera : document.settings().cameras()) {
        add(document, camera, DependencyScope::Pose);
        for (const char* key : {"projection", "lens_unit", "fov", "focal_length", "height"})
            extraDependencies.emplace(camera, key);
        extraDependencies.insert({{model::sceneId, "camera"}, {model::sceneId, "cuts"}});
    }
}

Ticks IslandInputs::firstChange(const model::Document& before, const model::Document& after) const {
    Ticks first = distantFuture;
    for (const auto& input : objects) {
        const auto isRead = [&](const model::Property& property) {
            return scopeIncludes(input.second, property) ||
                   extraDependencies.contains({input.first, property.key});
        };
        first = std::min(first, firstChangeOf(before, after, input.first, isRead));
    }
    return first;
}

} // namespace ember::sim
