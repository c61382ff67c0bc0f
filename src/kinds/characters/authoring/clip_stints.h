#pragma once

#include "authoring/tools.h"
#include "kinds/characters/character.h"

namespace ember {

/// A character's own clips as the timeline shows them. Any keys on their offsets are ignored.
std::vector<Stint> stintsOfClips(const Document& document, const Object& object);

} // namespace ember
