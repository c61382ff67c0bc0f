#pragma once

#include "algo/image/raster.h"
#include "core/time.h"
#include "model/property_table.h"

namespace ember::model {

constexpr int maxImageSide = 8192;

/// The order matters: image sequences, then videos, the sprite sheet, and formats with no image.
enum class ExportFormat { Png, Exr, Mp4, Webm, Mov, Gif, Sheet, Baked, Glb, Bvh, Pack, Vdb };

/// One number for each pixel, which a channel of a packed sheet can hold.
enum class SheetChannel {
    Zero,
    One,
    Red,
    Green,
    Blue,
    Alpha,
    NormalRight,
    NormalUp,
    NormalDown,
    NormalOut,
    Emissive,
    Depth,
    MotionRight,
    MotionUp,
    MotionDown,
    LitRight,
    LitTop,
    LitBack,
    LitLeft,
    LitBottom,
    LitFront
};

/// Red, green, blue and alpha.
using ChannelLayout = std::array<SheetChannel, 4>;

/// What to export and how. Its property table documents each member, and drives a scene's export
/// presets, the Export window and the command line's options.
struct ExportSettings {
    enum class Alpha { Auto, Straight, Premultiplied };
    enum class BitDepth { Eight, Sixteen };
    enum class GodotVersion { Four, Three, None };
    enum class Packing { None, Unity, Unreal, Godot, Custom };

    std::string name;
    ExportFormat format = ExportFormat::Png;
    std::string output;
    std::int64_t firstFrame = 0;
    std::int64_t lastFrame = -1;
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::vector<std::string> objectIds;

    std::int64_t columns = 0;
    std::int64_t rows = 0;
    std::int64_t padding = 0;
    std::int64_t bleed = 0;
    bool powerOfTwo = false;
    GodotVersion godot = GodotVersion::Four;
    bool resample = false;
    bool trim = false;

    bool normalPass = false;
    bool emissivePass = false;
    bool depthPass = false;
    bool sixWayPass = false;
    bool motionVectors = false;
    Packing packing = Packing::None;
    SheetChannel packedRed = SheetChannel::NormalRight;
    SheetChannel packedGreen = SheetChannel::NormalUp;
    SheetChannel packedBlue = SheetChannel::Emissive;
    SheetChannel packedAlpha = SheetChannel::Alpha;
    double motionRange = 0.05;

    bool loop = false;
    bool segments = false;
    std::int64_t crossFade = 0;

    bool fitCamera = false;
    bool transparent = false;
    bool pixelArt = false;
    Alpha alpha = Alpha::Auto;
    image::BlendSpace blendSpace = image::BlendSpace::Linear;
    BitDepth bitDepth = BitDepth::Eight;
    std::int64_t supersample = 1;
    double shutter = 0;
    std::int64_t blurSamples = 16;

    std::int64_t quality = 80;
    bool audio = true;
    std::int64_t particleLimit = 2000;

    bool isImageSequence() const { return format <= ExportFormat::Exr; }
    bool isVideo() const { return format >= ExportFormat::Mp4 && format <= ExportFormat::Gif; }
    bool isSheet() const { return format == ExportFormat::Sheet; }
    bool isPack() const { return format == ExportFormat::Pack; }
    bool isVolumeSequence() const { return format == ExportFormat::Vdb; }
    bool hasFileForEachFrame() const { return isImageSequence() || isVolumeSequence(); }
    bool hasImages() const { return format < ExportFormat::Baked; }

    FrameRange frameRange() const { return {firstFrame, lastFrame}; }
    glm::ivec2 size() const { return {width, height}; }

    /// What the packed sheet holds, if there is one.
    std::optional<ChannelLayout> packedLayout() const;

    /// How the exported pixels are stored.
    image::PixelEncoding encoding() const;

    bool operator==(const ExportSettings&) const = default;
};

const table::PropertyTable<ExportSettings>& exportTable();
const Properties& exportProperties();

/// The file extension, without the dot.
std::string extensionFor(ExportFormat format);

} // namespace ember::model
