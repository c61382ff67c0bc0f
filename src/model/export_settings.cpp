#include "model/export_settings.h"

namespace ember::model {
namespace {

using Export = ExportSettings;

constexpr double maxExportFrame = 1e8;

bool exportsImages(const Export& settings) {
    return settings.hasImages();
}
bool exportsFrames(const Export& settings) {
    return !settings.isPack();
}
bool exportsSheet(const Export& settings) {
    return settings.isSheet();
}
bool exportsMotionVectors(const Export& settings) {
    const ChannelLayout packed = settings.packedLayout().value_or(ChannelLayout());
    return settings.isSheet() &&
           (settings.motionVectors || std::ranges::any_of(packed, [](SheetChannel channel) {
                return channel >= SheetChannel::MotionRight && channel <= SheetChannel::MotionDown;
            }));
}
bool packsCustomChannels(const Export& settings) {
    return settings.isSheet() && settings.packing == Export::Packing::Custom;
}
bool canTrim(const Export& settings) {
    return settings.isSheet() && !settings.loop;
}
bool exportsLoop(const Export& settings) {
    return settings.hasImages() && settings.loop;
}
bool supportsAlpha(const Export& settings) {
    return settings.hasImages() && settings.format != ExportFormat::Mp4 &&
           settings.format != ExportFormat::Gif;
}
bool supportsEncodedAlpha(const Export& settings) {
    return supportsAlpha(settings) && settings.format != ExportFormat::Exr;
}
bool exportsPng(const Export& settings) {
    return settings.format == ExportFormat::Png || settings.isSheet();
}
bool hasMotionBlur(const Export& settings) {
    return settings.hasImages() && settings.shutter > 0;
}
bool isLossy(const Export& settings) {
    return settings.format == ExportFormat::Mp4 || settings.format == ExportFormat::Webm;
}
bool supportsAudio(const Export& settings) {
    return settings.isVideo() && settings.format != ExportFormat::Gif;
}
bool exportsGlb(const Export& settings) {
    return settings.format == ExportFormat::Glb;
}

table::PropertyBuilder<Export> packedChannelProperty(const char* key, SheetChannel Export::*member,
                                                     const char* label) {
    return table::choice(key, member,
                         {"zero",      "one",          "red",          "green",       "blue",
                          "alpha",     "normal-right", "normal-up",    "normal-down", "normal-out",
                          "emissive",  "depth",        "motion-right", "motion-up",   "motion-down",
                          "lit-right", "lit-top",      "lit-back",     "lit-left",    "lit-bottom",
                          "lit-front"})
        .label(label)
        .when(packsCustomChannels)
        .help("What this channel of the packed sheet holds.");
}

table::PropertyTable<Export> sheetPassTable() {
    using namespace table;
    return {
        flag("normal_pass", &Export::normalPass)
            .section("Passes")
            .label("Normal")
            .when(exportsSheet)
            .keywords("normal map")
            .help("Also writes a sheet of normals, with green up."),
        flag("emissive_pass", &Export::emissivePass)
            .label("Emissive")
            .when(exportsSheet)
            .keywords("emission, glow")
            .help("Also writes a sheet of what glows with no light on it."),
        flag("depth_pass", &Export::depthPass)
            .label("Depth")
            .when(exportsSheet)
            .keywords("z, height")
            .help("Also writes a sheet of depth, from black at the nearest to white at the "
                  "furthest."),
        flag("six_way_pass", &Export::sixWayPass)
            .label("Six-way lighting")
            .when(exportsSheet)
            .keywords("6-way, lightmap, relight")
            .help("Also writes two sheets of the effect lit from six sides, so that an engine can "
                  "relight it."),
        flag("motion_vectors", &Export::motionVectors)
            .when(exportsSheet)
            .keywords("optical flow")
            .help("Also writes a sheet of how far each pixel moves by the next frame, for smooth "
                  "frame blending in a game engine."),
        number("motion_range", &Export::motionRange)
            .within(0.001, 1)
            .dragStep(0.001)
            .when(exportsMotionVectors)
            .help("The longest motion that a vector can store, as a fraction of the frame's size."),
        choice("packing", &Export::packing, {"none", "unity", "unreal", "godot", "custom"})
            .label("Packed sheet")
            .when(exportsSheet)
            .keywords("channel packing, swizzle")
            .help("Also writes a sheet with a channel from any pass in each of its own. An "
                  "engine's preset packs the normal and the motion, in that engine's directions."),
        packedChannelProperty("packed_red", &Export::packedRed, "Red"),
        packedChannelProperty("packed_green", &Export::packedGreen, "Green"),
        packedChannelProperty("packed_blue", &Export::packedBlue, "Blue"),
        packedChannelProperty("packed_alpha", &Export::packedAlpha, "Alpha"),
    };
}

table::PropertyTable<Export> exportOutputTable() {
    using namespace table;
    return {
        text("name", &Export::name).section("Output").help("The name of the export preset."),
        choice("format", &Export::format,
               {"png", "exr", "mp4", "webm", "mov", "gif", "sheet", "json", "glb", "bvh", "pack",
                "vdb"})
            .keywords("file type, flipbook, atlas, video, bake, game effect, runtime")
            .help("The kind of file to write: an image sequence, a video, a sprite sheet, baked "
                  "animation, a pack for the game runtime, or a sequence of OpenVDB volumes."),
        text("output", &Export::output)
            .label("File")
            .keywords("path, output")
            .help("The output path, relative to the scene's folder. In a sequence, each # "
                  "stands for one digit of the frame number."),
        integer("first_frame", &Export::firstFrame)
            .within(0, maxExportFrame)
            .when(exportsFrames)
            .keywords("start frame, range")
            .help("The first frame to export. Frames count from 0."),
        integer("last_frame", &Export::lastFrame)
            .within(-1, maxExportFrame)
            .when(exportsFrames)
            .keywords("end frame, range")
            .help("The last frame to export, inclusive. −1 means the scene's last frame, or as "
                  "many frames as a sheet's grid holds."),
        integer("width", &Export::width)
            .unit("px")
            .within(0, maxImageSide)
            .dragStep(2)
            .when(exportsImages)
            .keywords("resolution, size")
            .help("The width of each frame, or of the whole sprite sheet. 0 uses the scene's "
                  "width, or 256 for each cell of a sheet."),
        integer("height", &Export::height)
            .unit("px")
            .within(0, maxImageSide)
            .dragStep(2)
            .when(exportsImages)
            .keywords("resolution, size")
            .help("The height of each frame, or of the whole sprite sheet. 0 uses the scene's "
                  "height, or 256 for each cell of a sheet."),
        textList("only", &Export::objectIds, "id")
            .label("Objects")
            .keywords("only, selection")
            .help("Exports only these objects and their children. Other objects still affect the "
                  "simulation."),
    };
}

table::PropertyTable<Export> sheetLayoutTable() {
    using namespace table;
    return {
        integer("columns", &Export::columns)
            .section("Sprite sheet")
            .within(0, 1024)
            .dragStep(0.05)
            .when(exportsSheet)
            .help("The number of columns in the sprite sheet. 0 makes the grid roughly square."),
        integer("rows", &Export::rows)
            .within(0, 1024)
            .dragStep(0.05)
            .when(exportsSheet)
            .help("The number of rows in the sprite sheet. 0 uses as many as the frames need."),
        integer("padding", &Export::padding)
            .unit("px")
            .within(0, 256)
            .when(exportsSheet)
            .keywords("margin, gutter")
            .help("The empty margin on every side of each frame, inside its cell."),
        integer("bleed", &Export::bleed)
            .label("Edge bleed")
            .unit("px")
            .within(0, 64)
            .when(exportsSheet)
            .keywords("dilation, alpha bleed")
            .help("Spreads colour this far into the padding and under transparent pixels, so that "
                  "texture filtering shows no fringe."),
        flag("power_of_two", &Export::powerOfTwo)
            .when(exportsSheet)
            .keywords("POT")
            .help("Rounds the sheet's width and height up to powers of two."),
        choice("godot", &Export::godot, {"4", "3", "none"})
            .when(exportsSheet)
            .help("The version of Godot to write a SpriteFrames resource for."),
        flag("resample", &Export::resample)
            .label("Fit frames to grid")
            .when(exportsSheet)
            .keywords("resample, retime, stretch")
            .help("Spreads the range of frames evenly over the grid's cells, however many it has."),
        flag("trim", &Export::trim)
            .label("Trim empty frames")
            .when(canTrim)
            .keywords("auto range, first visible")
            .help(
                "Narrows the range to the first and the last frame in which anything is visible."),
    };
}

table::PropertyTable<Export> exportImageTable() {
    using namespace table;
    return {
        flag("loop", &Export::loop)
            .section("Loop")
            .label("Seamless loop")
            .when(exportsImages)
            .keywords("cycle, repeat")
            .help("Makes the effect repeat exactly over the exported frames."),
        flag("segments", &Export::segments)
            .label("Intro and outro")
            .when(exportsLoop)
            .help("Also writes an intro that builds up to the loop and an outro that dies away."),
        integer("cross_fade", &Export::crossFade)
            .label("Cross-fade")
            .unit("frames")
            .within(0, 10'000)
            .when(exportsLoop)
            .help("Hides the seam of a scene that cannot repeat exactly, by cross-fading over this "
                  "many frames."),

        flag("fit", &Export::fitCamera)
            .section("Image")
            .label("Fit camera")
            .when(exportsImages)
            .keywords("auto frame, crop")
            .help("Frames everything that is drawn in any exported frame, from the camera's "
                  "direction."),
        flag("transparent", &Export::transparent)
            .when(exportsImages)
            .keywords("alpha")
            .help("Leaves out the scene's background."),
        flag("pixel_art", &Export::pixelArt)
            .when(exportsImages)
            .keywords("palette, retro, hard pixels")
            .help("Writes hard pixels and hard alpha in a fixed palette. The palette, dither and "
                  "outline are in the scene's Pixel art settings."),
        choice("alpha", &Export::alpha, {"usual", "straight", "premultiplied"})
            .when(supportsAlpha)
            .optionLabels({{"usual", "Auto"}})
            .keywords("usual, associated, unassociated")
            .help("How colour is stored with alpha. Auto is premultiplied for OpenEXR and straight "
                  "for other formats."),
        choice("blend_space", &Export::blendSpace, {"linear", "srgb"})
            .label("Blend space")
            .when(supportsEncodedAlpha)
            .optionLabels({{"srgb", "sRGB"}})
            .keywords("blended in, gamma, colour space")
            .help("The colour space in which the export will be blended over a background: linear "
                  "for compositors and 3D engines, or sRGB for browsers and most 2D engines."),
        choice("bit_depth", &Export::bitDepth, {"8", "16"})
            .when(exportsPng)
            .keywords("colour depth")
            .help("The number of bits in each colour channel."),
        integer("supersample", &Export::supersample)
            .unit("×")
            .within(1, 8)
            .dragStep(0.03)
            .when(exportsImages)
            .keywords("anti-aliasing, SSAA")
            .help(
                "Smooths edges by rendering this many times as wide and high, then scaling down."),
        number("shutter", &Export::shutter)
            .label("Motion blur")
            .unit("°")
            .within(0, 360)
            .dragStep(1)
            .when(exportsImages)
            .keywords("shutter angle")
            .help("The shutter angle for motion blur. At 180° the shutter is open for half a "
                  "frame, centred on the frame; 0 turns blur off."),
        integer("blur_samples", &Export::blurSamples)
            .within(2, 256)
            .when(hasMotionBlur)
            .help("The number of sub-frames that are averaged for motion blur. More are smoother "
                  "and slower."),

        integer("quality", &Export::quality)
            .section("Video")
            .within(1, 100)
            .when(isLossy)
            .keywords("bitrate, compression")
            .help("The video's compression quality. Higher values look better and make a larger "
                  "file."),
        flag("audio", &Export::audio)
            .when(supportsAudio)
            .keywords("sound")
            .help("Includes the scene's audio in the video."),
        integer("most_particles", &Export::particleLimit)
            .section("glTF")
            .within(0, 100'000)
            .dragStep(10)
            .when(exportsGlb)
            .label("Particle limit")
            .keywords("most particles, max particles")
            .help("The maximum number of nodes for one object's particles. If more are alive at "
                  "once, they are written as points."),
    };
}

} // namespace

std::optional<ChannelLayout> ExportSettings::packedLayout() const {
    using enum SheetChannel;
    if (packing == Packing::None)
        return std::nullopt;
    if (packing == Packing::Custom)
        return ChannelLayout{packedRed, packedGreen, packedBlue, packedAlpha};
    return ChannelLayout{NormalRight, packing == Packing::Unreal ? NormalDown : NormalUp,
                         MotionRight, packing == Packing::Unity ? MotionUp : MotionDown};
}

image::PixelEncoding ExportSettings::encoding() const {
    image::PixelEncoding chosen{.space = blendSpace};
    if (format == ExportFormat::Mov || (exportsPng(*this) && bitDepth == BitDepth::Sixteen))
        chosen.bits = 16;
    if (!supportsAlpha(*this))
        chosen.alpha = image::AlphaEncoding::None;
    else if (alpha == Alpha::Premultiplied || (alpha == Alpha::Auto && format == ExportFormat::Exr))
        chosen.alpha = image::AlphaEncoding::Premultiplied;
    return chosen;
}

const table::PropertyTable<ExportSettings>& exportTable() {
    static const table::PropertyTable<Export> declarations = [] {
        table::PropertyTable<Export> all;
        for (const auto& part :
             {exportOutputTable(), sheetLayoutTable(), sheetPassTable(), exportImageTable()})
            all.insert(all.end(), part.begin(), part.end());
        return all;
    }();
    return declarations;
}

const Properties& exportProperties() {
    static const Properties all = table::properties(exportTable());
    return all;
}

std::string extensionFor(ExportFormat format) {
    if (format == ExportFormat::Pack)
        return "json";
    return format == ExportFormat::Sheet
               ? "png"
               : findProperty(exportProperties(), "format")->options.at(static_cast<int>(format));
}

} // namespace ember::model
