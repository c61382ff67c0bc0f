#include "io/scene/value_json.h"

#include "core/text.h"
#include "io/scene/paths.h"
#include "io/scene/profile_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember {
namespace {

double readNumber(const JsonNode& node, const Property& property) {
    const double number = node.number(property.minimum, property.maximum);
    if (property.type == ValueType::Integer && number != std::floor(number))
        node.expected("a whole number");
    return number;
}

glm::dvec4 readNumbers(const JsonNode& node, const Property& property, int count,
                       std::string_view shape) {
    const std::vector<JsonNode> items = node.items(count, shape);
    glm::dvec4 numbers(0);
    for (int i = 0; i < count; ++i)
        numbers[i] = readNumber(items[i], property);
    return numbers;
}

Range readRange(const JsonNode& node, const Property& property) {
    if (node.isNumber())
        return {readNumber(node, property), readNumber(node, property)};
    if (!node.isObject())
        node.expected(R"(a number or {"min": …, "max": …})");

    node.allowOnly({"min", "max"}, "a range");
    const Range range{readNumber(node.require("min"), property),
                      readNumber(node.require("max"), property)};
    if (range.min > range.max)
        node.fail(fmt::format("min ({}) is above max ({}); swap them", range.min, range.max));
    return range;
}

glm::dquat readQuaternion(const JsonNode& node, const Property& property) {
    const glm::dvec4 numbers = readNumbers(node, property, 4, "a quaternion [x, y, z, w]");
    if (glm::length(numbers) < 1e-6)
        node.fail("a quaternion cannot be all zeros; [0, 0, 0, 1] is no rotation");
    return fromComponents(numbers);
}

std::string readFileReference(const JsonNode& node, const Property& property,
                              const std::string& folder) {
    const std::string reference = node.text();
    if (reference.empty() && !property.isOption(reference))
        node.fail("the file name is empty");
    return property.isOption(lowercase(reference)) ? lowercase(reference)
                                                   : absolutePath(reference, folder);
}

Values readList(const JsonNode& node, const Property& property, const std::string& folder) {
    const std::vector<JsonNode> items = node.items();
    if (items.size() > longestList)
        node.fail(fmt::format("a list holds at most {} entries", longestList));

    Values values;
    for (const JsonNode& item : items)
        values.push_back(readValue(item, property.element(), folder));
    return values;
}

Values readGroup(const JsonNode& node, const Property& property, const std::string& folder) {
    node.allowOnly(keysOf(property.fields), withArticle(property.key));
    Values values = property.initial.as<Values>();
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (const auto given = node.find(property.fields[i].key))
            values[i] = readValue(*given, property.fields[i], folder);
    }
    return values;
}

std::string writeFileReference(const std::string& path, const Property& property,
                               const std::string& folder) {
    if (property.isOption(path))
        return path;

    // A file that happens to be named like something built in must still read back as a file.
    const std::string relative = relativePath(path, folder);
    return property.isOption(lowercase(relative)) ? "./" + relative : relative;
}

OrderedJson writeEntries(const Values& values, const Property& property,
                         const std::string& folder) {
    const bool isList = property.type == ValueType::List;
    OrderedJson json = isList ? OrderedJson::array() : OrderedJson::object();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Property& entry = property.child(i);
        if (isList)
            json.push_back(writeValue(values[i], entry, folder));
        else if (values[i] != property.initial.as<Values>()[i])
            json[entry.key] = writeValue(values[i], entry, folder);
    }
    return json;
}

} // namespace

Value readValue(const JsonNode& node, const Property& property, const std::string& folder) {
    switch (property.type) {
    case ValueType::Bool:
        return node.flag();
    case ValueType::Integer:
    case ValueType::Number:
        return readNumber(node, property);
    case ValueType::Range:
        return readRange(node, property);
    case ValueType::Vector:
        return glm::dvec3(readNumbers(node, property, 3, "a vector [x, y, z]"));
    case ValueType::Quaternion:
        return readQuaternion(node, property);
    case ValueType::Rgba:
        return readNumbers(node, property, 4, "a colour [r, g, b, a]");
    case ValueType::Curve:
        return readProfile(node, property);
    case ValueType::Colors:
        return readGradient(node);
    case ValueType::Choice:
        return property.options[node.choice(property.options)];
    case ValueType::Text:
        return node.text();
    case ValueType::File:
        return readFileReference(node, property, folder);
    case ValueType::Reference:
        return node.isNull() ? "" : node.text();
    case ValueType::List:
        return readList(node, property, folder);
    case ValueType::Group:
        return readGroup(node, property, folder);
    }
    return {};
}

OrderedJson writeValue(const Value& value, const Property& property, const std::string& folder) {
    switch (property.type) {
    case ValueType::Bool:
        return value.as<bool>();
    case ValueType::Integer:
    case ValueType::Number:
        return value.as<double>();
    case ValueType::Range: {
        const auto& range = value.as<Range>();
        return range.min == range.max ? OrderedJson(range.min)
                                      : OrderedJson{{"min", range.min}, {"max", range.max}};
    }
    case ValueType::Vector:
        return {value.component(0), value.component(1), value.component(2)};
    case ValueType::Quaternion: {
        const auto& turn = value.as<glm::dquat>();
        return {turn.x, turn.y, turn.z, turn.w};
    }
    case ValueType::Rgba:
        return {value.component(0), value.component(1), value.component(2), value.component(3)};
    case ValueType::Curve:
        return writeProfile(value.as<Profile>());
    case ValueType::Colors:
        return writeGradient(value.as<Gradient>());
    case ValueType::Choice:
    case ValueType::Text:
    case ValueType::Reference:
        return value.as<std::string>();
    case ValueType::File:
        return writeFileReference(value.as<std::string>(), property, folder);
    case ValueType::List:
    case ValueType::Group:
        return writeEntries(value.as<Values>(), property, folder);
    }
    return {};
}

Value readValue(const JsonNode& node, const Slot& slot, const std::string& folder) {
    return slot.component() ? readNumber(node, slot.property())
                            : readValue(node, slot.property(), folder);
}

OrderedJson writeValue(const Value& value, const Slot& slot, const std::string& folder) {
    return slot.component() ? OrderedJson(value.as<double>())
                            : writeValue(value, slot.property(), folder);
}

} // namespace ember
