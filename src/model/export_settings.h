#pragma once

#include "algo/image/raster.h"
#include "core/time.h"
#include "model/property_table.h"

namespace ember {

constexpr int largestImageSide = 8192;

/// The order matters: image sequences, then videos, the sprite sheet, and bakes.
enum class ExportFormat { Png, Exr, Mp4, Webm, Mov, Gif, Sheet, Baked, Glb, Bvh };

/// What to export and how. Its property table documents each member, and drives a scene's export
/// presets, the Export window and the command line's options.
struct ExportSettings {
    enum class Alpha { Usual, Straight, Premultiplied };
    enum class Depth { Eight, Sixteen };
    enum class Godot { Four, Three, None };

    std::string name;
    ExportFormat format = ExportFormat::Png;
    std::string output;
    std::int64_t firstFrame = 0;
    std::int64_t lastFrame = -1;
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::vector<std::string> only;

    std::int64_t columns = 0;
    std::int64_t rows = 0;
    std::int64_t padding = 0;
    std::int64_t bleed = 0;
    bool powerOfTwo = false;
    Godot godot = Godot::Four;
    bool motionVectors = false;
    double motionRange = 0.05;

    bool loop = false;
    bool segments = false;
    std::int64_t crossFade = 0;

    bool fit = false;
    bool transparent = false;
    Alpha alpha = Alpha::Usual;
    BlendSpace blendSpace = BlendSpace::Linear;
    Depth bitDepth = Depth::Eight;
    std::int64_t supersample = 1;
    double shutter = 0;
    std::int64_t blurSamples = 16;

    std::int64_t quality = 80;
    bool audio = true;
    std::int64_t mostParticles = 2000;

    bool isFrames() const { return format <= ExportFormat::Exr; }
    bool isVideo() const { return format >= ExportFormat::Mp4 && format <= ExportFormat::Gif; }
    bool isSheet() const { return format == ExportFormat::Sheet; }
    bool isData() const { return format >= ExportFormat::Baked; }

    FrameRange frames() const { return {firstFrame, lastFrame}; }
    glm::ivec2 size() const { return {width, height}; }

    /// How the exported pixels are stored.
    Encoding encoding() const;

    bool operator==(const ExportSettings&) const = default;
};

const table::Lines<ExportSettings>& exportLines();
const Properties& exportProperties();

/// The file extension, without the dot.
std::string extensionFor(ExportFormat format);

} // namespace ember
