#include "io/scene/value_json.h"

#include "core/text.h"
#include "io/scene/life_curve_json.h"
#include "io/scene/parameter_json.h"
#include "io/scene/paths.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

double readNumber(const JsonNode& node, const model::Property& property) {
    const double number = node.number(property.minimum, property.maximum);
    if (property.type == model::ValueType::Integer && number != std::floor(number))
        node.failExpected("a whole number");
    return number;
}

glm::dvec4 readNumbers(const JsonNode& node, const model::Property& property, int count,
                       std::string_view shape) {
    const std::vector<JsonNode> items = node.items(count, shape);
    glm::dvec4 numbers(0);
    for (int i = 0; i < count; ++i)
        numbers[i] = readNumber(items[i], property);
    return numbers;
}

model::Range readRange(const JsonNode& node, const model::Property& property) {
    if (node.isNumber())
        return {readNumber(node, property), readNumber(node, property)};
    if (!node.isObject())
        node.failExpected(R"(a number or {"min": …, "max": …})");

    node.rejectUnknownFields({"min", "max"}, "a range");
    const model::Range range{readNumber(node.require("min"), property),
                             readNumber(node.require("max"), property)};
    if (range.min > range.max)
        node.fail(fmt::format("min ({}) is above max ({}); swap them", range.min, range.max));
    return range;
}

glm::dquat readQuaternion(const JsonNode& node, const model::Property& property) {
    const glm::dvec4 numbers = readNumbers(node, property, 4, "a quaternion [x, y, z, w]");
    if (glm::length(numbers) < 1e-6)
        node.fail("a quaternion cannot be all zeros; [0, 0, 0, 1] is no rotation");
    return geometry::fromComponents(numbers);
}

std::string readFileReference(const JsonNode& node, const model::Property& property,
                              const std::string& folder) {
    const std::string reference = node.text();
    if (reference.empty() && !property.isOption(reference))
        node.fail("the file name is empty");
    if (property.isOption(lowercase(reference)))
        return lowercase(reference);
    return property.namesFile(reference) ? absolutePath(reference, folder) : reference;
}

model::Values readList(const JsonNode& node, const model::Property& property,
                       const std::string& folder) {
    const std::vector<JsonNode> items = node.items();
    if (items.size() > model::maxListLength)
        node.fail(fmt::format("a list holds at most {} entries", model::maxListLength));

    model::Values values;
    for (const JsonNode& item : items)
        values.push_back(readValue(item, property.element(), folder));
    return values;
}

model::Values readGroup(const JsonNode& node, const model::Property& property,
                        const std::string& folder) {
    node.rejectUnknownFields(model::propertyKeysOf(property.fields), withArticle(property.key));
    model::Values values = property.defaultValue.as<model::Values>();
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (const auto given = node.find(property.fields[i].key))
            values[i] = readValue(*given, property.fields[i], folder);
    }
    return values;
}

std::string writeFileReference(const std::string& path, const model::Property& property,
                               const std::string& folder) {
    if (!property.namesFile(path))
        return path;

    // A file that happens to be named like something built in must still read back as a file.
    const std::string relative = relativePath(path, folder);
    return property.isOption(lowercase(relative)) ? "./" + relative : relative;
}

OrderedJson writeEntries(const model::Values& values, const model::Property& property,
                         const std::string& folder) {
    const bool isList = property.type == model::ValueType::List;
    OrderedJson json = isList ? OrderedJson::array() : OrderedJson::object();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const model::Property& entry = property.child(i);
        if (isList)
            json.push_back(writeValue(values[i], entry, folder));
        else if (values[i] != property.defaultValue.as<model::Values>()[i])
            json[entry.key] = writeValue(values[i], entry, folder);
    }
    return json;
}

} // namespace

model::Value readValue(const JsonNode& node, const model::Property& property,
                       const std::string& folder) {
    switch (property.type) {
    case model::ValueType::Bool:
        return node.boolean();
    case model::ValueType::Integer:
    case model::ValueType::Number:
        return readNumber(node, property);
    case model::ValueType::Range:
        return readRange(node, property);
    case model::ValueType::Vector:
        return glm::dvec3(property.isPair ? readNumbers(node, property, 2, "a pair [x, y]")
                                          : readNumbers(node, property, 3, "a vector [x, y, z]"));
    case model::ValueType::Quaternion:
        return readQuaternion(node, property);
    case model::ValueType::Rgba:
        return readNumbers(node, property, 4, "a colour [r, g, b, a]");
    case model::ValueType::Curve:
        return readLifeCurve(node, property);
    case model::ValueType::ColorGradient:
        return readGradient(node);
    case model::ValueType::Choice:
        return property.options[node.choice(property.options)];
    case model::ValueType::Text:
        return node.text();
    case model::ValueType::File:
        return readFileReference(node, property, folder);
    case model::ValueType::Reference:
        return node.isNull() ? "" : node.text();
    case model::ValueType::List:
        return property.isMap ? readParameters(node) : readList(node, property, folder);
    case model::ValueType::Group:
        return readGroup(node, property, folder);
    }
    return {};
}

OrderedJson writeValue(const model::Value& value, const model::Property& property,
                       const std::string& folder) {
    switch (property.type) {
    case model::ValueType::Bool:
        return value.as<bool>();
    case model::ValueType::Integer:
    case model::ValueType::Number:
        return value.as<double>();
    case model::ValueType::Range: {
        const auto& range = value.as<model::Range>();
        return range.min == range.max ? OrderedJson(range.min)
                                      : OrderedJson{{"min", range.min}, {"max", range.max}};
    }
    case model::ValueType::Vector:
        if (property.isPair)
            return {value.component(0), value.component(1)};
        return {value.component(0), value.component(1), value.component(2)};
    case model::ValueType::Quaternion: {
        const auto& rotation = value.as<glm::dquat>();
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }
    case model::ValueType::Rgba:
        return {value.component(0), value.component(1), value.component(2), value.component(3)};
    case model::ValueType::Curve:
        return writeLifeCurve(value.as<curves::LifeCurve>());
    case model::ValueType::ColorGradient:
        return writeGradient(value.as<curves::Gradient>());
    case model::ValueType::Choice:
    case model::ValueType::Text:
    case model::ValueType::Reference:
        return value.as<std::string>();
    case model::ValueType::File:
        return writeFileReference(value.as<std::string>(), property, folder);
    case model::ValueType::List:
    case model::ValueType::Group:
        return property.isMap ? writeParameters(value.as<model::Values>())
                              : writeEntries(value.as<model::Values>(), property, folder);
    }
    return {};
}

model::Value readValue(const JsonNode& node, const model::PropertyPath& propertyPath,
                       const std::string& folder) {
    return propertyPath.component() ? readNumber(node, propertyPath.property())
                                    : readValue(node, propertyPath.property(), folder);
}

OrderedJson writeValue(const model::Value& value, const model::PropertyPath& propertyPath,
                       const std::string& folder) {
    return propertyPath.component() ? OrderedJson(value.as<double>())
                                    : writeValue(value, propertyPath.property(), folder);
}

} // namespace ember::io
