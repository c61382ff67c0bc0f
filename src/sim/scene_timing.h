#pragma once

#include "model/document.h"

#include <set>

namespace ember::sim {

/// When a scene's emitters stop, and how long their particles can last.
struct SceneTiming {
    Ticks end = 0;    ///< `distantFuture` if one never stops.
    Ticks tail = 0;   ///< The longest that anything lasts after it is emitted.
    Ticks finish = 0; ///< When the last particle has died and the last key has passed.

    bool operator==(const SceneTiming&) const = default;
};

/// Measures the `shown` objects of a resolved document.
SceneTiming measureTiming(const model::Document& document, const std::set<model::ObjectId>& shown);

} // namespace ember::sim
