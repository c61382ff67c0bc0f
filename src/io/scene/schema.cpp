#include "io/scene/schema.h"

#include "io/scene/migrations.h"
#include "io/scene/track_json.h"
#include "io/scene/value_json.h"
#include "model/easing_properties.h"
#include "model/scene_settings.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

OrderedJson closedObject(OrderedJson properties, const std::vector<std::string>& required = {}) {
    OrderedJson schema{
        {"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
    if (!required.empty())
        schema["required"] = required;
    return schema;
}

OrderedJson tupleOf(const OrderedJson& item, int count) {
    return {{"type", "array"}, {"items", item}, {"minItems", count}, {"maxItems", count}};
}

OrderedJson schemaRef(const std::string& name) {
    return {{"$ref", "#/$defs/" + name}};
}

OrderedJson numberSchema(const model::Property& property) {
    return {{"type", property.type == model::ValueType::Integer ? "integer" : "number"},
            {"minimum", property.minimum},
            {"maximum", property.maximum}};
}

OrderedJson minMaxSchema(const OrderedJson& one) {
    return {{"anyOf", {one, closedObject({{"min", one}, {"max", one}}, {"min", "max"})}}};
}

/// The schema of a curve or gradient whose values match the schema `value`.
OrderedJson lifeCurveSchema(const OrderedJson& value, bool hasSlopes) {
    const OrderedJson fraction{{"type", "number"}, {"minimum", 0}, {"maximum", 1}};
    OrderedJson point = tupleOf({{"type", "number"}}, 2);
    point["prefixItems"] = {fraction, value};
    if (hasSlopes) {
        point["maxItems"] = 4;
        point["not"] = {{"minItems", 3}, {"maxItems", 3}};
    }
    const OrderedJson points{{"type", "array"},
                             {"items", point},
                             {"minItems", 1},
                             {"maxItems", curves::maxLifeCurvePoints}};
    return minMaxSchema({{"anyOf", {value, points}}});
}

OrderedJson parameterSchema() {
    return {{"anyOf",
             {{{"type", OrderedJson::array({"number", "boolean"})}},
              tupleOf({{"type", "number"}, {"minimum", 0}, {"maximum", 1}}, 4)}}};
}

OrderedJson fieldSchemas(const model::Properties& properties);

OrderedJson valueSchema(const model::Property& property) {
    const OrderedJson number = numberSchema(property);
    switch (property.type) {
    case model::ValueType::Bool:
        return {{"type", "boolean"}};
    case model::ValueType::Integer:
    case model::ValueType::Number:
        return numberSchema(property);
    case model::ValueType::Range:
        return minMaxSchema(number);
    case model::ValueType::Curve:
        return lifeCurveSchema(number, true);
    case model::ValueType::ColorGradient:
        return lifeCurveSchema(tupleOf(number, 4), false);
    case model::ValueType::Vector:
        return tupleOf(number, property.isPair ? 2 : 3);
    case model::ValueType::Quaternion:
    case model::ValueType::Rgba:
        return tupleOf(number, 4);
    case model::ValueType::Choice:
        return {{"enum", property.options}};
    case model::ValueType::Text:
        return {{"type", "string"}};
    case model::ValueType::File:
        return {{"type", "string"},
                {"minLength", property.isOption("") ? 0 : 1},
                {"examples", property.options}};
    case model::ValueType::Reference:
        return {{"type", OrderedJson::array({"string", "null"})}};
    case model::ValueType::List:
        if (property.isMap)
            return {{"type", "object"},
                    {"additionalProperties", parameterSchema()},
                    {"maxProperties", model::maxListLength}};
        return {{"type", "array"},
                {"items", valueSchema(property.element())},
                {"maxItems", model::maxListLength}};
    case model::ValueType::Group:
        return closedObject(fieldSchemas(property.fields));
    }
    return {};
}

OrderedJson fieldSchemas(const model::Properties& properties) {
    OrderedJson schemas = OrderedJson::object();
    for (const model::Property& property : properties) {
        OrderedJson& schema = schemas[property.key] = valueSchema(property);
        schema["description"] = property.unit.empty()
                                    ? property.help
                                    : fmt::format("{} ({})", property.help, property.unit);
        schema["default"] = writeValue(property.defaultValue, property, {});
    }
    return schemas;
}

/// Adds a pattern for each path at or inside `property` that a track may have.
void addTrackPatterns(OrderedJson& patterns, const model::Property& property,
                      const std::string& path) {
    const auto add = [&](const std::string& pattern, const OrderedJson& value) {
        OrderedJson& schema = patterns['^' + pattern + '$'] = schemaRef("Keys");
        schema["properties"]["keys"]["items"]["properties"]["value"] = value;
    };
    if (property.isMap)
        return add(path + "\\..+", parameterSchema());
    for (const model::Property& field : property.fields)
        addTrackPatterns(patterns, field,
                         path + "\\." +
                             (property.type == model::ValueType::List ? "[0-9]+" : field.key));
    if (!property.keyable)
        return;

    add(path, valueSchema(property));
    if (const auto& components = model::componentNames(property.type); !components.empty())
        add(fmt::format("{}\\.({})", path, fmt::join(components, "|")), numberSchema(property));
}

OrderedJson trackSchema() {
    const OrderedJson handle = tupleOf({{"type", OrderedJson::array({"number", "array"})}}, 2);
    OrderedJson key{
        {"time", {{"type", "number"}, {"minimum", -maxSceneSeconds}, {"maximum", maxSceneSeconds}}},
        {"value", true},
        {"interpolation", {{"enum", interpolationNames()}}},
        {"handles", {{"enum", curves::handleTypeNames()}}},
        {"in", handle},
        {"out", handle}};
    key.update(fieldSchemas(model::easingProperties()));

    const OrderedJson end{{"enum", curves::extrapolationModeNames()}};
    const OrderedJson keys{
        {"type", "array"}, {"minItems", 1}, {"items", closedObject(key, {"time", "value"})}};
    const OrderedJson modifiers{
        {"type", "array"},
        {"maxItems", model::maxModifiers},
        {"items", closedObject(fieldSchemas(model::modifierProperties()), {"type"})}};
    return closedObject({{"keys", keys}, {"before", end}, {"after", end}, {"modifiers", modifiers}},
                        {"keys"});
}

/// A kind's properties, with its tracks and drivers.
OrderedJson kindFieldSchemas(const model::Kind& kind) {
    OrderedJson fields = fieldSchemas(kind.properties);
    OrderedJson patterns = OrderedJson::object();
    for (const model::Property& property : kind.properties)
        addTrackPatterns(patterns, property, property.key);
    fields["tracks"] = {
        {"type", "object"}, {"patternProperties", patterns}, {"additionalProperties", false}};
    fields["drivers"] = {{"type", "object"},
                         {"additionalProperties", {{"type", "string"}}},
                         {"maxProperties", model::maxListLength}};
    return fields;
}

OrderedJson kindSchema(const model::Kind& kind) {
    OrderedJson fields{{"id", {{"type", "string"}, {"minLength", 1}}},
                       {"kind", {{"const", kind.key}}}};
    fields.update(kindFieldSchemas(kind));
    OrderedJson schema{{"description", kind.help}};
    schema.update(closedObject(fields, {"id", "kind"}));
    return schema;
}

} // namespace

std::string sceneSchema(const model::KindRegistry& kinds) {
    // The capital letter keeps "Keys" from colliding with a kind's key.
    OrderedJson definitions{{"Keys", trackSchema()}};
    OrderedJson anyKind = OrderedJson::array();
    for (const model::Kind* kind : kinds.kinds()) {
        definitions[kind->key] = kindSchema(*kind);
        anyKind.push_back(schemaRef(kind->key));
    }

    OrderedJson fields{{"format", {{"const", "emberline"}}},
                       {"version", {{"const", formatVersion()}}}};
    fields.update(kindFieldSchemas(model::sceneKind()));
    fields["objects"] = {{"type", "array"}, {"items", {{"oneOf", anyKind}}}};

    OrderedJson schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                       {"title", "Emberline scene"}};
    schema.update(closedObject(fields, {"format", "version"}));
    schema["$defs"] = definitions;
    return formatJson(schema);
}

} // namespace ember::io
