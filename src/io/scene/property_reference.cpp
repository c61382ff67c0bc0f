#include "io/scene/property_reference.h"

#include "io/scene/value_json.h"
#include "model/easing_properties.h"
#include "model/scene_settings.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

std::string describeAllowedValues(const model::Property& property) {
    constexpr std::array typeNames{"true or false",
                                   "whole number",
                                   "number",
                                   "number or range",
                                   "vector",
                                   "quaternion",
                                   "colour",
                                   "curve",
                                   "gradient",
                                   "",
                                   "text",
                                   "file",
                                   "id",
                                   "list",
                                   "group"};
    if (property.isMap)
        return "names and values";
    if (property.media == model::MediaType::Scene)
        return "id of a group, or scene file";

    std::string text = typeNames.at(static_cast<std::size_t>(property.type));
    if (!property.options.empty() && !property.isOption("")) {
        if (!text.empty())
            text += property.type == model::ValueType::File ? ", " : " of ";
        text += fmt::format("`{}`", fmt::join(property.options, "`, `"));
    }
    if (property.role != model::ObjectRole::Any)
        text += " of " + model::describe(property.role);
    if (!property.domain.empty())
        text += " over " + property.domain;
    const bool isColor =
        property.type == model::ValueType::Rgba || property.type == model::ValueType::ColorGradient;
    if (property.maximum != model::maxPropertyValue && !isColor)
        text += fmt::format(", {} to {}", property.minimum, property.maximum);
    else if (property.minimum != -model::maxPropertyValue && !isColor)
        text += fmt::format(", from {}", property.minimum);
    return property.unit.empty() ? text : fmt::format("{} ({})", text, property.unit);
}

std::string formatDefaultValue(const model::Property& property) {
    std::string text = formatJson(writeValue(property.defaultValue, property, {}));
    std::erase_if(text, [](char letter) { return letter == '\n' || letter == ' '; });
    return text;
}

void appendRows(std::string& out, std::span<const model::Property> properties,
                const std::string& prefix) {
    for (const model::Property& property : properties) {
        out +=
            fmt::format("| `{}{}` | {} | {} | `{}` | {} | {} |\n", prefix, property.key,
                        property.label, describeAllowedValues(property),
                        formatDefaultValue(property), property.keyable ? "yes" : "", property.help);
        if (property.type == model::ValueType::Group)
            appendRows(out, property.fields, prefix + property.key + ".");
        else if (property.type == model::ValueType::List && !property.isMap)
            appendRows(out, property.element().fields, prefix + property.key + ".N.");
    }
}

void appendSection(std::string& out, const std::string& title, const std::string& help,
                   std::span<const model::Property> properties) {
    out += fmt::format("\n## {}\n\n{}\n", title, help);
    if (!properties.empty())
        out +=
            "\n| Key | Label | Values | Default | Keyable | Meaning |\n|---|---|---|---|---|---|\n";
    appendRows(out, properties, "");
}

} // namespace

std::string propertyReference(const model::KindRegistry& kinds) {
    std::string out = fmt::format("# Properties\n\n`emberline reference` prints this page. A "
                                  "default is what a file means by leaving the\n"
                                  "property out. Numbers with no stated limit stay within ±{}.\n",
                                  model::maxPropertyValue);
    appendSection(out, "Scene", model::sceneKind().help, model::sceneKind().properties);
    appendSection(out, "Every object", "Beside its `id`, `kind`, `tracks` and `drivers`.",
                  model::commonProperties());
    for (const model::Kind* kind : kinds.kinds())
        appendSection(out, '`' + kind->key + '`', kind->help,
                      std::span(kind->properties).subspan(model::commonProperties().size()));
    appendSection(out, "Track modifiers", "The entries of a track's `modifiers`.",
                  model::modifierProperties());
    appendSection(out, "Easing", "Fields of a key.", model::easingProperties());
    return out;
}

} // namespace ember::io
