#include "model/property.h"

#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace ember::model {

bool Property::isOption(std::string_view name) const {
    return std::find(options.begin(), options.end(), name) != options.end();
}

double Property::clamped(double number) const {
    return std::clamp(type == ValueType::Integer ? std::round(number) : number, minimum, maximum);
}

const Property* findProperty(const Properties& table, std::string_view key) {
    const auto found = std::find_if(table.begin(), table.end(),
                                    [&](const Property& property) { return property.key == key; });
    return found == table.end() ? nullptr : &*found;
}

std::vector<std::string> propertyKeysOf(const Properties& table) {
    std::vector<std::string> keys;
    for (const Property& property : table)
        keys.push_back(property.key);
    return keys;
}

bool containsValueType(const Property& property, ValueType type) {
    return property.type == type ||
           std::any_of(property.fields.begin(), property.fields.end(),
                       [type](const Property& field) { return containsValueType(field, type); });
}

std::string describe(ObjectRole role) {
    constexpr std::array descriptions{"an object",
                                      "a camera",
                                      "a path",
                                      "a shape",
                                      "an object with a surface",
                                      "an emitter",
                                      "a pattern",
                                      "a gather force",
                                      "a flock or a character",
                                      "a character, a script or a rigid body",
                                      "a tracker",
                                      "a state machine",
                                      "a rigid body",
                                      "a text or an SVG shape"};
    return descriptions.at(static_cast<std::size_t>(role));
}

bool Property::namesFile(std::string_view value) const {
    return media == MediaType::Scene ? lowercase(value).ends_with(".json") : !isOption(value);
}

} // namespace ember::model
