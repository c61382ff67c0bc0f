#pragma once

#include "authoring/tools.h"

namespace ember::kinds {

/// The authoring of every kind in `allKinds`.
const authoring::AuthoringRegistry& allAuthoring();

inline const authoring::Authoring& authoringOf(const model::Object& object) {
    return allAuthoring().of(object);
}

/// Null unless the object's kind has the tool.
template <class Tool>
const Tool* toolOf(const model::Object& object) {
    return allAuthoring().toolOf<Tool>(object.kind());
}

} // namespace ember::kinds
