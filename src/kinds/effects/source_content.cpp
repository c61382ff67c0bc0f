#include "kinds/effects/source_content.h"

#include "model/exposed_parameters.h"
#include "model/named_objects.h"
#include "model/object_edits.h"
#include "sim/behaviour.h"
#include "sim/capabilities.h"
#include "sim/pose.h"

#include <algorithm>

namespace ember::effects {
namespace {

std::set<model::ObjectId> withFiredEmitters(const model::Document& document,
                                            const model::ObjectId& group) {
    model::ObjectIds pending;
    for (const model::ObjectPtr& object : model::withDescendants(document, {group}))
        pending.push_back(object->id);

    std::set<model::ObjectId> found;
    while (!pending.empty()) {
        const model::Object* object = document.findReferenced(pending.back());
        pending.pop_back();
        if (!object || !found.insert(object->id).second)
            continue;
        for (const model::PropertyPath& reference :
             model::propertyPathsOfType(*object, model::ValueType::Reference)) {
            if (reference.property().role == model::ObjectRole::Emitter &&
                reference.property().spawnDirection != model::SpawnDirection::FromTarget)
                pending.push_back(object->value(reference).as<std::string>());
        }
    }
    return found;
}

/// Removes all but `ids` and their dependencies, and whatever in the scene's settings needs others.
void keepOnly(model::ObjectIds ids, model::Document& document) {
    model::Object scene = document.scene();
    const std::string& parameters = model::parametersPropertyOf(scene.kind())->key;
    std::erase_if(scene.drivers, [&](const auto& driver) {
        return !model::isPathWithin(driver.first, parameters);
    });
    std::ranges::move(model::objectsReadByDrivers(document, scene), std::back_inserter(ids));

    std::vector<std::size_t> indices;
    for (const model::ObjectId& id : model::withDependencies(document, std::move(ids)))
        indices.push_back(document.indexOf(id));
    std::ranges::sort(indices);
    std::vector<model::ObjectPtr> objects;
    objects.reserve(indices.size());
    for (const std::size_t index : indices)
        objects.push_back(document.objects()[index]);
    document.setObjects(std::move(objects));

    scene.stored<model::SceneSettings>().camera.clear();
    document.replace(std::move(scene));
}

} // namespace

SourceContent extractGroup(const model::Document& library, const model::ObjectId& group) {
    SourceContent content{library, withFiredEmitters(library, group), {group}};
    keepOnly({content.shown.begin(), content.shown.end()}, content.document);

    for (const model::Object* object = &library.at(group); object;
         object = library.parentOf(*object)) {
        content.document.modify(
            object->id, [](model::Object& each) { model::setConstantVisibility(each, true); });
    }

    // A group's movement is part of the effect, but the place where it stands still is not.
    const model::Object& root = library.at(group);
    const model::PropertyPath position = *model::PropertyPath::find(root.kind(), "position");
    const bool moves = root.isKeyed(position) || model::findDriverOn(root, position) ||
                       !root.transform.followPath.empty();
    if (!moves)
        content.origin = geometry::transformPoint(sim::parentPose(library, root, 0).matrix,
                                                  root.transform.position);
    return content;
}

SourceContent extractScene(const model::Document& scene,
                           const std::set<const model::Kind*>& outerKinds) {
    SourceContent content{scene, {}, model::parameterOwnersOf(scene, model::sceneId)};
    model::ObjectIds wanted;
    for (const model::ObjectPtr& object : scene.objects()) {
        if (object->kind().is2d || scene.isAnchoredTo2d(*object) ||
            object->kind().hasRole(model::ObjectRole::Camera))
            continue;
        if (!object->hasTag(model::stageTag))
            content.shown.insert(object->id);
        else if (!sim::providesAnything(*object) || outerKinds.contains(&object->kind()))
            continue;
        wanted.push_back(object->id);
    }
    keepOnly(std::move(wanted), content.document);
    std::erase_if(content.parameterOwners,
                  [&](const model::ObjectId& id) { return !content.document.find(id); });
    return content;
}

} // namespace ember::effects
