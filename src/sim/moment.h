#pragma once

#include "model/document.h"

namespace ember {

/// What is needed to evaluate an object: its document and a time.
struct Moment {
    const Document& document;
    const Object& object;
    Ticks time;

    /// The phase of a pattern that changes with time. A kind that takes its phase from here can be
    /// looped seamlessly.
    Age age(double perSecond) const { return ageAt(time, perSecond, document.loop()); }
};

} // namespace ember
