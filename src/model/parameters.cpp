#include "model/parameters.h"

#include "model/object_edits.h"

#include "model/named_paths.h"
#include <algorithm>

namespace ember::model {
namespace {

const Property& parameterEntryProperty() {
    static const Property entry = table::untypedGroup("parameter", parameterTable()).property;
    return entry;
}

template <Parameter::Type Wanted>
bool isParameterOfType(const Parameter& parameter) {
    return parameter.type == Wanted;
}

PropertyPath parameterListOf(const Object& object) {
    return PropertyPath(*parametersPropertyOf(object.kind()));
}

std::size_t sortedIndexOf(const Object& object, std::string_view name) {
    const std::span<const Parameter> all = parametersOf(object);
    return std::ranges::lower_bound(all, name, std::less<>(), &Parameter::name) - all.begin();
}

} // namespace

Value Parameter::value() const {
    if (type == Type::Number)
        return number;
    return type == Type::Color ? Value(color) : Value(trigger);
}

void Parameter::setValue(const Value& value) {
    if (type == Type::Number)
        number = value.as<double>();
    else if (type == Type::Color)
        color = value.as<image::Color>();
    else
        trigger = value.as<bool>();
}

table::PropertyTable<Parameter> parameterTable() {
    using namespace table;
    using enum Parameter::Type;
    return {
        text("name", &Parameter::name).help("The name by which drivers and instances know it."),
        choice("type", &Parameter::type, {"number", "color", "trigger"})
            .help("What the parameter holds."),
        number("number", &Parameter::number)
            .keyable()
            .appearanceOnly()
            .when(isParameterOfType<Number>)
            .help("A number that drivers can read."),
        color("color", &Parameter::color)
            .keyable()
            .appearanceOnly()
            .when(isParameterOfType<Color>)
            .help("A colour that drivers can read."),
        flag("trigger", &Parameter::trigger)
            .keyable()
            .appearanceOnly()
            .when(isParameterOfType<Trigger>)
            .help("Fires the emitters that start on a marker with this name."),
    };
}

const Property* parametersPropertyOf(const Kind& kind) {
    const auto found = std::ranges::find_if(kind.properties, &Property::isMap);
    return found == kind.properties.end() ? nullptr : &*found;
}

std::span<const Parameter> parametersOf(const Object& object) {
    const Property* property = parametersPropertyOf(object.kind());
    if (!property)
        return {};
    return *static_cast<const Parameters*>(
        property->address(object.kind().settingsAddress(object.settings)));
}

const Parameter* findParameter(const Object& object, std::string_view name) {
    const std::span<const Parameter> all = parametersOf(object);
    const std::size_t index = sortedIndexOf(object, name);
    return index < all.size() && all[index].name == name ? &all[index] : nullptr;
}

PropertyPath valuePathOf(const Object& object, const Parameter& parameter) {
    constexpr std::size_t firstValueField = 2;
    return parameterListOf(object)
        .child(sortedIndexOf(object, parameter.name))
        .child(firstValueField + static_cast<std::size_t>(parameter.type));
}

Value entryOf(const Parameter& parameter) {
    return parameterEntryProperty().get(&parameter);
}

Parameter parameterOfEntry(const Value& entry) {
    Parameter parameter;
    parameterEntryProperty().set(&parameter, entry);
    return parameter;
}

void addParameter(Object& object, const Parameter& parameter) {
    const PropertyPath list = parameterListOf(object);
    const std::size_t index = sortedIndexOf(object, parameter.name);
    if (findParameter(object, parameter.name))
        return;
    insertListEntry(object, list, index);
    object.setValue(list.child(index), entryOf(parameter));
}

void removeParameter(Object& object, std::string_view name) {
    if (!findParameter(object, name))
        return;
    const PropertyPath list = parameterListOf(object);
    const std::string path = list.path() + '.' + std::string(name);
    removeListEntry(object, list, sortedIndexOf(object, name));

    // A name may contain a dot, so a path within this one can still be another parameter's.
    std::erase_if(object.drivers, [&](const auto& driver) {
        return isPathWithin(driver.first, path) && !findNamedPath(object, driver.first);
    });
}

std::vector<Ticks> firingTimesOf(const Object& object, const Parameter& trigger) {
    const Track* track = object.track(valuePathOf(object, trigger).path());
    if (!track)
        return trigger.trigger ? std::vector<Ticks>{0} : std::vector<Ticks>();

    std::vector<Ticks> times;
    for (const curves::Key& key : track->keys()) {
        if (key.value.x >= 0.5)
            times.push_back(key.time);
    }
    return times;
}

} // namespace ember::model
