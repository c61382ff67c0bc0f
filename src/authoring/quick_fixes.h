#pragma once

#include "authoring/tools.h"
#include "sim/point_source.h"

/// Quick fixes and edits that several families of kinds offer.
namespace ember::authoring {

/// Sets constant values, removing any keys on those properties.
Result<> setConstantValues(model::Document& document, const model::ObjectId& id,
                           const ValuesByPath& values);

/// An operation that sets constant values on the object `id`, whichever object it is run on.
Operation makeSetValuesOperation(std::string label, model::ObjectId id, ValuesByPath values);

/// The candidates that are not empty.
std::vector<QuickFix> collectQuickFixes(std::initializer_list<std::optional<QuickFix>> candidates);

/// Offers gravity to an object that should fall, and a floor if `needsFloor`. Nothing if the scene
/// already has what it needs.
std::optional<QuickFix> quickFixForFalling(const model::Document& document,
                                           const model::Object& object, bool needsFloor);

/// Offers to turn the nearest visible shape that does not collide into a collider. Skips `ignored`.
std::optional<QuickFix> quickFixForNonColliders(const AuthoringRegistry& registry,
                                                const model::Document& document,
                                                const model::Object& object,
                                                const std::vector<model::ObjectId>& ignored);

/// Warns if the path or the shape that particles are scattered over has not been chosen.
model::Diagnostics diagnosePointSource(const sim::PointSourceSettings& settings,
                                       sim::PointSourceType type);

/// Whether another object fires this one, as a parent does its sub-emitter or a character its dust.
bool isReferencedAsEmitter(const model::Document& document, const model::Object& object);

} // namespace ember::authoring
