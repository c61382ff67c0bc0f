#include "model/export_settings.h"

namespace ember {
namespace {

using Export = ExportSettings;

constexpr double lastNumberedFrame = 1e8;

bool makesPictures(const Export& settings) {
    return !settings.isData();
}
bool makesSheet(const Export& settings) {
    return settings.isSheet();
}
bool makesMotionVectors(const Export& settings) {
    return settings.isSheet() && settings.motionVectors;
}
bool makesLoop(const Export& settings) {
    return !settings.isData() && settings.loop;
}
bool keepsAlpha(const Export& settings) {
    return !settings.isData() && settings.format != ExportFormat::Mp4 &&
           settings.format != ExportFormat::Gif;
}
bool keepsEncodedAlpha(const Export& settings) {
    return keepsAlpha(settings) && settings.format != ExportFormat::Exr;
}
bool makesPng(const Export& settings) {
    return settings.format == ExportFormat::Png || settings.isSheet();
}
bool blursMotion(const Export& settings) {
    return !settings.isData() && settings.shutter > 0;
}
bool isLossy(const Export& settings) {
    return settings.format == ExportFormat::Mp4 || settings.format == ExportFormat::Webm;
}
bool carriesSound(const Export& settings) {
    return settings.isVideo() && settings.format != ExportFormat::Gif;
}
bool makesGlb(const Export& settings) {
    return settings.format == ExportFormat::Glb;
}

} // namespace

Encoding ExportSettings::encoding() const {
    Encoding chosen{.space = blendSpace};
    if (format == ExportFormat::Mov || (makesPng(*this) && bitDepth == Depth::Sixteen))
        chosen.bits = 16;
    if (!keepsAlpha(*this))
        chosen.alpha = AlphaForm::None;
    else if (alpha == Alpha::Premultiplied ||
             (alpha == Alpha::Usual && format == ExportFormat::Exr))
        chosen.alpha = AlphaForm::Premultiplied;
    return chosen;
}

const table::Lines<ExportSettings>& exportLines() {
    using namespace table;
    static const Lines<Export> lines{
        text("name", &Export::name).section("Output").help("What the preset is called."),
        choice("format", &Export::format,
               {"png", "exr", "mp4", "webm", "mov", "gif", "sheet", "json", "glb", "bvh"})
            .help("What to make."),
        text("output", &Export::output)
            .label("File")
            .help("From the scene's folder. For frames, each # stands for a digit of the number."),
        integer("first_frame", &Export::firstFrame)
            .within(0, lastNumberedFrame)
            .help("Frames count from 0."),
        integer("last_frame", &Export::lastFrame)
            .within(-1, lastNumberedFrame)
            .help("It is included. −1 is the scene's last, or as many as a sheet's grid holds."),
        integer("width", &Export::width)
            .unit("px")
            .within(0, largestImageSide)
            .dragStep(2)
            .when(makesPictures)
            .help("Of a frame, or of the whole sheet. 0 is the scene's, or 256 for each cell."),
        integer("height", &Export::height)
            .unit("px")
            .within(0, largestImageSide)
            .dragStep(2)
            .when(makesPictures)
            .help("As for the width."),
        textList("only", &Export::only, "id")
            .label("Objects")
            .help("Export just these objects and their children. The rest still act on them."),

        integer("columns", &Export::columns)
            .section("Sheet")
            .within(0, 1024)
            .dragStep(0.05)
            .when(makesSheet)
            .help("Cells across. 0 makes the grid about square."),
        integer("rows", &Export::rows)
            .within(0, 1024)
            .dragStep(0.05)
            .when(makesSheet)
            .help("Cells down. 0 is as many as the frames need."),
        integer("padding", &Export::padding)
            .unit("px")
            .within(0, 256)
            .when(makesSheet)
            .help("A margin on every side of each frame, within its cell."),
        integer("bleed", &Export::bleed)
            .label("Edge bleed")
            .unit("px")
            .within(0, 64)
            .when(makesSheet)
            .help("Spread colour this far into the padding and under clear pixels, so that "
                  "filtering shows no fringe."),
        flag("power_of_two", &Export::powerOfTwo)
            .when(makesSheet)
            .help("Round the sheet's width and height up to powers of two."),
        choice("godot", &Export::godot, {"4", "3", "none"})
            .when(makesSheet)
            .help("The version of Godot to write a SpriteFrames resource for."),
        flag("motion_vectors", &Export::motionVectors)
            .when(makesSheet)
            .help("Also write a sheet of how far each pixel moves by the next frame."),
        number("motion_range", &Export::motionRange)
            .within(0.001, 1)
            .dragStep(0.001)
            .when(makesMotionVectors)
            .help("The longest move that a vector can hold, as a share of the frame."),

        flag("loop", &Export::loop)
            .section("Loop")
            .label("Seamless loop")
            .when(makesPictures)
            .help("Make the effect repeat exactly over the frames."),
        flag("segments", &Export::segments)
            .label("Intro and outro")
            .when(makesLoop)
            .help("Also write an intro that builds up to the loop and an outro that dies away."),
        integer("cross_fade", &Export::crossFade)
            .label("Cross-fade")
            .unit("frames")
            .within(0, 10'000)
            .when(makesLoop)
            .help("For a scene that cannot repeat: hide the seam by fading over so many frames."),

        flag("fit", &Export::fit)
            .section("Picture")
            .label("Fit the camera")
            .when(makesPictures)
            .help("Frame all that is drawn in all the frames, from the camera's direction."),
        flag("transparent", &Export::transparent)
            .when(makesPictures)
            .help("Leave out the scene's background."),
        choice("alpha", &Export::alpha, {"usual", "straight", "premultiplied"})
            .when(keepsAlpha)
            .help("The usual is premultiplied for OpenEXR, and straight for the rest."),
        choice("blend_space", &Export::blendSpace, {"linear", "srgb"})
            .label("Blended in")
            .when(keepsEncodedAlpha)
            .help("How it will be laid over a background: in linear light, as compositors and 3D "
                  "engines do, or in sRGB, as browsers and most 2D engines do."),
        choice("bit_depth", &Export::bitDepth, {"8", "16"})
            .when(makesPng)
            .help("Bits for each channel."),
        integer("supersample", &Export::supersample)
            .unit("×")
            .within(1, 8)
            .dragStep(0.03)
            .when(makesPictures)
            .help("Draw this many times as wide and high, and average down."),
        number("shutter", &Export::shutter)
            .label("Motion blur")
            .unit("°")
            .within(0, 360)
            .dragStep(1)
            .when(makesPictures)
            .help("The shutter angle. At 180 it is open for half a frame, centred on the frame."),
        integer("blur_samples", &Export::blurSamples)
            .within(2, 256)
            .when(blursMotion)
            .help("How many moments are averaged while the shutter is open."),

        integer("quality", &Export::quality)
            .section("Video")
            .within(1, 100)
            .when(isLossy)
            .help("Higher looks better and makes a larger file."),
        flag("audio", &Export::audio).when(carriesSound).help("Include the scene's sound."),
        integer("most_particles", &Export::mostParticles)
            .section("glTF")
            .within(0, 100'000)
            .dragStep(10)
            .when(makesGlb)
            .help("The most nodes for one object's particles. If more are alive at once, they are "
                  "written as points."),
    };
    return lines;
}

const Properties& exportProperties() {
    static const Properties all = table::properties(exportLines());
    return all;
}

std::string extensionFor(ExportFormat format) {
    return format == ExportFormat::Sheet
               ? "png"
               : findProperty(exportProperties(), "format")->options.at(static_cast<int>(format));
}

} // namespace ember
