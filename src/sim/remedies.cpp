#include "sim/remedies.h"

#include "core/text.h"
#include "model/key_edits.h"
#include "model/object_edits.h"

#include <algorithm>

namespace ember {
namespace {

bool isActedOn(const Document& document, const Object& object, Capability capability) {
    return std::ranges::any_of(document.objects(), [&](const ObjectPtr& other) {
        return actsOn(document, *other, object, capability);
    });
}

bool couldCollide(const Object& object) {
    const Property* collides = findProperty(object.kind().properties, "collides");
    return collides && !object.value(Slot(*collides)).as<bool>();
}

} // namespace

void setOutright(Object& object, const ValuesByPath& values) {
    for (const auto& [path, value] : values) {
        const Slot slot = *Slot::find(object.kind(), path);
        removeTracks(object, slot, 0);
        object.setValue(slot, value);
    }
}

Operation settingOf(std::string label, ObjectId id, ValuesByPath values) {
    return {std::move(label),
            {},
            [id = std::move(id), values = std::move(values)](Document& document, const ObjectId&,
                                                             const Task&) {
                document.modify(id, [&](Object& object) { setOutright(object, values); });
                return Result<>();
            }};
}

ObjectId addStarter(Document& document, const Registry& kinds, std::string_view label) {
    for (const Kind* kind : kinds.kinds()) {
        if (const auto starter = std::ranges::find(kind->starters, label, &Starter::label);
            starter != kind->starters.end())
            return addObject(document, *kind, *starter);
    }
    throw std::out_of_range("no such starter");
}

std::vector<Advice> adviceAmong(std::initializer_list<std::optional<Advice>> maybes) {
    std::vector<Advice> all;
    for (const std::optional<Advice>& maybe : maybes) {
        if (maybe)
            all.push_back(*maybe);
    }
    return all;
}

std::optional<Advice> adviceOnFalling(const Document& document, const Object& object, bool lands) {
    const bool hangs = !isActedOn(document, object, Capability::Force);
    const bool lacksFloor = lands && !isActedOn(document, object, Capability::Collider) &&
                            !isActedOn(document, object, Capability::Water);
    if (!hangs && !lacksFloor)
        return std::nullopt;

    const auto add = [=](Document& changed, const ObjectId&, const Task& task) {
        if (hangs)
            addStarter(changed, *task.kinds, "Gravity");
        if (lacksFloor)
            addStarter(changed, *task.kinds, "Plane");
        return Result<>();
    };
    if (!hangs)
        return Advice{"It has nothing to land on.", {"Add a floor", {}, add}};
    return Advice{"It hangs in the air, since nothing pulls it down.",
                  {lacksFloor ? "Add gravity and a floor" : "Add gravity", {}, add}};
}

std::optional<Advice> adviceOnWalls(const Document& document, const Object& object,
                                    const std::vector<ObjectId>& excused) {
    const glm::dvec3 own = worldPose(document, object, 0).position();
    const Object* nearest = nullptr;
    double least = largestNumber;
    for (const ObjectPtr& other : document.objects()) {
        if (!couldCollide(*other) || !isShown(document, *other, 0) ||
            std::ranges::count(excused, other->id) > 0)
            continue;
        const std::optional<Surface> body = behaviourOf(*other).body({document, *other, 0});
        if (const double distance = body ? glm::distance(own, glm::dvec3(body->world[3])) : least;
            distance < least)
            std::tie(nearest, least) = std::pair(other.get(), distance);
    }
    if (!nearest)
        return std::nullopt;
    return Advice{inQuotes(nearest->displayName()) + " does not collide, so it is no obstacle.",
                  settingOf("Make it collide", nearest->id, {{"collides", true}})};
}

} // namespace ember
