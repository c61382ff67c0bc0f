#include "sim/dependencies.h"

#include "sim/behaviour.h"

#include <algorithm>
#include <set>

namespace ember {
namespace {

using Links = std::map<ObjectId, std::set<ObjectId>>;

bool reads(Reading reading, const Property& property) {
    const bool placesIt = property.part == Part::Transform || property.key == "parent";
    return property.affects != Affects::Look && (reading == Reading::Everything || placesIt);
}

void addInput(const Document& document, const ObjectId& id, Reading reading, IslandPlan& plan) {
    const auto known = plan.inputs.find(id);
    if (known != plan.inputs.end() && known->second >= reading)
        return;
    plan.inputs[id] = reading;

    const Object& object = document.at(id);
    for (const Slot& slot : slotsOfType(object, ValueType::Reference)) {
        const ObjectId target = object.value(slot).as<std::string>();
        if (!target.empty() && reads(reading, slot.root()))
            addInput(document, target,
                     slot.path() == "parent" ? Reading::Pose : Reading::Everything, plan);
    }
}

/// Every stepped object, with the stepped objects that its settings name or that name it.
Links linksAmongStepped(const Document& document) {
    Links links;
    for (const ObjectPtr& object : document.objects()) {
        if (behaviourOf(*object).start())
            links[object->id];
    }
    for (auto& [id, linked] : links) {
        for (const Slot& slot : slotsOfType(document.at(id), ValueType::Reference)) {
            const auto other = links.find(document.at(id).value(slot).as<std::string>());
            if (other != links.end() && slot.root().part == Part::Settings) {
                linked.insert(other->first);
                other->second.insert(id);
            }
        }
    }
    return links;
}

/// Removes the first connected group from `links`.
ObjectIds takeIsland(Links& links) {
    ObjectIds members;
    ObjectIds waiting{links.begin()->first};
    while (!waiting.empty()) {
        const auto node = links.extract(waiting.back());
        waiting.pop_back();
        if (node) {
            members.push_back(node.key());
            waiting.insert(waiting.end(), node.mapped().begin(), node.mapped().end());
        }
    }
    std::sort(members.begin(), members.end());
    return members;
}

Ticks firstTrackChange(const Object& a, const Object& b, Reading reading) {
    Ticks first = never;
    for (const auto& [path, channel] : a.channels()) {
        const Track* other = b.track(path);
        if (reads(reading, channel.slot.root()) && channel.slot.property().affects != Affects::Look)
            first = std::min(first, other ? firstDifference(*channel.track, *other) : always);
    }
    return first;
}

Ticks firstChange(const Object& before, const Object& after, Reading reading) {
    if (&before == &after)
        return never;
    if (&before.kind() != &after.kind())
        return always;

    for (const Property& property : after.kind().properties) {
        const Slot slot(property);
        if (reads(reading, property) && before.value(slot) != after.value(slot))
            return always;
    }
    return std::min(firstTrackChange(before, after, reading),
                    firstTrackChange(after, before, reading));
}

} // namespace

std::vector<IslandPlan> planIslands(const Document& document) {
    std::map<Capability, ObjectIds> providers;
    for (const ObjectPtr& object : document.objects()) {
        for (const Capability capability : allCapabilities) {
            if (behaviourOf(*object).provides(*object, capability))
                providers[capability].push_back(object->id);
        }
    }

    std::vector<IslandPlan> plans;
    for (Links links = linksAmongStepped(document); !links.empty();) {
        IslandPlan plan;
        plan.members = takeIsland(links);

        std::set<ObjectId> felt;
        for (const ObjectId& id : plan.members) {
            const Object& member = document.at(id);
            addInput(document, id, Reading::Everything, plan);
            for (const auto& [capability, ids] : providers) {
                if (behaviourOf(member).feels(member, capability))
                    felt.insert(ids.begin(), ids.end());
            }
        }
        plan.providers.assign(felt.begin(), felt.end());
        for (const ObjectId& id : plan.providers)
            addInput(document, id, Reading::Everything, plan);
        addInput(document, sceneId, Reading::Everything, plan);
        plans.push_back(std::move(plan));
    }
    return plans;
}

Ticks firstChange(const IslandPlan& plan, const Document& before, const Document& after) {
    Ticks first = never;
    for (const auto& [id, reading] : plan.inputs)
        first = std::min(first, firstChange(before.at(id), after.at(id), reading));
    return first == never ? never : first - poseLookAhead;
}

} // namespace ember
