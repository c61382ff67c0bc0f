#include "sim/island_dependencies.h"

#include "sim/capabilities.h"

#include <algorithm>
#include <set>

namespace ember::sim {
namespace {

using ObjectAdjacency = std::map<model::ObjectId, std::set<model::ObjectId>>;

bool scopeIncludes(DependencyScope scope, const model::Property& property) {
    const bool affectsPose =
        property.part == model::ObjectPart::Transform || property.key == "parent";
    return property.affects != model::Affects::Appearance &&
           (scope == DependencyScope::Everything || affectsPose);
}

void addIslandInput(const model::Document& document, const model::ObjectId& id,
                    DependencyScope scope, IslandPlan& plan) {
    const auto known = plan.inputs.find(id);
    if (known != plan.inputs.end() && known->second >= scope)
        return;
    plan.inputs[id] = scope;

    const model::Object& object = document.at(id);
    for (const model::PropertyPath& propertyPath :
         model::propertyPathsOfType(object, model::ValueType::Reference)) {
        const model::ObjectId target = object.value(propertyPath).as<std::string>();
        if (!target.empty() && scopeIncludes(scope, propertyPath.root()))
            addIslandInput(document, target,
                           propertyPath.path() == "parent" && !document.isAnchoredTo2d(object)
                               ? DependencyScope::Pose
                               : DependencyScope::Everything,
                           plan);
    }
    if (!document.isAnchoredTo2d(object))
        return;
    for (const model::ObjectId& camera : document.settings().cameras()) {
        addIslandInput(document, camera, DependencyScope::Pose, plan);
        for (const char* key : {"projection", "lens_unit", "fov", "focal_length", "height"})
            plan.extraDependencies.emplace(camera, key);
        plan.extraDependencies.insert({{model::sceneId, "camera"}, {model::sceneId, "cuts"}});
    }
}

/// Links every stepped object with the stepped objects that its settings name, or that name it.
ObjectAdjacency linkSteppedObjects(const model::Document& document) {
    ObjectAdjacency links;
    for (const model::ObjectPtr& object : document.objects()) {
        if (behaviourOf(*object).createState())
            links[object->id];
    }
    for (auto& [id, linked] : links) {
        const model::Object& object = document.at(id);
        model::ObjectIds named = behaviourOf(object).watchedObjects(document, object);
        for (const model::PropertyPath& propertyPath :
             model::propertyPathsOfType(object, model::ValueType::Reference)) {
            if (propertyPath.root().part == model::ObjectPart::Settings)
                named.push_back(object.value(propertyPath).as<std::string>());
        }
        for (const model::ObjectId& name : named) {
            if (const auto other = links.find(name); other != links.end()) {
                linked.insert(name);
                other->second.insert(id);
            }
        }
    }
    return links;
}

/// Also links the objects that one mutual force acts on.
void linkMutuallyAttracted(const model::Document& document, ObjectAdjacency& links) {
    for (const model::ObjectPtr& force : document.objects()) {
        if (!provides(*force, InfluenceType::MutualForce))
            continue;
        const model::ObjectId* first = nullptr;
        for (auto& [id, linked] : links) {
            if (!actsOn(document, *force, document.at(id), InfluenceType::MutualForce))
                continue;
            first = first ? first : &id;
            linked.insert(*first);
            links.at(*first).insert(id);
        }
    }
}

/// Removes the first connected component from `links`, and returns it.
model::ObjectIds extractIsland(ObjectAdjacency& links) {
    model::ObjectIds members;
    model::ObjectIds pending{links.begin()->first};
    while (!pending.empty()) {
        const auto node = links.extract(pending.back());
        pending.pop_back();
        if (node) {
            members.push_back(node.key());
            pending.insert(pending.end(), node.mapped().begin(), node.mapped().end());
        }
    }
    std::sort(members.begin(), members.end());
    return members;
}

Ticks firstInvalidatedTime(const model::Document& before, const model::Document& after,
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

/// All of the source's appearance matters to the reader, as does whatever shapes it.
void addSurfaceSource(const model::Document& document, const model::Object& source,
                      const std::vector<model::ObjectPtr>& providers, IslandPlan& plan) {
    model::ObjectIds shaping{source.id};
    for (const model::PropertyPath& propertyPath :
         model::propertyPathsOfType(source, model::ValueType::Reference)) {
        const model::ObjectId target = source.value(propertyPath).as<std::string>();
        if (!target.empty() && propertyPath.root().part == model::ObjectPart::Settings)
            shaping.push_back(target);
    }
    for (const model::ObjectId& id : shaping) {
        addIslandInput(document, id, DependencyScope::Everything, plan);
        for (const model::Property& property : document.at(id).kind().properties) {
            if (property.part == model::ObjectPart::Settings)
                plan.extraDependencies.emplace(id, property.key);
        }
    }
    for (const model::ObjectPtr& provider : providers) {
        if (actsOn(document, *provider, source))
            addIslandInput(document, provider->id, DependencyScope::Everything, plan);
    }
}

void addIslandMember(const model::Document& document, std::size_t index,
                     const std::vector<model::ObjectPtr>& providers, IslandPlan& plan) {
    const model::Object& member = document.at(plan.members[index]);
    const Behaviour& behaviour = behaviourOf(member);
    addIslandInput(document, member.id, DependencyScope::Everything, plan);
    for (const model::ObjectId& watched : behaviour.watchedObjects(document, member))
        addIslandInput(document, watched, DependencyScope::Everything, plan);
    for (auto& property : behaviour.extraDependencies(document, member))
        plan.extraDependencies.insert(std::move(property));
    plan.firstStep = std::min(plan.firstStep,
                              document.stepRate().indexAt(-behaviour.prewarmTime(member) - 1) + 1);

    if (simulatesPose(member))
        plan.simulatedObjects.push_back(index);
    const auto* reader = capabilityOf<SurfaceReader>(member);
    for (const model::ObjectId& source :
         reader ? reader->surfaceSourcesOf(document, member) : model::ObjectIds()) {
        addSurfaceSource(document, document.at(source), providers, plan);
        if (const std::optional<std::size_t> other = plan.indexOf(source))
            plan.surfaceLinks.emplace_back(index, *other);
    }

    for (const model::ObjectPtr& provider : providers) {
        if (actsOn(document, *provider, member)) {
            plan.providers[provider->id].insert(index);
            addIslandInput(document, provider->id, DependencyScope::Everything, plan);
        }
    }
}

void addMoverLinks(const model::Document& document, IslandPlan& plan) {
    for (std::size_t i = 0; i < plan.members.size(); ++i) {
        const model::Object& member = document.at(plan.members[i]);
        const auto* listener = capabilityOf<MovingBodyReceiver>(member);
        for (std::size_t other = 0; listener && other < plan.members.size(); ++other) {
            const model::Object& mover = document.at(plan.members[other]);
            if (listener->isDisturbedBy(member, mover) && document.mayAffect(mover, member))
                plan.moverLinks.emplace_back(i, other);
        }
    }
}

/// Also links each object with the simulated objects that can move anything that it reads.
void linkSimulatedObjects(const model::Document& document,
                          const std::vector<model::ObjectPtr>& providers, ObjectAdjacency& links) {
    const auto isSimulated = [&](const auto& entry) {
        return simulatesPose(document.at(entry.first));
    };
    if (std::none_of(links.begin(), links.end(), isSimulated))
        return;
    for (auto& [id, linked] : links) {
        IslandPlan singlePlan;
        singlePlan.members = {id};
        addIslandMember(document, 0, providers, singlePlan);
        for (const auto& input : singlePlan.inputs) {
            if (isSimulated(input)) {
                linked.insert(input.first);
                links.at(input.first).insert(id);
            }
        }
    }
}

} // namespace

std::optional<std::size_t> IslandPlan::indexOf(const model::ObjectId& id) const {
    const auto found = std::find(members.begin(), members.end(), id);
    return found == members.end() ? std::nullopt : std::optional(found - members.begin());
}

std::vector<IslandPlan> planIslands(const model::Document& document) {
    std::vector<model::ObjectPtr> providers;
    std::copy_if(document.objects().begin(), document.objects().end(),
                 std::back_inserter(providers),
                 [](const model::ObjectPtr& object) { return providesAnything(*object); });

    ObjectAdjacency links = linkSteppedObjects(document);
    linkMutuallyAttracted(document, links);
    linkSimulatedObjects(document, providers, links);
    std::vector<IslandPlan> plans;
    while (!links.empty()) {
        IslandPlan plan;
        plan.members = extractIsland(links);
        for (std::size_t i = 0; i < plan.members.size(); ++i)
            addIslandMember(document, i, providers, plan);
        addIslandInput(document, model::sceneId, DependencyScope::Everything, plan);
        addMoverLinks(document, plan);
        if (const std::optional<Loop>& loop = document.loop()) {
            // Accumulators restart at each multiple of the loop period.
            const Ticks length = loop->period.length();
            plan.firstStep = document.stepRate().indexAt(
                                 floorDivide(loop->emissionInterval.begin, length) * length) +
                             1;
        }
        plans.push_back(std::move(plan));
    }
    return plans;
}

Ticks firstInvalidatedTime(const IslandPlan& plan, const model::Document& before,
                           const model::Document& after) {
    if (before.loop() || after.loop())
        return distantPast;
    Ticks first = distantFuture;
    for (const auto& input : plan.inputs) {
        const auto isRead = [&](const model::Property& property) {
            return scopeIncludes(input.second, property) ||
                   plan.extraDependencies.contains({input.first, property.key});
        };
        first = std::min(first, firstInvalidatedTime(before, after, input.first, isRead));
    }
    for (const model::ObjectId& id : first > 0 ? plan.members : model::ObjectIds()) {
        if (const auto* player = capabilityOf<SourcePlayer>(after.at(id)))
            first = std::min(first, player->firstSourceChange(before.at(id), after.at(id)));
    }
    return first == distantFuture ? distantFuture : first - poseLookAhead;
}

} // namespace ember::sim
