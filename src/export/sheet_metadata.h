#pragma once

#include "model/export_settings.h"

namespace ember::exports {

/// A sprite sheet's grid of equal cells, filled row by row from the top left. Sizes are in pixels.
struct SheetLayout {
    glm::ivec2 size{1};
    glm::ivec2 cell{1};
    int columns = 1;
    int padding = 0;

    glm::ivec2 frameSize() const { return cell - 2 * padding; }
    glm::ivec2 cornerOf(std::int64_t frame) const {
        return glm::ivec2(frame % columns, frame / columns) * cell + padding;
    }
};

/// One sheet of an export.
struct SheetPage {
    std::string animation;
    std::string image; ///< A file name, without a folder.
    SheetLayout layout;
    std::int64_t frames = 1;
    bool loops = false;
    glm::dvec2 depthRange{
        0}; ///< What black and white are in a depth pass. Both are 0 if it has none.
};

/// TexturePacker's "JSON (hash)" format. `pivot` is a fraction of the frame, from its top left.
std::string texturePackerJson(const SheetPage& page, const model::ExportSettings& settings,
                              const Rate& rate, const glm::dvec2& pivot);

/// A Godot `SpriteFrames` resource with an animation for each page, to be saved beside the images.
std::string godotSpriteFrames(const std::vector<SheetPage>& pages,
                              model::ExportSettings::GodotVersion version, const Rate& rate);

} // namespace ember::exports
