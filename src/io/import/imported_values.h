#pragma once

#include "algo/rigs/clip.h"
#include "model/object.h"

namespace ember::io {

void setImportedProperty(model::Object& object, const std::string& path, const model::Value& value);

/// The number is kept within the property's limits, and one that is not finite is ignored.
void setImportedNumber(model::Object& object, const std::string& path, double number);

/// The first clip, and each later clip that animates no channel of those before it.
std::vector<const rigs::Clip*> compatibleClips(const std::vector<rigs::Clip>& clips);

} // namespace ember::io
