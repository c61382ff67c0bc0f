#pragma once

#include "model/document.h"

namespace ember::exports {

/// Shortens the shutter interval so that no camera cut separates any of it from `time`. A cut is
/// one of the scene's, or a jump in the camera's position, direction or lens, as at a step key.
Interval clipShutterToCuts(const model::Document& document, Interval shutter, Ticks time);

} // namespace ember::exports
