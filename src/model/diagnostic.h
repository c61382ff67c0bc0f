#pragma once

#include "model/object.h"

namespace ember::model {

/// A warning about a setting that is valid but will not do what the artist expects.
struct Diagnostic {
    std::string path; ///< The property's path.
    std::string message;
};

using Diagnostics = std::vector<Diagnostic>;

/// One diagnostic for each of the object's expression modifiers and resolved drivers that fails at
/// `time`.
Diagnostics findFailedExpressions(const Object& object, Ticks time);

} // namespace ember::model
