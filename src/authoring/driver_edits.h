#pragma once

#include "model/named_paths.h"
#include "model/parameters.h"

#include <set>

namespace ember::authoring {

/// Replaces the drivers at or inside a value by one.
void setDriver(model::Object& object, const model::PropertyPath& propertyPath,
               const std::string& code);

/// Replaces every driver that sets any part of a value by what it gives: a constant, or keys over
/// the length of the scene. `resolved` is the resolved form of `document`.
Result<> bakeDrivers(model::Document& document, const model::Document& resolved,
                     const model::PropertyAddress& address);

/// The type of parameter that can drive a value. Nothing if none can.
std::optional<model::Parameter::Type> parameterTypeFor(const model::Object& object,
                                                       const model::PropertyPath& propertyPath);

/// Drives a value by a parameter of the nearest group around it, or else of the scene, and adds
/// that parameter if it is new. The value does not change, except that a colour takes an existing
/// parameter's.
Result<> exposeAsParameter(model::Document& document, const model::PropertyAddress& address,
                           const std::string& name);

/// Copies a parameter with its keys and drivers, over any that `to` has with the new name.
void copyParameter(const model::Object& from, const std::string& name, model::Object& to,
                   const std::string& newName);

/// The names that an object's drivers pass to `param`, and those of the markers that start it.
std::set<std::string> parameterNamesUsedBy(const model::Object& object);

/// The properties in which an object names a marker or a trigger.
std::vector<model::PropertyPath> markerPathsOf(const model::Object& object);

/// Also renames it in the drivers and emitters under its owner, and in the owner's instances.
Result<> renameParameter(model::Document& document, const model::ObjectId& owner,
                         const std::string& from, const std::string& to);

} // namespace ember::authoring
