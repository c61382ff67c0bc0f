#pragma once

#include "model/scene_settings.h"

#include <QStringList>

/// What the Export window fills in for the artist.
namespace ember {

/// In the order of `ExportFormat`.
QStringList formatTitles();

/// The file's name follows the format. Changing to a sheet or from one also resets what a sheet
/// wants otherwise: its size and frames, a fitted camera and no background.
ExportSettings withFormat(ExportSettings settings, ExportFormat format, const SceneSettings& scene);

/// The format follows the name's extension.
ExportSettings withOutput(ExportSettings settings, const std::string& output,
                          const SceneSettings& scene);

} // namespace ember
