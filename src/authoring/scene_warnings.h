#pragma once

#include "authoring/authoring.h"
#include "model/validation.h"

namespace ember {

/// Finds what is valid but probably unintended: spawn cycles, files that could not be read, and
/// each kind's diagnostics.
std::vector<Fault> findWarnings(const AuthoringRegistry& registry, const Document& document);

} // namespace ember
