#pragma once

#include "authoring/authoring.h"
#include "model/validation.h"

namespace ember {

/// What is allowed but probably not meant: files that could not be read, and the kinds' doubts.
std::vector<Fault> findWarnings(const AuthoringRegistry& registry, const Document& document);

} // namespace ember
