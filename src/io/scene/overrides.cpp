#include "io/scene/overrides.h"

#include "core/text.h"
#include "io/scene/value_json.h"
#include "model/key_edits.h"
#include "model/validation.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

struct OverrideTarget {
    model::ObjectId id;
    model::PropertyPath slot;
};

/// An id may contain dots, so every dot is tried as the separator between id and property.
Result<OverrideTarget> findOverrideTarget(const model::Document& document,
                                          const std::string& name) {
    std::optional<Error> nearest;
    for (std::size_t dot = name.find('.'); dot != std::string::npos;
         dot = name.find('.', dot + 1)) {
        const model::ObjectId id = name.substr(0, dot);
        for (const model::Object* object :
             {id == "scene" ? &document.scene() : nullptr, document.findReferenced(id)}) {
            if (!object)
                continue;
            const Result<model::PropertyPath> propertyPath =
                model::PropertyPath::find(object->kind(), name.substr(dot + 1));
            if (propertyPath && object->has(*propertyPath))
                return OverrideTarget{object->id, *propertyPath};
            nearest = propertyPath
                          ? Error{{}, {}, inQuotes(propertyPath->root().key) + " has no such entry"}
                          : propertyPath.error();
        }
    }
    return nearest.value_or(
        Error{{}, {}, model::unknownObjectMessage(document, name.substr(0, name.find('.')))});
}

Result<model::Value> parseOverrideValue(const std::string& text,
                                        const model::PropertyPath& propertyPath,
                                        const std::string& folder) {
    const model::ValueType type = propertyPath.property().type;
    const bool takesText = type == model::ValueType::Choice || type == model::ValueType::Text ||
                           type == model::ValueType::File || type == model::ValueType::Reference;
    const Result<Json> json = parseJson(text);
    if (!json && !takesText)
        return json.error();

    const Json given = json ? *json : Json(text);
    return catchReadErrors([&] { return readValue(JsonNode(given), propertyPath, folder); });
}

} // namespace

Result<model::Document> withOverride(model::Document document, const std::string& assignment,
                                     const std::string& folder) {
    const std::size_t equals = assignment.find('=');
    const std::string name = assignment.substr(0, equals);
    const auto failure = [&](const std::string& cause) {
        return Error{{}, "--set " + name, cause};
    };

    const Result<OverrideTarget> target = findOverrideTarget(document, name);
    if (!target)
        return failure(target.error().message);
    const Result<model::Value> value =
        parseOverrideValue(assignment.substr(equals + 1), target->slot, folder);
    if (!value)
        return failure(value.error().message);

    document.modify(target->id, [&](model::Object& object) {
        model::removeTracks(object, target->slot, 0);
        object.setValue(target->slot, *value);
    });
    if (const std::optional<model::SceneIssue> issue = model::validateDocument(document))
        return failure(issue->message);
    return document;
}

} // namespace ember::io
