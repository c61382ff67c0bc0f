#include "model/validation.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::model {
namespace {

std::optional<std::string> validateReference(const Document& document, const Property& property,
                                             const ObjectId& id) {
    const Object* target = document.find(id);
    if (!target)
        return unknownObjectMessage(document, id);
    if (!target->kind().hasRole(property.role)) {
        return fmt::format("{} is {}, but {} is needed here", inQuotes(id),
                           withArticle(target->kind().key), describe(property.role));
    }
    return std::nullopt;
}

std::optional<SceneIssue> findBadReference(const Document& document, const Object& object,
                                           std::optional<std::size_t> index) {
    for (const PropertyPath& propertyPath : propertyPathsOfType(object, ValueType::Reference)) {
        const ObjectId id = object.value(propertyPath).as<std::string>();
        if (id.empty())
            continue;
        if (const auto message = validateReference(document, propertyPath.property(), id))
            return SceneIssue{index, propertyPath.path(), *message};
    }
    return std::nullopt;
}

std::optional<PropertyPath> findOverlongList(const PropertyPath& propertyPath, const Value& value) {
    const auto& entries = value.as<Values>();
    if (entries.size() > maxListLength)
        return propertyPath;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!containsValueType(propertyPath.property().child(i), ValueType::List))
            continue;
        if (std::optional<PropertyPath> found = findOverlongList(propertyPath.child(i), entries[i]))
            return found;
    }
    return std::nullopt;
}

std::optional<SceneIssue> validateListLengths(const Object& object,
                                              std::optional<std::size_t> index) {
    if (object.drivers.size() > maxListLength)
        return SceneIssue{index, "drivers",
                          fmt::format("an object has at most {} drivers", maxListLength)};
    for (const PropertyPath& outer : propertyPathsOfType(object, ValueType::List)) {
        if (const std::optional<PropertyPath> list = findOverlongList(outer, object.value(outer)))
            return SceneIssue{index, list->path(),
                              fmt::format("the list {} holds at most {} entries",
                                          inQuotes(list->label()), maxListLength)};
    }
    return std::nullopt;
}

/// Checks what each object's pose depends on (its parent, path, look-at target and holders) for
/// cycles, excessive depth and excessive cost.
class PoseDependencyChecker {
public:
    explicit PoseDependencyChecker(const Document& document) : document_(document) {}

    std::optional<SceneIssue> check(const Object& object) {
        if (costs_.contains(&object))
            return std::nullopt;

        PoseCost poseCost;
        std::vector<std::pair<std::string, const ObjectId*>> links{
            {"parent", &object.identity.parent},
            {"follow", &object.transform.followPath},
            {"look_at", &object.transform.lookAt}};
        const std::vector<Attachment>& attachments = object.transform.attachments;
        for (std::size_t i = 0; i < attachments.size(); ++i)
            links.emplace_back(fmt::format("attachments.{}.to", i), &attachments[i].holder);
        if (document_.isAnchoredTo2d(object)) {
            links.emplace_back("parent", &document_.settings().camera);
            for (const Cut& cut : document_.settings().cuts)
                links.emplace_back("parent", &cut.camera);
        }
        for (const auto& [path, id] : links) {
            const Object* input = document_.findReferenced(*id);
            if (!input)
                continue;

            chain_.emplace_back(&object, path);
            if (auto issue = findCycleThrough(*input))
                return issue;
            if (auto issue = chain_.size() < maxHierarchyDepth ? check(*input) : tooDeepIssue())
                return issue;

            poseCost = {std::max(poseCost.depth, costs_[input].depth + 1),
                        poseCost.cost + costs_[input].cost};
            if (poseCost.depth > maxHierarchyDepth)
                return tooDeepIssue();
            if (poseCost.cost > maxPoseCost)
                return issueAt(chain_.back(),
                               "too many constraints depend on one another; remove some");
            chain_.pop_back();
        }
        costs_[&object] = poseCost;
        return std::nullopt;
    }

private:
    using Link = std::pair<const Object*, std::string>;

    struct PoseCost {
        std::size_t depth = 1;
        std::size_t cost = 1;
    };

