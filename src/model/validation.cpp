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
    if (!property.accepts(target->kind().key)) {
        return fmt::format("{} is {}, but {} is needed here", inQuotes(id),
                           withArticle(target->kind().key), withArticle(property.options.front()));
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

std::optional<Fault> findBadAncestry(const Document& document, const Object& start) {
    std::vector<const Object*> chain;
    const Object* object = &start;
    for (; object && chain.size() < deepestHierarchy; object = document.parentOf(*object))
        chain.push_back(object);
    if (!object)
        return std::nullopt;

    const auto repeat = std::find(chain.rbegin(), chain.rend(), object);
    if (repeat == chain.rend()) {
        return Fault{document.indexOf(start.id), "parent",
                     fmt::format("objects nest more than {} deep", deepestHierarchy)};
    }

    std::string cycle;
    for (auto link = repeat.base() - 1; link != chain.end(); ++link)
        cycle += inQuotes((*link)->id) + " → ";
    return Fault{
        document.indexOf(object->id), "parent",
        fmt::format("parents form a cycle: {}{}; remove one of them", cycle, inQuotes(object->id))};
}

} // namespace

std::string noSuchObject(const Document& document, const ObjectId& id) {
    std::vector<std::string> ids;
    for (const ObjectPtr& object : document.objects())
        ids.push_back(object->id);
    return fmt::format("there is no object with the id {}{}", inQuotes(id), suggestion(id, ids));
}

std::optional<Fault> findFault(const Document& document) {
    const std::vector<ObjectPtr>& objects = document.objects();
    if (objects.size() > mostObjects)
        return Fault{{}, "objects", fmt::format("a scene holds at most {} objects", mostObjects)};

    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (const std::size_t first = document.indexOf(objects[i]->id); first != i) {
            return Fault{i, "id",
                         fmt::format("duplicate id {}: object {} has it too; give each its own",
                                     inQuotes(objects[i]->id), first)};
        }
        if (auto fault = findBadReference(document, *objects[i], i))
            return fault;
    }
    for (const ObjectPtr& object : objects) {
        if (auto fault = findBadAncestry(document, *object))
            return fault;
    }
    return findBadReference(document, document.scene(), std::nullopt);
}

} // namespace ember
