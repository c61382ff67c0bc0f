#include "io/pack/packability.h"

#include "algo/scripting/script_literals.h"
#include "core/text.h"
#include "model/named_objects.h"
#include "sim/capabilities.h"

#include <fmt/ranges.h>

namespace ember::io {
namespace {

std::optional<std::string> whyUnpackable(const model::Object& object,
                                         const model::KindRegistry& runtimeKinds) {
    if (object.id != model::sceneId && !runtimeKinds.find(object.kind().key))
        return "is " + withArticle(lowercase(labelFor(object.kind().key)));
    if (const auto* provider = sim::capabilityOf<sim::VolumeProvider>(object);
        provider && provider->drawsVolume(object))
        return "is rendered as a volume";
    for (const auto& [path, code] : object.drivers) {
        if (scripting::usesName(code, "audio"))
            return fmt::format("has a driver on {} that reads the sound", inQuotes(path));
    }
    return std::nullopt;
}

void addUnpackable(const model::Document& document, const model::KindRegistry& runtimeKinds,
                   const std::string& place, std::set<const model::Document*>& visited,
                   std::vector<std::string>& found) {
    if (!visited.insert(&document).second)
        return;
    if (const std::optional<std::string> reason = whyUnpackable(document.scene(), runtimeKinds))
        found.push_back(fmt::format("the scene{} {}", place, *reason));
    for (const model::ObjectPtr& object : document.objects()) {
        if (const std::optional<std::string> reason = whyUnpackable(*object, runtimeKinds))
            found.push_back(
                fmt::format("{}{} {}", inQuotes(object->displayName()), place, *reason));
        if (const model::DocumentPtr source = model::findSourceScene(document, *object))
            addUnpackable(*source, runtimeKinds,
                          " in " + inQuotes(split(model::sourceOf(*object), '/').back()), visited,
                          found);
    }
}

/// The objects, the source groups that they play, and all that those refer to or are acted on by.
std::set<model::ObjectId> withEverythingNeeded(const model::Document& document,
                                               const std::set<model::ObjectId>& chosen) {
    model::ObjectIds wanted = model::objectsReadByDrivers(document, document.scene());
    for (const model::ObjectId& camera : document.settings().cameras())
        wanted.push_back(camera);
    wanted.insert(wanted.end(), chosen.begin(), chosen.end());

    for (std::set<model::ObjectId> needed;;) {
        for (const model::ObjectId& id :
             model::withDependencies(document, std::exchange(wanted, {}))) {
            if (id == model::sceneId || !needed.insert(id).second)
                continue;
            const model::Object& object = document.at(id);

            if (const model::Object* root = model::findSourceRoot(document, object)) {
                for (const model::ObjectPtr& played : model::withDescendants(document, {root->id}))
                    wanted.push_back(played->id);
            }
            for (const model::ObjectId& watched :
                 sim::behaviourOf(object).watchedObjects(document, object))
                wanted.push_back(watched);
            for (const model::ObjectPtr& other : document.objects()) {
                if (sim::actsOn(document, *other, object))
                    wanted.push_back(other->id);
            }
        }
        if (wanted.empty())
            return needed;
    }
}

bool isAlwaysHidden(const model::Object& object) {
    return !object.identity.visible && !object.track("visible") &&
           !object.drivers.contains("visible");
}

/// A hidden flow that nothing visible depends on, such as a fluid that has been baked, changes no
/// frame.
model::Document withoutUnusedFlows(const model::Document& document) {
    model::ObjectIds unused;
    model::ObjectIds others;
    for (const model::ObjectPtr& object : document.objects()) {
        const auto* flow = sim::capabilityOf<sim::FlowProvider>(*object);
        const bool isIdle =
            flow && isAlwaysHidden(*object) &&
            std::ranges::all_of(flow->carriedObjects(*object), [&](const model::ObjectId& id) {
                return id.empty() || isAlwaysHidden(document.at(id));
            });
        (isIdle ? unused : others).push_back(object->id);
    }
    if (unused.empty())
        return document;
    for (const model::ObjectId& needed : model::withDependencies(document, others))
        std::erase(unused, needed);

    model::Document remaining = document;
    model::removeObjects(remaining, unused);
    return remaining;
}

} // namespace

model::Document selectForPack(const model::Document& document, const model::ObjectIds& ids) {
    if (ids.empty())
        return withoutUnusedFlows(document);
    std::set<model::ObjectId> chosen;
    for (const model::ObjectPtr& object : model::withDescendants(document, ids))
        chosen.insert(object->id);
    const std::set<model::ObjectId> needed = withEverythingNeeded(document, chosen);

    // A chosen object needs its ancestors to move with the game's transform.
    const auto isAboveChosen = [&](const model::ObjectId& id) {
        return std::ranges::any_of(
            ids, [&](const model::ObjectId& each) { return document.isInSubtree(each, id); });
    };
    std::vector<model::ObjectPtr> objects;
    for (const model::ObjectPtr& object : document.objects()) {
        if (!needed.contains(object->id))
            continue;
        auto copy = std::make_shared<model::Object>(*object);
        const bool isUntaggedProvider =
            sim::providesAnything(*object) && !object->hasTag(model::stageTag);
        if (isUntaggedProvider && !chosen.contains(object->id) && !isAboveChosen(object->id))
            copy->identity.tags.push_back(model::stageTag);
        objects.push_back(std::move(copy));
    }
    model::Document selected = document;
    selected.setObjects(std::move(objects));
    return selected;
}

std::vector<std::string> findUnpackable(const model::Document& document,
                                        const model::KindRegistry& runtimeKinds) {
    std::set<const model::Document*> visited;
    std::vector<std::string> found;
    addUnpackable(document, runtimeKinds, "", visited, found);
    return found;
}

std::vector<std::string> findPackLosses(const model::Document& document) {
    const model::SceneSettings& settings = document.settings();
    std::vector<std::string> lost;
    if (!settings.audio.empty())
        lost.emplace_back("sound");
    if (!settings.environment.source.empty())
        lost.emplace_back("environment");
    if (settings.environment.fogDensity > 0)
        lost.emplace_back("fog");
    if (!settings.grade.isNeutral())
        lost.emplace_back("colour grade");
    if (lost.empty())
        return {};
    return {fmt::format("a pack leaves these to the game: the scene's {}", fmt::join(lost, ", "))};
}

} // namespace ember::io
