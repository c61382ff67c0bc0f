#include "authoring/remedies.h"

#include "core/text.h"
#include "model/key_edits.h"
#include "model/object_edits.h"

#include <algorithm>

namespace ember {
namespace {

bool isActedOn(const Document& document, const Object& object, Influence influence) {
    return std::ranges::any_of(document.objects(), [&](const ObjectPtr& other) {
        return actsOn(document, *other, object, influence);
    });
}

bool hasGravity(const Document& document) {
    return std::ranges::any_of(document.objects(), [](const ObjectPtr& object) {
        return object->kind().starterFor(Need::Weight) != nullptr;
    });
}

} // namespace

Result<> setOutright(Document& document, const ObjectId& id, const ValuesByPath& values) {
    for (const auto& setting : values) {
        const Result<Slot> slot = Slot::find(document.at(id).kind(), setting.first);
        if (!slot)
            return slot.error();
        document.modify(id, [&](Object& object) {
            removeTracks(object, *slot, 0);
            object.setValue(*slot, setting.second);
        });
    }
    return {};
}

Operation settingOf(std::string label, ObjectId id, ValuesByPath values) {
    return {std::move(label),
            {},
            [id = std::move(id), values = std::move(values)](Document& document, const ObjectId&,
                                                             const Task&) {
                return setOutright(document, id, values);
            }};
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
    // If the scene's gravity skips this object, or another force replaces it, that is deliberate.
    const bool isMoved = isActedOn(document, object, Influence::Force);
    if (!isMoved && hasGravity(document))
        return std::nullopt;
    const bool hangs = !isMoved;
    const bool lacksFloor = lands && !isActedOn(document, object, Influence::Collider) &&
                            !isActedOn(document, object, Influence::Water);
    if (!hangs && !lacksFloor)
        return std::nullopt;

    const auto add = [=](Document& changed, const ObjectId&, const Task& task) {
        if (hangs)
            addObject(changed, *task.kinds, Need::Weight);
        if (lacksFloor)
            addObject(changed, *task.kinds, Need::Floor);
        return Result<>();
    };
    if (!hangs)
        return Advice{"This object has nothing to land on.", {"Add a floor", {}, add}};
    return Advice{"This object hangs in the air, because no force pulls it down.",
                  {lacksFloor ? "Add gravity and a floor" : "Add gravity", {}, add}};
}

std::optional<Advice> adviceOnWalls(const AuthoringRegistry& registry, const Document& document,
                                    const Object& object, const std::vector<ObjectId>& excused) {
    const glm::dvec3 own = worldPose(document, object, 0).position();
    const auto toCollide = [&](const Object& other) {
        const auto* setup = registry.toolOf<ColliderSetup>(other.kind());
        return setup ? setup->toCollide(other) : ValuesByPath();
    };
    const Object* nearest = nullptr;
    double least = largestNumber;
    for (const ObjectPtr& other : document.objects()) {
        if (toCollide(*other).empty() || !isShown(document, *other, 0) ||
            std::ranges::count(excused, other->id) > 0)
            continue;
        const std::optional<Surface> body = surfaceOf({document, *other, 0});
        if (const double distance = body ? glm::distance(own, glm::dvec3(body->world[3])) : least;
            distance < least)
            std::tie(nearest, least) = std::pair(other.get(), distance);
    }
    if (!nearest)
        return std::nullopt;
    return Advice{inQuotes(nearest->displayName()) +
                      " does not collide, so agents pass through it.",
                  settingOf("Make it collide", nearest->id, toCollide(*nearest))};
}

Diagnostics doubtsAboutSource(const SourceSettings& settings, SourceForm form) {
    if (form == SourceForm::Path && settings.path.empty())
        return {{"path", "no path is chosen, so a single point is used"}};
    if ((form == SourceForm::Surface || form == SourceForm::Vertices) && settings.mesh.empty())
        return {{"mesh", "no shape is chosen, so a single point is used"}};
    return {};
}

} // namespace ember
