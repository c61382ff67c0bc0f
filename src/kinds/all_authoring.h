#pragma once

#include "authoring/tools.h"

namespace ember {

/// The authoring of every kind in `allKinds`.
const AuthoringRegistry& allAuthoring();

inline const Authoring& authoringOf(const Object& object) {
    return allAuthoring().of(object);
}

/// Null unless the object's kind has the tool.
template <class Tool>
const Tool* toolOf(const Object& object) {
    return allAuthoring().toolOf<Tool>(object.kind());
}

} // namespace ember
