#pragma once

#include "authoring/authoring.h"

/// Texts that name a state, a joint, a clip and so on.
namespace ember {

/// What a slot of `object` could name, sorted.
std::vector<std::string> namesFor(const AuthoringRegistry& registry, const Document& document,
                                  const Object& object, const Slot& slot);

/// Names in use that stand for nothing, and scripts that do not compile.
Diagnostics doubtsAboutTexts(const AuthoringRegistry& registry, const Document& document,
                             const Object& object);

/// Changes a name where it is declared, and wherever the object or one that refers to it uses it.
void renameEverywhere(const AuthoringRegistry& registry, Document& document, const ObjectId& id,
                      const Slot& declaration, const std::string& name);

} // namespace ember
