#pragma once

#include "authoring/tools.h"
#include "kinds/characters/character.h"

namespace ember::characters {

/// The timeline strips of a character's clips. Keys on a clip's time offset are ignored.
std::vector<authoring::ClipStrip> buildClipStrips(const model::Document& document,
                                                  const model::Object& object);

} // namespace ember::characters
