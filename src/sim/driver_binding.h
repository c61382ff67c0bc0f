#pragma once

#include "model/validation.h"
#include "sim/trajectory.h"

namespace ember::sim {

/// How many drivers may be evaluated to find the value of one.
constexpr int maxDriverCost = 200;

/// Turns each driver into a track or, if its value is constant, into that value, which costs
/// nothing to play. A faulty driver is left out, and an error is returned for it.
std::vector<model::SceneIssue> bindDrivers(model::Document& document,
                                           const Placement& placement = nullptr);

/// The values that a driver on `propertyPath` sets, one by one. Empty if it cannot be driven. One
/// that cannot be keyed takes only a constant driver.
std::vector<model::PropertyPath> drivenChannelsOf(const model::Object& object,
                                                  const model::PropertyPath& propertyPath);

} // namespace ember::sim
