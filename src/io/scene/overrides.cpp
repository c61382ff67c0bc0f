#include "io/scene/overrides.h"

#include "core/text.h"
#include "io/scene/value_json.h"
#include "model/key_edits.h"
#include "model/validation.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember {
namespace {

struct OverrideTarget {
    ObjectId id;
    Slot slot;
};

/// An id may contain dots, so every dot is tried as the separator between id and property.
Result<OverrideTarget> findTarget(const Document& document, const std::string& name) {
    std::optional<Error> nearest;
    for (std::size_t dot = name.find('.'); dot != std::string::npos;
         dot = name.find('.', dot + 1)) {
        const ObjectId id = name.substr(0, dot);
        for (const Object* object :
             {id == "scene" ? &document.scene() : nullptr, document.follow(id)}) {
            if (!object)
                continue;
            const Result<Slot> slot = Slot::find(object->kind(), name.substr(dot + 1));
            if (slot && object->has(*slot))
                return OverrideTarget{object->id, *slot};
            nearest = slot ? Error{{}, {}, inQuotes(slot->root().key) + " has no such entry"}
                           : slot.error();
        }
    }
    return nearest.value_or(Error{{}, {}, noSuchObject(document, name.substr(0, name.find('.')))});
}

Result<Value> parseValue(const std::string& text, const Slot& slot, const std::string& folder) {
    const ValueType type = slot.property().type;
    const bool takesText = type == ValueType::Choice || type == ValueType::Text ||
                           type == ValueType::File || type == ValueType::Reference;
    const Result<Json> json = parseJson(text);
    if (!json && !takesText)
        return json.error();

    const Json given = json ? *json : Json(text);
    return attempt([&] { return readValue(JsonNode(given), slot, folder); });
}

} // namespace

Result<Document> withOverride(Document document, const std::string& assignment,
                              const std::string& folder) {
    const std::size_t equals = assignment.find('=');
    const std::string name = assignment.substr(0, equals);
    const auto failure = [&](const std::string& cause) {
        return Error{{}, "--set " + name, cause};
    };

    const Result<OverrideTarget> target = findTarget(document, name);
    if (!target)
        return failure(target.error().cause);
    const Result<Value> value = parseValue(assignment.substr(equals + 1), target->slot, folder);
    if (!value)
        return failure(value.error().cause);

    document.modify(target->id, [&](Object& object) {
        removeTracks(object, target->slot, 0);
        object.setValue(target->slot, *value);
    });
    if (const std::optional<Fault> fault = findFault(document))
        return failure(fault->cause);
    return document;
}

} // namespace ember
