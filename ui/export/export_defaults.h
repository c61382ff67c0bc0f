#pragma once

#include "model/scene_settings.h"

#include <QStringList>

/// Settings that the Export window fills in automatically.
namespace ember::ui {

/// The formats' display names, in the order of `ExportFormat`.
QStringList exportFormatLabels();

/// Sets the format and updates the file name to match. Changing to or from a sprite sheet also
/// resets the settings whose defaults differ for a sheet: size, frames, camera fit and
/// transparency.
model::ExportSettings withFormat(model::ExportSettings settings, model::ExportFormat format,
                                 const model::SceneSettings& scene);

/// Sets the output path, and picks the format from its extension.
model::ExportSettings withOutput(model::ExportSettings settings, const std::string& output,
                                 const model::SceneSettings& scene);

} // namespace ember::ui
