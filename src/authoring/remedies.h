#pragma once

#include "authoring/tools.h"
#include "sim/source.h"

/// Advice and edits that several families of kinds offer.
namespace ember {

/// Sets values for all time, in place of any keys.
Result<> setOutright(Document& document, const ObjectId& id, const ValuesByPath& values);

/// An operation that does that to the object `id`, whichever it is run on.
Operation settingOf(std::string label, ObjectId id, ValuesByPath values);

/// Those of them that there are.
std::vector<Advice> adviceAmong(std::initializer_list<std::optional<Advice>> maybes);

/// For something that should fall, and perhaps land: nothing if the scene lets it.
std::optional<Advice> adviceOnFalling(const Document& document, const Object& object, bool lands);

/// About the nearest solid in view that does not collide, other than those that are `excused`.
std::optional<Advice> adviceOnWalls(const AuthoringRegistry& registry, const Document& document,
                                    const Object& object, const std::vector<ObjectId>& excused);

/// Warns if the path or the shape that particles are scattered over has not been chosen.
Diagnostics doubtsAboutSource(const SourceSettings& settings, SourceForm form);

} // namespace ember
