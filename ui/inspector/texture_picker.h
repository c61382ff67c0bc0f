#pragma once

#include "ui/inspector/fields.h"

namespace ember::ui {

/// Puts a thumbnail before a texture's menu. A click on it opens a searchable grid of the built-in
/// textures.
Field withTexturePicker(const PropertyBinding& binding, const Field& menu);

} // namespace ember::ui
