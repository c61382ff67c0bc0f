#pragma once

#include "authoring/authoring.h"
#include "kinds/flocks/flock.h"

/// Diagnostics, quick fixes and operations for flocks.
namespace ember::flocks {

/// Whether `target` is a kind of object that the behaviour can use.
bool isValidBehaviourTarget(const SteeringBehaviour& behaviour, const model::Object& target);

model::Diagnostics flockDiagnostics(const model::Document& document, const model::Object& object);
std::vector<authoring::QuickFix> flockQuickFixes(const authoring::AuthoringRegistry& registry,
                                                 const model::Document& document,
                                                 const model::Object& object);

/// Adds an emitter that draws a ribbon behind each agent.
Result<> addTrailsTo(const authoring::AuthoringRegistry& registry, model::Document& document,
                     const model::ObjectId& id, const authoring::OperationContext& context);

} // namespace ember::flocks
