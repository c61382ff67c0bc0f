#pragma once

#include "model/scene_settings.h"

#include <QStringList>

/// Settings that the Export window fills in automatically.
namespace ember {

/// The formats' display names, in the order of `ExportFormat`.
QStringList formatTitles();

/// Sets the format and updates the file name to match. Changing to or from a sprite sheet also
/// resets the settings whose defaults differ for a sheet: size, frames, camera fit and
/// transparency.
ExportSettings withFormat(ExportSettings settings, ExportFormat format, const SceneSettings& scene);

/// Sets the output path, and picks the format from its extension.
ExportSettings withOutput(ExportSettings settings, const std::string& output,
                          const SceneSettings& scene);

} // namespace ember
