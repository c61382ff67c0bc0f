#pragma once

#include "model/object.h"
#include "model/property_table.h"

#include <span>

namespace ember::model {

/// A named value that drivers read with `param`. Only the member for its type is used.
struct Parameter {
    enum class Type { Number, Color, Trigger };

    std::string name;
    Type type = Type::Number;
    double number = 0;
    image::Color color{1};
    /// It fires at each key that is on or, with no keys, at time 0 if it is on.
    bool trigger = false;

    Value value() const;
    void setValue(const Value& value);
    bool operator==(const Parameter&) const = default;
};

/// Sorted by name, and no two have the same name.
using Parameters = std::vector<Parameter>;

table::PropertyTable<Parameter> parameterTable();

/// Convert between a parameter and its entry in the `parameters` property.
Value entryOf(const Parameter& parameter);
Parameter parameterOfEntry(const Value& entry);

/// The `parameters` property of a kind.
template <class Owner>
table::PropertyBuilder<Owner> parametersProperty(Parameters Owner::*member) {
    table::PropertyBuilder<Owner> builder =
        table::list("parameters", member, "parameter", parameterTable());
    builder.property.isMap = true;
    return builder.section("Parameters")
        .appearanceOnly()
        .keywords("exposed, inputs, controls, variables, trigger");
}

/// Null if the kind has no parameters.
const Property* parametersPropertyOf(const Kind& kind);

std::span<const Parameter> parametersOf(const Object& object);
const Parameter* findParameter(const Object& object, std::string_view name);

/// The path of a parameter's value. If the object lacks the parameter, it is the path that
/// `addParameter` would give it.
PropertyPath valuePathOf(const Object& object, const Parameter& parameter);

/// Does nothing if the object has a parameter with that name, or has no room for another.
void addParameter(Object& object, const Parameter& parameter);

/// Also removes its keys and drivers.
void removeParameter(Object& object, std::string_view name);

/// The times at which one of the object's triggers fires.
std::vector<Ticks> firingTimesOf(const Object& object, const Parameter& trigger);

} // namespace ember::model
