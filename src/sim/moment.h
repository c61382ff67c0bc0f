#pragma once

#include "model/document.h"

namespace ember {

/// An object at one time.
struct Moment {
    const Document& document;
    const Object& object;
    Ticks time;

    /// Of a pattern that changes with time. A kind that takes it from here can be looped.
    Age age(double perSecond) const { return ageAt(time, perSecond, document.loop()); }
};

} // namespace ember
