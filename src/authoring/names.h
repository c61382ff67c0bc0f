#pragma once

#include "authoring/authoring.h"

/// Support for text properties that name a state, a joint, a clip and so on.
namespace ember::authoring {

/// The names that a property of `object` could take, sorted.
std::vector<std::string> availableNamesFor(const AuthoringRegistry& registry,
                                           const model::Document& document,
                                           const model::Object& object,
                                           const model::PropertyPath& propertyPath);

/// Reports names that refer to nothing, and scripts that do not compile.
model::Diagnostics diagnoseNamesAndScripts(const AuthoringRegistry& registry,
                                           const model::Document& document,
                                           const model::Object& object);

/// Changes a name where it is declared, and wherever the object or an object that refers to it uses
/// the name.
void renameEverywhere(const AuthoringRegistry& registry, model::Document& document,
                      const model::ObjectId& id, const model::PropertyPath& declaration,
                      const std::string& name);

} // namespace ember::authoring
