#pragma once

#include "core/loop.h"
#include "sim/frame.h"

/// A simulated volume never repeats, so a loop blends it. Near the loop's beginning, the frame is
/// mixed with the one a whole period later, which goes on from the loop's end.
namespace ember::sim {

/// The document's objects that have a simulated volume in `frame`, and those that they carry.
std::set<model::ObjectId> objectsBlendedAtSeam(const model::Document& document, const Frame& frame);

/// Whether a frame at `time` takes anything from the later one.
bool isNearSeam(const Loop& loop, Ticks time);

/// Volumes are blended. Each particle comes from one frame or the other, by when it was born.
void blendAtSeam(const Loop& loop, const std::set<model::ObjectId>& ids, const Frame& later,
                 Frame& frame);

} // namespace ember::sim
