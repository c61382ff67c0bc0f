#include "io/scene/reference.h"

#include "io/scene/value_json.h"
#include "model/easing_properties.h"
#include "model/scene_settings.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember {
namespace {

std::string allowedValues(const Property& property) {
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
    std::string text = typeNames.at(static_cast<std::size_t>(property.type));
    if (!property.options.empty() && !property.isOption("")) {
        if (!text.empty())
            text += property.type == ValueType::File ? ", " : " of ";
        text += fmt::format("`{}`", fmt::join(property.options, "`, `"));
    }
    if (property.role != ObjectRole::Any)
        text += " of " + describe(property.role);
    if (!property.over.empty())
        text += " over " + property.over;
    const bool isColor = property.type == ValueType::Rgba || property.type == ValueType::Colors;
    if (property.maximum != largestNumber && !isColor)
        text += fmt::format(", {} to {}", property.minimum, property.maximum);
    else if (property.minimum != -largestNumber && !isColor)
        text += fmt::format(", from {}", property.minimum);
    return property.unit.empty() ? text : fmt::format("{} ({})", text, property.unit);
}

std::string defaultOf(const Property& property) {
    std::string text = formatJson(writeValue(property.initial, property, {}));
    std::erase_if(text, [](char letter) { return letter == '\n' || letter == ' '; });
    return text;
}

void appendRows(std::string& out, std::span<const Property> properties, const std::string& prefix) {
    for (const Property& property : properties) {
        out += fmt::format("| `{}{}` | {} | {} | `{}` | {} | {} |\n", prefix, property.key,
                           property.label, allowedValues(property), defaultOf(property),
                           property.keyable ? "yes" : "", property.help);
        if (property.type == ValueType::Group)
            appendRows(out, property.fields, prefix + property.key + ".");
        else if (property.type == ValueType::List)
            appendRows(out, property.element().fields, prefix + property.key + ".N.");
    }
}

void appendSection(std::string& out, const std::string& title, const std::string& help,
                   std::span<const Property> properties) {
    out += fmt::format("\n## {}\n\n{}\n", title, help);
    if (!properties.empty())
        out +=
            "\n| Key | Label | Values | Default | Keyable | Meaning |\n|---|---|---|---|---|---|\n";
    appendRows(out, properties, "");
}

} // namespace

std::string propertyReference(const Registry& kinds) {
    std::string out = fmt::format("# Properties\n\n`emberline reference` prints this page. A "
                                  "default is what a file means by leaving the\n"
                                  "property out. Numbers with no stated limit stay within ±{}.\n",
                                  largestNumber);
    appendSection(out, "Scene", sceneKind().help, sceneKind().properties);
    appendSection(out, "Every object", "Beside its `id`, `kind` and `tracks`.", commonProperties());
    for (const Kind* kind : kinds.kinds())
        appendSection(out, '`' + kind->key + '`', kind->help,
                      std::span(kind->properties).subspan(commonProperties().size()));
    appendSection(out, "Track modifiers", "The entries of a track's `modifiers`.",
                  modifierProperties());
    appendSection(out, "Easing", "Fields of a key.", easingProperties());
    return out;
}

} // namespace ember
