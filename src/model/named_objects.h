#pragma once

#include "model/object_edits.h"

#include <set>

/// Objects that are named in text: by a driver, or as the source of an effect instance. Unlike a
/// reference, such a name may be wrong without making the document invalid.
namespace ember::model {

/// The property through which a kind plays a group or a scene file. Null for any other kind.
const Property* sourcePropertyOf(const Kind& kind);

/// The object's source: a group's id or a scene file's path. Empty if it has none.
std::string sourceOf(const Object& object);

/// The group or the loaded scene's settings that the object plays. Null if it is missing.
const Object* findSourceRoot(const Document& document, const Object& object);

/// The scene file that the object plays; null if it plays none, or the file was not read.
DocumentPtr findSourceScene(const Document& document, const Object& object);

/// What one of a driver's functions takes as its quoted arguments.
enum class DriverArgument { None, Address, Object, Parameter };
DriverArgument driverArgumentOf(std::string_view function);

/// Replaces the quoted arguments of an object's drivers. `change` returns each one's new text.
void changeDriverArguments(
    Object& object, const std::function<std::string(DriverArgument, const std::string&)>& change);

/// Changes the ids that an object's drivers and source name.
void renameNamedObjects(Object& object, const std::map<ObjectId, ObjectId>& newIds);

/// `ids`, and every object that they refer to or that their drivers read, transitively.
std::set<ObjectId> withDependencies(const Document& document, ObjectIds ids);

/// The objects that an object's drivers read.
ObjectIds objectsReadByDrivers(const Document& document, const Object& object);

} // namespace ember::model
