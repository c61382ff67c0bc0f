#pragma once

#include "io/json/json_node.h"
#include "model/property.h"

/// A curve is a list of `[at, value]` or `[at, value, slope in, slope out]`, and a gradient is a
/// list of `[at, [r, g, b, a]]`. A single number or colour is constant. `{"min": …, "max": …}`
/// holds a pair of curves or gradients.
namespace ember::io {

curves::LifeCurve readLifeCurve(const JsonNode& node, const model::Property& property);
curves::Gradient readGradient(const JsonNode& node);

OrderedJson writeLifeCurve(const curves::LifeCurve& curve);
OrderedJson writeGradient(const curves::Gradient& gradient);

} // namespace ember::io
