#include "model/validation.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

std::optional<std::string> referenceFault(const Document& document, const Property& property,
                                          const ObjectId& id) {
    const Object* target = document.find(id);
    if (!target)
        return noSuchObject(document, id);
    if (!target->kind().hasRole(property.role)) {
        return fmt::format("{} is {}, but {} is needed here", inQuotes(id),
                           withArticle(target->kind().key), describe(property.role));
    }
    return std::nullopt;
}

std::optional<Fault> findBadReference(const Document& document, const Object& object,
                                      std::optional<std::size_t> index) {
    for (const Slot& slot : slotsOfType(object, ValueType::Reference)) {
        const ObjectId id = object.value(slot).as<std::string>();
        if (id.empty())
            continue;
        if (const auto cause = referenceFault(document, slot.property(), id))
            return Fault{index, slot.path(), *cause};
    }
    return std::nullopt;
}

/// Checks what each object's pose depends on (its parent, path, look-at target and holders) for
/// cycles, excessive depth and excessive cost.
class PlacementChecker {
public:
    explicit PlacementChecker(const Document& document) : document_(document) {}

    std::optional<Fault> check(const Object& object) {
        if (loads_.contains(&object))
            return std::nullopt;

        Load load;
        std::vector<std::pair<std::string, const ObjectId*>> links{
            {"parent", &object.identity.parent},
            {"follow", &object.transform.follow},
            {"look_at", &object.transform.lookAt}};
        const std::vector<Attachment>& attachments = object.transform.attachments;
        for (std::size_t i = 0; i < attachments.size(); ++i)
            links.emplace_back(fmt::format("attachments.{}.to", i), &attachments[i].to);
        if (document_.isLifted(object))
            links.emplace_back("parent", &document_.settings().camera);
        for (const auto& [path, id] : links) {
            const Object* input = document_.follow(*id);
            if (!input)
                continue;

            chain_.emplace_back(&object, path);
            if (auto fault = findCycleThrough(*input))
                return fault;
            if (auto fault = chain_.size() < deepestHierarchy ? check(*input) : tooDeep())
                return fault;

            load = {std::max(load.depth, loads_[input].depth + 1), load.cost + loads_[input].cost};
            if (load.depth > deepestHierarchy)
                return tooDeep();
            if (load.cost > costliestPose)
                return faultAt(chain_.back(),
                               "too many constraints depend on one another; remove some");
            chain_.pop_back();
        }
        loads_[&object] = load;
        return std::nullopt;
    }

private:
    using Link = std::pair<const Object*, std::string>;

    struct Load {
        std::size_t depth = 1;
        std::size_t cost = 1;
    };

    Fault faultAt(const Link& link, std::string cause) const {
        return {document_.indexOf(link.first->id), link.second, std::move(cause)};
    }

    Fault tooDeep() const {
        return faultAt(chain_.front(),
                       fmt::format("objects nest more than {} deep", deepestHierarchy));
    }

    std::optional<Fault> findCycleThrough(const Object& input) const {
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
        return faultAt(*start, fmt::format("{} form a cycle: {}{}; remove one of them",
                                           onlyParents ? "parents" : "constraints", cycle,
                                           inQuotes(input.id)));
    }

    const Document& document_;
    std::vector<Link> chain_;
    std::unordered_map<const Object*, Load> loads_;
};

} // namespace

std::string noSuchObject(const Document& document, const ObjectId& id) {
    std::vector<std::string> ids;
    for (const ObjectPtr& object : document.objects()) {
        if (lowercase(object->displayName()) == lowercase(id))
            return fmt::format("there is no object with the id {}; the one named {} has the id {}",
                               inQuotes(id), inQuotes(object->displayName()), inQuotes(object->id));
        ids.push_back(object->id);
    }
    return fmt::format("there is no object with the id {}{}", inQuotes(id), suggestion(id, ids));
}

std::optional<std::string> faultInReaching(const Document& document, Ticks time) {
    if (document.steps().indexAt(time) <= mostSimulationSteps)
        return std::nullopt;
    return fmt::format(
        "{} s at {} steps a second is more than the limit of {} steps; lower the step rate",
        toSeconds(time), document.settings().stepRate, mostSimulationSteps);
}

std::optional<Fault> findFault(const Document& document) {
    const std::vector<ObjectPtr>& objects = document.objects();
    if (objects.size() > mostObjects)
        return Fault{{}, "objects", fmt::format("a scene holds at most {} objects", mostObjects)};
    if (auto cause = faultInReaching(document, toTicks(document.settings().duration)))
        return Fault{{}, "duration", std::move(*cause)};

    std::size_t keys = 0;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        for (const auto& [path, channel] : objects[i]->channels())
            keys += channel.track->keys().size();
        if (keys > mostKeys)
            return Fault{i, "tracks", fmt::format("a scene holds at most {} keys", mostKeys)};
        if (const std::size_t first = document.indexOf(objects[i]->id); first != i) {
            return Fault{i, "id",
                         fmt::format("duplicate id {}: object {} has it too; give each its own",
                                     inQuotes(objects[i]->id), first)};
        }
        if (auto fault = findBadReference(document, *objects[i], i))
            return fault;
    }
    PlacementChecker placements(document);
    for (const ObjectPtr& object : objects) {
        if (auto fault = placements.check(*object))
            return fault;
    }
    return findBadReference(document, document.scene(), std::nullopt);
}

} // namespace ember
