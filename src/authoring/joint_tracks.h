#pragma once

#include "model/document.h"

namespace ember::authoring {

/// The joint that a property poses: the title of its list entry, if that names a joint. Otherwise
/// it is empty.
std::string jointPosedBy(const model::Object& object, const model::PropertyPath& propertyPath);

/// Keys a channel as auto-key does. A joint's first key leaves the earlier frames as they were: the
/// old value is keyed too, at the joint's previous key or else one frame before.
void autoKey(model::Object& object, const model::PropertyPath& channel, Ticks time,
             const model::Value& value, Rate frames);

} // namespace ember::authoring
