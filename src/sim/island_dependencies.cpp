#include "sim/island_dependencies.h"

#include "sim/capabilities.h"

#include <algorithm>
#include <set>

namespace ember::sim {
namespace {

using ObjectAdjacency = std::map<model::ObjectId, std::set<model::ObjectId>>;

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

/// The source's appearance matters to the reader, as does whatever shapes it.
void addSurfaceSource(const model::Document& document, const SurfaceReader& reader,
                      const model::Object& source, ProviderGroups& providers, IslandPlan& plan) {
    model::ObjectIds shaping{source.id};
    for (const model::PropertyPath& propertyPath :
         model::propertyPathsOfType(source, model::ValueType::Reference)) {
        const model::ObjectId target = source.value(propertyPath).as<std::string>();
        if (!target.empty() && propertyPath.root().part == model::ObjectPart::Settings)
            shaping.push_back(target);
    }
    for (const model::ObjectId& id : shaping) {
        plan.inputs.add(document, id, DependencyScope::Everything);
        for (const model::Property& property : document.at(id).kind().properties) {
            if (property.part == model::ObjectPart::Settings &&
                reader.readsAppearance(document.at(id), property))
                plan.inputs.extraDependencies.emplace(id, property.key);
        }
    }
    for (const model::ObjectId& provider : providers.of(source)->ids())
        plan.inputs.add(document, provider, DependencyScope::Everything);
}

void addIslandMember(const model::Document& document, std::size_t index, ProviderGroups& providers,
                     IslandPlan& plan) {
    const model::Object& member = document.at(plan.members[index]);
    const Behaviour& behaviour = behaviourOf(member);
    plan.inputs.add(document, member.id, DependencyScope::Everything);
    for (const model::ObjectId& watched : behaviour.watchedObjects(document, member))
        plan.inputs.add(document, watched, DependencyScope::Everything);
    for (auto& property : behaviour.extraDependencies(document, member))
        plan.inputs.extraDependencies.insert(std::move(property));
    plan.firstStep = std::min(plan.firstStep,
                              document.stepRate().indexAt(-behaviour.prewarmTime(member) - 1) + 1);

    if (simulatesPose(member))
        plan.simulatedObjects.push_back(index);
    const auto* reader = capabilityOf<SurfaceReader>(member);
    for (const model::ObjectId& source :
         reader ? reader->surfaceSourcesOf(document, member) : model::ObjectIds()) {
        addSurfaceSource(document, *reader, document.at(source), providers, plan);
        if (const std::optional<std::size_t> other = plan.indexOf(source))
            plan.surfaceLinks.emplace_back(index, *other);
    }

    const auto* flow = capabilityOf<FlowProvider>(member);
    for (const model::ObjectId& carried :
         flow ? flow->carriedObjects(member) : model::ObjectIds()) {
        if (const std::optional<std::size_t> other = plan.indexOf(carried))
            plan.flowLinks.emplace_back(index, *other);
    }
    plan.providers.push_back(providers.of(member));
}

/// An extra dependency counts only for an object among the plan's own inputs.
void addProvidersWithExtraDependencies(IslandPlan& plan) {
    for (const auto& [id, key] : plan.inputs.extraDependencies) {
        for (const ProviderGroupPtr& group : plan.providers) {
            if (const auto input = group->inputs().objects.find(id);
                input != group->inputs().objects.end())
                plan.inputs.objects.insert(*input);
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
void linkSimulatedObjects(const model::Document& document, ProviderGroups& providers,
                          ObjectAdjacency& links) {
    if (std::ranges::none_of(
            links, [&](const auto& link) { return simulatesPose(document.at(link.first)); }))
        return;
    for (auto& [id, linked] : links) {
        IslandPlan singlePlan;
        singlePlan.members = {id};
        addIslandMember(document, 0, providers, singlePlan);
        for (const model::ObjectId& input : singlePlan.allInputs()) {
            if (simulatesPose(document.at(input))) {
                linked.insert(input);
                links.at(input).insert(id);
            }
        }
    }
}

} // namespace

std::optional<std::size_t> IslandPlan::indexOf(const model::ObjectId& id) const {
    const auto found = std::find(members.begin(), members.end(), id);
    return found == members.end() ? std::nullopt : std::optional(found - members.begin());
}

std::set<model::ObjectId> IslandPlan::allInputs() const {
    std::set<model::ObjectId> all;
    std::set<const IslandInputs*> parts{&inputs};
    for (const ProviderGroupPtr& group : providers)
        parts.insert(&group->inputs());
    for (const IslandInputs* part : parts) {
        for (const auto& [id, scope] : part->objects)
            all.insert(id);
    }
    return all;
}

std::vector<IslandPlan> planIslands(const model::Document& document) {
    ProviderGroups providers(document);

    ObjectAdjacency links = linkSteppedObjects(document);
    linkMutuallyAttracted(document, links);
    linkSimulatedObjects(document, providers, links);
    std::vector<IslandPlan> plans;
    while (!links.empty()) {
        IslandPlan plan;
        plan.members = extractIsland(links);
        for (std::size_t i = 0; i < plan.members.size(); ++i)
            addIslandMember(document, i, providers, plan);
        plan.inputs.add(document, model::sceneId, DependencyScope::Everything);
        addProvidersWithExtraDependencies(plan);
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

Ticks EditInvalidation::firstInvalidatedTime(const IslandPlan& plan) {
    if (before_.loop() || after_.loop())
        return distantPast;

    Ticks first = plan.inputs.firstChange(before_, after_);
    for (const ProviderGroupPtr& group : plan.providers) {
        const auto [change, isNew] = groupChanges_.try_emplace(group.get());
        if (isNew)
            change->second = group->inputs().firstChange(before_, after_);
        first = std::min(first, change->second);
    }
    for (const model::ObjectId& id : first > 0 ? plan.members : model::ObjectIds()) {
        if (const auto* player = capabilityOf<SourcePlayer>(after_.at(id)))
            first = std::min(first, player->firstSourceChange(before_.at(id), after_.at(id)));
    }
    return first == distantFuture ? distantFuture : first - poseLookAhead;
}

} // namespace ember::sim
