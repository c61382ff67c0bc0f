#include "sim/dependencies.h"

#include "sim/capabilities.h"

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
                     slot.path() == "parent" && !document.isLifted(object) ? Reading::Pose
                                                                           : Reading::Everything,
                     plan);
    }
    if (const ObjectId& camera = document.settings().camera;
        document.isLifted(object) && !camera.empty()) {
        addInput(document, camera, Reading::Pose, plan);
        plan.borrowed.insert({{camera, "projection"}, {camera, "fov"}, {camera, "height"}});
    }
}

/// Links every stepped object with the stepped objects that its settings name, or that name it.
Links linksAmongStepped(const Document& document) {
    Links links;
    for (const ObjectPtr& object : document.objects()) {
        if (behaviourOf(*object).start())
            links[object->id];
    }
    for (auto& [id, linked] : links) {
        const Object& object = document.at(id);
        ObjectIds named = behaviourOf(object).watches(document, object);
        for (const Slot& slot : slotsOfType(object, ValueType::Reference)) {
            if (slot.root().part == Part::Settings)
                named.push_back(object.value(slot).as<std::string>());
        }
        for (const ObjectId& name : named) {
            if (const auto other = links.find(name); other != links.end()) {
                linked.insert(name);
                other->second.insert(id);
            }
        }
    }
    return links;
}

/// Also links the objects that one mutual force acts on.
void linkMutuallyAttracted(const Document& document, Links& links) {
    for (const ObjectPtr& force : document.objects()) {
        if (!provides(*force, Influence::MutualForce))
            continue;
        const ObjectId* first = nullptr;
        for (auto& [id, linked] : links) {
            if (!actsOn(document, *force, document.at(id), Influence::MutualForce))
                continue;
            first = first ? first : &id;
            linked.insert(*first);
            links.at(*first).insert(id);
        }
    }
}

/// Removes the first connected component from `links`, and returns it.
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

using Reads = std::function<bool(const Property& property)>;

Ticks firstTrackChange(const Object& a, const Object& b, const Reads& isRead) {
    Ticks first = never;
    for (const auto& [path, channel] : a.channels()) {
        const Track* other = b.track(path);
        if (isRead(channel.slot.root()))
            first = std::min(first, other ? firstDifference(*channel.track, *other) : always);
    }
    return first;
}

Ticks firstChange(const Document& before, const Document& after, const ObjectId& id,
                  const Reads& isRead) {
    const Object& was = before.at(id);
    const Object& now = after.at(id);
    if (&was.kind() != &now.kind())
        return always;

    const auto contents = [](const Document& document, const AssetKey& key) {
        const auto found = document.assets().find(key);
        return found == document.assets().end() ? Asset{} : found->second;
    };
    if (&before.assets() != &after.assets()) {
        for (const auto& [slot, key] : assetsOf(now)) {
            if (isRead(slot.root()) && contents(before, key) != contents(after, key))
                return always;
        }
    }
    if (&was == &now)
        return never;

    for (const Property& property : now.kind().properties) {
        const Slot slot(property);
        if (isRead(property) && was.value(slot) != now.value(slot))
            return always;
    }
    return std::min(firstTrackChange(was, now, isRead), firstTrackChange(now, was, isRead));
}

void addMember(const Document& document, std::size_t index, const std::vector<ObjectPtr>& providers,
               IslandPlan& plan) {
    const Object& member = document.at(plan.members[index]);
    const Behaviour& behaviour = behaviourOf(member);
    addInput(document, member.id, Reading::Everything, plan);
    for (const ObjectId& watched : behaviour.watches(document, member))
        addInput(document, watched, Reading::Everything, plan);
    for (auto& property : behaviour.borrows(document, member))
        plan.borrowed.insert(std::move(property));
    plan.firstStep =
        std::min(plan.firstStep, document.steps().indexAt(-behaviour.preRoll(member) - 1) + 1);

    if (simulatesPose(member))
        plan.performers.push_back(index);

    for (const ObjectPtr& provider : providers) {
        if (actsOn(document, *provider, member)) {
            plan.providers[provider->id].insert(index);
            addInput(document, provider->id, Reading::Everything, plan);
        }
    }
}

void addStirrings(const Document& document, IslandPlan& plan) {
    for (std::size_t i = 0; i < plan.members.size(); ++i) {
        const Object& member = document.at(plan.members[i]);
        const auto* listener = capabilityOf<MoverListener>(member);
        for (std::size_t other = 0; listener && other < plan.members.size(); ++other) {
            const Object& stirrer = document.at(plan.members[other]);
            if (listener->isStirredBy(member, stirrer) && document.mayAffect(stirrer, member))
                plan.stirrings.emplace_back(i, other);
        }
    }
}

/// Also links each object with the simulated objects that can move anything that it reads.
void linkWithPerformers(const Document& document, const std::vector<ObjectPtr>& providers,
                        Links& links) {
    const auto performs = [&](const auto& entry) {
        return simulatesPose(document.at(entry.first));
    };
    if (std::none_of(links.begin(), links.end(), performs))
        return;
    for (auto& [id, linked] : links) {
        IslandPlan alone;
        alone.members = {id};
        addMember(document, 0, providers, alone);
        for (const auto& input : alone.inputs) {
            if (performs(input)) {
                linked.insert(input.first);
                links.at(input.first).insert(id);
            }
        }
    }
}

} // namespace

std::optional<std::size_t> IslandPlan::indexOf(const ObjectId& id) const {
    const auto found = std::find(members.begin(), members.end(), id);
    return found == members.end() ? std::nullopt : std::optional(found - members.begin());
}

std::vector<IslandPlan> planIslands(const Document& document) {
    std::vector<ObjectPtr> providers;
    std::copy_if(document.objects().begin(), document.objects().end(),
                 std::back_inserter(providers),
                 [](const ObjectPtr& object) { return providesAnything(*object); });

    Links links = linksAmongStepped(document);
    linkMutuallyAttracted(document, links);
    linkWithPerformers(document, providers, links);
    std::vector<IslandPlan> plans;
    while (!links.empty()) {
        IslandPlan plan;
        plan.members = takeIsland(links);
        for (std::size_t i = 0; i < plan.members.size(); ++i)
            addMember(document, i, providers, plan);
        addInput(document, sceneId, Reading::Everything, plan);
        addStirrings(document, plan);
        if (const std::optional<Loop>& loop = document.loop()) {
            // Accumulators restart at each multiple of the loop period.
            const Ticks length = loop->lap.length();
            plan.firstStep =
                document.steps().indexAt(floorDivide(loop->emitting.begin, length) * length) + 1;
        }
        plans.push_back(std::move(plan));
    }
    return plans;
}

Ticks firstChange(const IslandPlan& plan, const Document& before, const Document& after) {
    if (before.loop() || after.loop())
        return always;
    Ticks first = never;
    for (const auto& input : plan.inputs) {
        const auto isRead = [&](const Property& property) {
            return reads(input.second, property) ||
                   plan.borrowed.contains({input.first, property.key});
        };
        first = std::min(first, firstChange(before, after, input.first, isRead));
    }
    return first == never ? never : first - poseLookAhead;
}

} // namespace ember
