#include "io/json/json_node.h"

#include "core/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

std::string describeJsonValue(const Json& json) {
    if (json.is_string())
        return "the text " + inQuotes(json.get<std::string>());
    if (json.is_array())
        return fmt::format("a list of {}", json.size());
    return json.is_object() ? "an object" : json.dump();
}

} // namespace

void JsonNode::fail(std::string cause) const {
    throw ReadException({{}, pointer_.empty() ? "top level" : pointer_, std::move(cause)});
}

void JsonNode::failExpected(std::string_view what) const {
    fail(fmt::format("expected {}, but found {}", what, describeJsonValue(*json_)));
}

bool JsonNode::isNull() const {
    return json_->is_null();
}

bool JsonNode::isBoolean() const {
    return json_->is_boolean();
}

bool JsonNode::isNumber() const {
    return json_->is_number();
}

bool JsonNode::isArray() const {
    return json_->is_array();
}

bool JsonNode::isObject() const {
    return json_->is_object();
}

bool JsonNode::boolean() const {
    if (!json_->is_boolean())
        failExpected("true or false");
    return json_->get<bool>();
}

double JsonNode::number() const {
    if (!isNumber())
        failExpected("a number");
    return json_->get<double>();
}

double JsonNode::number(double minimum, double maximum) const {
    const double value = number();
    if (value < minimum || value > maximum)
        fail(fmt::format("{} is out of range; it must be from {} to {}", value, minimum, maximum));
    return value;
}

std::string JsonNode::text() const {
    if (!json_->is_string())
        failExpected("text in quotes");
    return json_->get<std::string>();
}

std::size_t JsonNode::choice(const std::vector<std::string>& names) const {
    const auto found = std::find(names.begin(), names.end(), lowercase(text()));
    if (found == names.end())
        fail(fmt::format("{} is not known here{}", inQuotes(text()),
                         didYouMeanOrList(text(), names)));
    return found - names.begin();
}

std::vector<JsonNode> JsonNode::items() const {
    if (!isArray())
        failExpected("a list in [ ]");

    std::vector<JsonNode> nodes;
    for (const Json& item : *json_)
        nodes.emplace_back(item, fmt::format("{}/{}", pointer_, nodes.size()));
    return nodes;
}

std::vector<JsonNode> JsonNode::items(std::size_t count, std::string_view shape) const {
    if (!isArray() || json_->size() != count)
        failExpected(shape);
    return items();
}

std::vector<std::pair<std::string, JsonNode>> JsonNode::fields() const {
    std::vector<std::pair<std::string, JsonNode>> nodes;
    for (const auto& field : object().items())
        nodes.emplace_back(field.key(),
                           JsonNode(field.value(), pointer_ + jsonPointerToken(field.key())));
    return nodes;
}

std::optional<JsonNode> JsonNode::find(const std::string& name) const {
    const auto found = object().find(name);
    if (found == json_->end())
        return std::nullopt;
    return JsonNode(*found, pointer_ + jsonPointerToken(name));
}

JsonNode JsonNode::require(const std::string& name) const {
    if (const std::optional<JsonNode> node = find(name))
        return *node;

    for (const auto& [given, node] : fields()) {
        if (lowercase(given) == name)
            node.fail(fmt::format("{} is not known here; did you mean {}?", inQuotes(given),
                                  inQuotes(name)));
    }
    fail(fmt::format("{} is missing", inQuotes(name)));
}

void JsonNode::rejectUnknownFields(const std::vector<std::string>& known,
                                   std::string_view owner) const {
    for (const auto& field : object().items()) {
        if (std::find(known.begin(), known.end(), field.key()) == known.end()) {
            require(field.key())
                .fail(fmt::format("{} has no {}{}", owner, inQuotes(field.key()),
                                  didYouMeanOrList(field.key(), known)));
        }
    }
}

const Json& JsonNode::object() const {
    if (!isObject())
        failExpected("an object in { }");
    return *json_;
}

} // namespace ember::io
