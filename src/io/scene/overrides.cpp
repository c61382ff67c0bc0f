#include "io/scene/overrides.h"

#include "core/text.h"
#include "io/scene/parameter_json.h"
#include "io/scene/value_json.h"
#include "model/key_edits.h"
#include "model/named_objects.h"
#include "model/named_paths.h"
#include "model/validation.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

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

/// An instance stores only the parameters that it changes, so one may have to be added first.
Result<> addInstanceParameter(model::Document& document, const std::string& address,
                              const std::string& valueText) {
    for (const auto& [object, path] : model::splitAddress(document, address)) {
        const model::Property* parameters = model::parametersPropertyOf(object->kind());
        if (!model::sourcePropertyOf(object->kind()) || !path.starts_with(parameters->key + '.') ||
            model::findNamedPath(*object, path))
            continue;

        const Result<Json> json = parseJson(valueText);
        const std::string name(path.substr(parameters->key.size() + 1));
        if (name.size() > 2 && name[name.size() - 2] == '.' &&
            std::string_view("rgba").find(name.back()) != std::string_view::npos)
            return Error{
                {}, {}, "the instance has no colour of its own to change; set the whole colour"};
        const Result<model::Parameter> parameter =
            json ? catchReadErrors([&] { return readParameter(name, JsonNode(*json)); })
                 : json.error();
        if (!parameter)
            return parameter.error();
        document.modify(model::ObjectId(object->id), [&](model::Object& instance) {
            model::addParameter(instance, *parameter);
        });
        break;
    }
    return {};
}

} // namespace

Result<model::Document> withOverride(model::Document document, const std::string& assignment,
                                     const std::string& folder) {
    const model::Document before = document;
    const std::size_t equals = assignment.find('=');
    const std::string name = assignment.substr(0, equals);
    const auto failure = [&](const std::string& cause) {
        return Error{{}, "--set " + name, cause};
    };

    if (const Result<> added = addInstanceParameter(document, name, assignment.substr(equals + 1));
        !added)
        return failure(added.error().message);
    const Result<model::PropertyAddress> target = model::findAddress(document, name);
    if (!target)
        return failure(target.error().message);
    const Result<model::Value> value =
        parseOverrideValue(assignment.substr(equals + 1), target->propertyPath, folder);
    if (!value)
        return failure(value.error().message);

    document.modify(target->object, [&](model::Object& object) {
        model::removeTracks(object, target->propertyPath, 0);
        model::removeDrivers(object, target->propertyPath);
        object.setValue(target->propertyPath, *value);
    });
    if (const std::optional<model::SceneIssue> issue = model::validateEdit(before, document))
        return failure(issue->message);
    return document;
}

} // namespace ember::io
