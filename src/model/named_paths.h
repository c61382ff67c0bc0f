#pragma once

#include "model/document.h"

/// Paths as files, commands and drivers write them. They differ from a `PropertyPath` only for a
/// parameter, which they call by name: "parameters.Intensity".
namespace ember::model {

/// The path of a value that the object has.
Result<PropertyPath> findNamedPath(const Object& object, std::string_view path);

std::string namedPathOf(const Object& object, const PropertyPath& propertyPath);

/// One value of one object, or of the scene's settings.
struct PropertyAddress {
    ObjectId object;
    PropertyPath propertyPath;
};

/// Finds "ID.PATH", or "scene.PATH" for the scene's settings.
Result<PropertyAddress> findAddress(const Document& document, std::string_view address);

std::string addressOf(const Object& object, const PropertyPath& propertyPath);

/// Each way to read an address as an object and the rest. An id may contain dots.
std::vector<std::pair<const Object*, std::string_view>> splitAddress(const Document& document,
                                                                     std::string_view address);

} // namespace ember::model