    SceneIssue issueAt(const Link& link, std::string message) const {
        return {document_.indexOf(link.first->id), link.second, std::move(message)};
    }

    SceneIssue tooDeepIssue() const {
        return issueAt(chain_.front(),
                       fmt::format("objects nest more than {} deep", maxHierarchyDepth));
    }

    std::optional<SceneIssue> findCycleThrough(const Object& input) const {
        const auto start = std::find_if(chain_.begin(), chain_.end(),
                                        [&](const Link& link) { return link.first == &input; });
        if (start == chain_.end())
            return std::nullopt;

        std::string cycle;
        bool onlyParents = true;
        for (auto link = start; link != chain_.end(); ++link) {
            cycle += inQuotes(link->first->id) + " → ";
            onlyParents &= link->second == "parent";
        }
        return issueAt(*start, fmt::format("{} form a cycle: {}{}; remove one of them",
                                           onlyParents ? "parents" : "constraints", cycle,
                                           inQuotes(input.id)));
    }

    const Document& document_;
    std::vector<Link> chain_;
    std::unordered_map<const Object*, PoseCost> costs_;
};

} // namespace

std::string unknownObjectMessage(const Document& document, const ObjectId& id) {
    std::vector<std::string> ids;
    for (const ObjectPtr& object : document.objects()) {
        if (lowercase(object->displayName()) == lowercase(id))
            return fmt::format("there is no object with the id {}; the one named {} has the id {}",
                               inQuotes(id), inQuotes(object->displayName()), inQuotes(object->id));
        ids.push_back(object->id);
    }
    return fmt::format("there is no object with the id {}{}", inQuotes(id), didYouMean(id, ids));
}

std::optional<std::string> validateStepCount(const Document& document, Ticks time) {
    if (document.stepRate().indexAt(time) <= maxSimulationSteps)
        return std::nullopt;
    return fmt::format(
        "{} s at {} steps a second is more than the limit of {} steps; lower the step rate",
        toSeconds(time), document.settings().stepRate, maxSimulationSteps);
}

std::optional<SceneIssue> validateDocument(const Document& document) {
    const std::vector<ObjectPtr>& objects = document.objects();
    if (objects.size() > maxSceneObjects)
        return SceneIssue{
            {}, "objects", fmt::format("a scene holds at most {} objects", maxSceneObjects)};
    if (auto message = validateStepCount(document, toTicks(document.settings().duration)))
        return SceneIssue{{}, "duration", std::move(*message)};

    std::size_t keys = 0;
    for (const auto& [path, channel] : document.scene().channels())
        keys += channel.track->keys().size();
    for (std::size_t i = 0; i < objects.size(); ++i) {
        for (const auto& [path, channel] : objects[i]->channels())
            keys += channel.track->keys().size();
        if (keys > maxSceneKeys)
            return SceneIssue{i, "tracks",
                              fmt::format("a scene holds at most {} keys", maxSceneKeys)};
        if (const std::size_t first = document.indexOf(objects[i]->id); first != i) {
            return SceneIssue{
                i, "id",
                fmt::format("duplicate id {}: object {} has it too; give each its own",
                            inQuotes(objects[i]->id), first)};
        }
        if (auto issue = findBadReference(document, *objects[i], i))
            return issue;
        if (const auto validate = objects[i]->kind().validate) {
            if (std::optional<Kind::SettingsError> error = validate(*objects[i]))
                return SceneIssue{i, std::move(error->path), std::move(error->message)};
        }
    }
    PoseDependencyChecker checker(document);
    for (const ObjectPtr& object : objects) {
        if (auto issue = checker.check(*object))
            return issue;
    }
    return findBadReference(document, document.scene(), std::nullopt);
}

std::optional<SceneIssue> validateEdit(const Document& before, const Document& after) {
    for (std::size_t i = 0; i < after.objects().size(); ++i) {
        const Object& object = *after.objects()[i];
        if (before.find(object.id) == &object)
            continue;
        if (auto issue = validateListLengths(object, i))
            return issue;
    }
    if (&before.scene() != &after.scene()) {
        if (auto issue = validateListLengths(after.scene(), std::nullopt))
            return issue;
    }
    return validateDocument(after);
}

} // namespace ember::model
