#pragma once

#include "authoring/authoring.h"

/// Support for text properties that name a state, a joint, a clip and so on.
namespace ember {

/// The names that a property of `object` could take, sorted.
std::vector<std::string> namesFor(const AuthoringRegistry& registry, const Document& document,
                                  const Object& object, const Slot& slot);

/// Reports names that refer to nothing, and scripts that do not compile.
Diagnostics doubtsAboutTexts(const AuthoringRegistry& registry, const Document& document,
                             const Object& object);

/// Changes a name where it is declared, and wherever the object or an object that refers to it uses
/// the name.
void renameEverywhere(const AuthoringRegistry& registry, Document& document, const ObjectId& id,
                      const Slot& declaration, const std::string& name);

} // namespace ember
