#pragma once

#include "authoring/operation.h"
#include "model/diagnostic.h"

namespace ember::characters {

/// Why a character that is told to move would slide, and the fix for it.
struct LocomotionProblem {
    model::Diagnostic diagnostic;
    std::optional<authoring::Operation> fix;
};

std::vector<LocomotionProblem> findLocomotionProblems(const model::Document& document,
                                                      const model::Object& object);

} // namespace ember::characters
