#pragma once

#include "model/document.h"

namespace ember {

/// The part of a shutter's interval that lies on the same side as `time` of every camera cut: a
/// jump in the camera's place, direction or lens, as at a step key.
Interval withinOneCut(const Document& document, Interval shutter, Ticks time);

} // namespace ember
