#pragma once

#include "authoring/tools.h"
#include "sim/source.h"

/// Quick fixes and edits that several families of kinds offer.
namespace ember {

/// Sets constant values, removing any keys on those properties.
Result<> setOutright(Document& document, const ObjectId& id, const ValuesByPath& values);

/// An operation that sets constant values on the object `id`, whichever object it is run on.
Operation settingOf(std::string label, ObjectId id, ValuesByPath values);

/// The candidates that are not empty.
std::vector<Advice> adviceAmong(std::initializer_list<std::optional<Advice>> maybes);

/// Offers gravity to an object that should fall, and a floor if `needsFloor`. Nothing if the scene
/// already has what it needs.
std::optional<Advice> adviceOnFalling(const Document& document, const Object& object, bool lands);

/// Offers to make the nearest visible shape that does not collide into a collider, apart from the
/// objects in `ignored`.
std::optional<Advice> adviceOnWalls(const AuthoringRegistry& registry, const Document& document,
                                    const Object& object, const std::vector<ObjectId>& excused);

/// Warns if the path or the shape that particles are scattered over has not been chosen.
Diagnostics doubtsAboutSource(const SourceSettings& settings, SourceForm form);

} // namespace ember
