#include "io/scene/parameter_json.h"

#include "io/scene/value_json.h"
#include "model/document.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

const model::Property& valuePropertyOf(const model::Parameter& parameter) {
    static const model::Object scene(model::sceneId, model::sceneKind());
    return model::valuePathOf(scene, parameter).property();
}

} // namespace

model::Parameter readParameter(const std::string& name, const JsonNode& node) {
    if (name.empty())
        node.fail("a parameter needs a name");

    model::Parameter parameter{name};
    if (node.isArray())
        parameter.type = model::Parameter::Type::Color;
    else if (node.isBoolean())
        parameter.type = model::Parameter::Type::Trigger;
    else if (!node.isNumber())
        node.failExpected("a number, a colour [r, g, b, a], or true or false for a trigger");
    parameter.setValue(readValue(node, valuePropertyOf(parameter), {}));
    return parameter;
}

model::Values readParameters(const JsonNode& node) {
    const std::vector<std::pair<std::string, JsonNode>> fields = node.fields();
    if (fields.size() > model::maxListLength)
        node.fail(fmt::format("there can be at most {} parameters", model::maxListLength));

    // The fields come sorted by name.
    model::Values entries;
    for (const auto& [name, value] : fields)
        entries.push_back(model::entryOf(readParameter(name, value)));
    return entries;
}

OrderedJson writeParameters(const model::Values& entries) {
    OrderedJson json = OrderedJson::object();
    for (const model::Value& entry : entries) {
        const model::Parameter parameter = model::parameterOfEntry(entry);
        json[parameter.name] = writeValue(parameter.value(), valuePropertyOf(parameter), {});
    }
    return json;
}

} // namespace ember::io
