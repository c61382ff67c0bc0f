#include "io/scene/schema.h"

#include "io/scene/migrations.h"
#include "io/scene/track_json.h"
#include "io/scene/value_json.h"
#include "model/easing_properties.h"
#include "model/scene_settings.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember {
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

OrderedJson definition(const std::string& name) {
    return {{"$ref", "#/$defs/" + name}};
}

OrderedJson numberSchema(const Property& property) {
    return {{"type", property.type == ValueType::Integer ? "integer" : "number"},
            {"minimum", property.minimum},
            {"maximum", property.maximum}};
}

OrderedJson oneOrPair(const OrderedJson& one) {
    return {{"anyOf", {one, closedObject({{"min", one}, {"max", one}}, {"min", "max"})}}};
}

/// The schema of a curve or gradient whose values match the schema `value`.
OrderedJson profileSchema(const OrderedJson& value, bool hasSlopes) {
    const OrderedJson share{{"type", "number"}, {"minimum", 0}, {"maximum", 1}};
    OrderedJson point = tupleOf({{"type", "number"}}, 2);
    point["prefixItems"] = {share, value};
    if (hasSlopes) {
        point["maxItems"] = 4;
        point["not"] = {{"minItems", 3}, {"maxItems", 3}};
    }
    const OrderedJson points{
        {"type", "array"}, {"items", point}, {"minItems", 1}, {"maxItems", mostProfilePoints}};
    return oneOrPair({{"anyOf", {value, points}}});
}

OrderedJson fieldSchemas(const Properties& properties);

OrderedJson valueSchema(const Property& property) {
    const OrderedJson number = numberSchema(property);
    switch (property.type) {
    case ValueType::Bool:
        return {{"type", "boolean"}};
    case ValueType::Integer:
    case ValueType::Number:
        return numberSchema(property);
    case ValueType::Range:
        return oneOrPair(number);
    case ValueType::Curve:
        return profileSchema(number, true);
    case ValueType::Colors:
        return profileSchema(tupleOf(number, 4), false);
    case ValueType::Vector:
        return tupleOf(number, 3);
    case ValueType::Quaternion:
    case ValueType::Rgba:
        return tupleOf(number, 4);
    case ValueType::Choice:
        return {{"enum", property.options}};
    case ValueType::Text:
        return {{"type", "string"}};
    case ValueType::File:
        return {{"type", "string"},
                {"minLength", property.isOption("") ? 0 : 1},
                {"examples", property.options}};
    case ValueType::Reference:
        return {{"type", OrderedJson::array({"string", "null"})}};
    case ValueType::List:
        return {{"type", "array"},
                {"items", valueSchema(property.element())},
                {"maxItems", longestList}};
    case ValueType::Group:
        return closedObject(fieldSchemas(property.fields));
    }
    return {};
}

OrderedJson fieldSchemas(const Properties& properties) {
    OrderedJson schemas = OrderedJson::object();
    for (const Property& property : properties) {
        OrderedJson& schema = schemas[property.key] = valueSchema(property);
        schema["description"] = property.unit.empty()
                                    ? property.help
                                    : fmt::format("{} ({})", property.help, property.unit);
        schema["default"] = writeValue(property.initial, property, {});
    }
    return schemas;
}

/// Adds a pattern for each path at or inside `property` that a track may have.
void addTrackPatterns(OrderedJson& patterns, const Property& property, const std::string& path) {
    const auto add = [&](const std::string& pattern, const OrderedJson& value) {
        OrderedJson& schema = patterns['^' + pattern + '$'] = definition("Keys");
        schema["properties"]["keys"]["items"]["properties"]["value"] = value;
    };
    for (const Property& field : property.fields)
        addTrackPatterns(patterns, field,
                         path + "\\." + (property.type == ValueType::List ? "[0-9]+" : field.key));
    if (!property.keyable)
        return;

    add(path, valueSchema(property));
    if (const auto& components = componentNames(property.type); !components.empty())
        add(fmt::format("{}\\.({})", path, fmt::join(components, "|")), numberSchema(property));
}

OrderedJson trackSchema() {
    const OrderedJson handle = tupleOf({{"type", OrderedJson::array({"number", "array"})}}, 2);
    OrderedJson key{
        {"time", {{"type", "number"}, {"minimum", -longestSeconds}, {"maximum", longestSeconds}}},
        {"value", true},
        {"interpolation", {{"enum", interpolationNames()}}},
        {"handles", {{"enum", handleTypeNames()}}},
        {"in", handle},
        {"out", handle}};
    key.update(fieldSchemas(easingProperties()));

    const OrderedJson end{{"enum", endNames()}};
    const OrderedJson keys{
        {"type", "array"}, {"minItems", 1}, {"items", closedObject(key, {"time", "value"})}};
    const OrderedJson modifiers{
        {"type", "array"},
        {"maxItems", mostModifiers},
        {"items", closedObject(fieldSchemas(modifierProperties()), {"type"})}};
    return closedObject({{"keys", keys}, {"before", end}, {"after", end}, {"modifiers", modifiers}},
                        {"keys"});
}

OrderedJson kindSchema(const Kind& kind) {
    OrderedJson fields{{"id", {{"type", "string"}, {"minLength", 1}}},
                       {"kind", {{"const", kind.key}}}};
    fields.update(fieldSchemas(kind.properties));

    OrderedJson patterns = OrderedJson::object();
    for (const Property& property : kind.properties)
        addTrackPatterns(patterns, property, property.key);
    fields["tracks"] = {
        {"type", "object"}, {"patternProperties", patterns}, {"additionalProperties", false}};

    OrderedJson schema{{"description", kind.help}};
    schema.update(closedObject(fields, {"id", "kind"}));
    return schema;
}

} // namespace

std::string sceneSchema(const Registry& kinds) {
    // The capital letter keeps "Keys" from colliding with a kind's key.
    OrderedJson definitions{{"Keys", trackSchema()}};
    OrderedJson anyKind = OrderedJson::array();
    for (const Kind* kind : kinds.kinds()) {
        definitions[kind->key] = kindSchema(*kind);
        anyKind.push_back(definition(kind->key));
    }

    OrderedJson fields{{"format", {{"const", "emberline"}}},
                       {"version", {{"const", formatVersion()}}}};
    fields.update(fieldSchemas(sceneKind().properties));
    fields["objects"] = {{"type", "array"}, {"items", {{"oneOf", anyKind}}}};

    OrderedJson schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                       {"title", "Emberline scene"}};
    schema.update(closedObject(fields, {"format", "version"}));
    schema["$defs"] = definitions;
    return formatJson(schema);
}

} // namespace ember
