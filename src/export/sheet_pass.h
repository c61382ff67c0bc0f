#pragma once

#include "model/export_settings.h"

#include <map>
#include <set>

namespace ember::exports {

/// One image of a sheet. Motion follows the others that are rendered, as it needs the next frame.
enum class SheetPass { Color, Emissive, SixWayA, SixWayB, Normal, Depth, Motion, Packed };

/// As in a file's name: "six-way-a".
std::string nameOf(SheetPass pass);

/// The path of a pass, given that of the colour sheet.
std::string pathOf(SheetPass pass, const std::string& colorPath);

/// The passes that a job writes, starting with the colour.
std::vector<SheetPass> writtenPassesOf(const model::ExportSettings& settings);

/// What must be rendered to make `passes`: the packed one is replaced by those that it reads.
std::set<SheetPass> renderedPassesFor(const std::vector<SheetPass>& passes,
                                      const model::ExportSettings& settings);

/// One frame of each rendered pass.
using PassImages = std::map<SheetPass, image::Raster>;

/// Adds the packed pass, if the settings have one and `images` holds all that it reads.
void addPackedPass(const model::ExportSettings& settings, PassImages& images);

/// What a pass holds where nothing is drawn, from 0 to 1.
glm::vec4 emptyValueOf(SheetPass pass);

} // namespace ember::exports
