#pragma once

#include "model/document.h"

namespace ember {

/// Shortens the shutter interval so that no camera cut separates any of it from `time`. A cut is a
/// jump in the camera's position, direction or lens, as at a step key.
Interval withinOneCut(const Document& document, Interval shutter, Ticks time);

} // namespace ember
