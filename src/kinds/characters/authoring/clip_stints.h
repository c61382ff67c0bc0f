#pragma once

#include "authoring/tools.h"
#include "kinds/characters/character.h"

namespace ember {

/// The timeline strips of a character's clips. Keys on a clip's time offset are ignored.
std::vector<Stint> stintsOfClips(const Document& document, const Object& object);

} // namespace ember
