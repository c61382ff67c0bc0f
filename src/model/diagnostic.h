#pragma once

#include "model/object.h"

namespace ember {

/// A setting that is allowed, but will not do what it suggests.
struct Diagnostic {
    std::string path; ///< Of the property.
    std::string message;
};

using Diagnostics = std::vector<Diagnostic>;

/// The object's tracks whose expressions fail at `time`.
Diagnostics failedExpressions(const Object& object, Ticks time);

} // namespace ember
