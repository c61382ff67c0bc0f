#include "kinds/particles/look_properties.h"

#include "algo/geometry/turned_meshes.h"
#include "algo/procedural/sprites.h"

namespace ember {
namespace {

constexpr double brightest = 1000;
constexpr double mostFramesAcross = 32;

template <Drawing... Ways>
bool isDrawnAs(const Emitter& emitter) {
    return ((emitter.draw == Ways) || ...);
}

constexpr auto usesSprite = isDrawnAs<Drawing::Sprite, Drawing::Streak>;
constexpr auto canTurn = isDrawnAs<Drawing::Sprite, Drawing::Model>;

bool usesSpriteFile(const Emitter& emitter) {
    const std::vector<std::string>& names = builtInSpriteNames();
    return usesSprite(emitter) &&
           std::find(names.begin(), names.end(), emitter.sprite) == names.end();
}

bool loopsFrames(const Emitter& emitter) {
    return usesSprite(emitter) && emitter.play == FlipbookPlay::Loop;
}

bool canGlow(const Emitter& emitter) {
    return emitter.canGlow();
}

bool isHaze(const Emitter& emitter) {
    return emitter.blend == Blend::Haze;
}

bool hasTwoGradients(const Emitter& emitter) {
    return emitter.colorOverLife.max.has_value();
}

bool hasTrail(const Emitter& emitter) {
    return emitter.trail != Trail::None;
}

bool hasOwnTrail(const Emitter& emitter) {
    return emitter.hasOwnTrails();
}

table::Lines<Emitter> sizeLines() {
    using namespace table;
    return {
        range("size", &Emitter::size)
            .section("Size and spin")
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keyable()
            .help("The width that each particle is born with."),
        curve("size_over_life", &Emitter::sizeOverLife).atLeast(0).help("Multiplies the size."),
        number("tallness", &Emitter::tallness)
            .within(0, 1000)
            .when(canTurn)
            .help("Stretches each particle along its own Y axis."),
        range("angle", &Emitter::angle)
            .unit("°")
            .dragStep(1)
            .keyable()
            .when(canTurn)
            .help("How far each particle starts turned, anticlockwise."),
        range("spin", &Emitter::spin)
            .unit("°/s")
            .dragStep(1)
            .keyable()
            .when(canTurn)
            .help("How fast each turns, until it comes down on a collider."),
        curve("spin_over_life", &Emitter::spinOverLife).when(canTurn).help("Multiplies the spin."),
    };
}

table::Lines<Emitter> colorLines() {
    using namespace table;
    return {
        color("color", &Emitter::color)
            .section("Colour")
            .label("Colour")
            .keyable()
            .help("The tint that each particle is born with. The others here multiply it."),
        flag("inherit_color", &Emitter::inheritColor)
            .label("Inherit")
            .structural()
            .help("Whether a spawned particle is tinted by its parent's colour."),
        reference("colors_from", &Emitter::colorsFrom, ObjectRole::ColorSource)
            .label("Colours from")
            .lookOnly()
            .help("A force that gathers onto an image. Each particle is tinted as its own place "
                  "there is. Those that it spawns do not inherit that."),
        gradient("color_variety", &Emitter::colorVariety)
            .label("Variety")
            .over("particles")
            .help("Each particle takes the colour at one random place along this."),
        gradient("color_over_life", &Emitter::colorOverLife)
            .label("Over life")
            .help("The tint from birth to death."),
        flag("vary_channels", &Emitter::varyChannels)
            .when(hasTwoGradients)
            .help("Whether red, green, blue and alpha each fall between the two on their own."),
        curve("opacity_over_life", &Emitter::opacityOverLife)
            .label("Opacity")
            .within(0, 1)
            .help("Multiplies the alpha over a particle's life."),
        number("brightness", &Emitter::brightness)
            .within(0, brightest)
            .dragStep(0.02)
            .keyable()
            .help("Above 1, colours go beyond white, and glow if the scene has bloom."),
        curve("brightness_over_life", &Emitter::brightnessOverLife)
            .label("Flare")
            .within(0, brightest)
            .help("Multiplies the brightness over a particle's life."),

        curve("size_by_speed", &Emitter::sizeBySpeed)
            .section("By speed")
            .label("Size")
            .over("speed")
            .atLeast(0)
            .help("Multiplies the size, from rest to the top speed."),
        gradient("color_by_speed", &Emitter::colorBySpeed)
            .label("Colour")
            .over("speed")
            .help("Multiplies the colour, from rest to the top speed."),
        number("top_speed", &Emitter::topSpeed)
            .unit("m/s")
            .atLeast(0.001)
            .dragStep(0.02)
            .help("The speed at the right-hand end of both."),
    };
}

table::Lines<Emitter> drawingLines() {
    using namespace table;
    return {
        choice("draw", &Emitter::draw,
               {"sprite", "streak", "point", "mesh", "none", "blobs", "volume"})
            .section("Drawing")
            .help("A streak is a sprite drawn out along its velocity, as by motion blur. Blobs "
                  "merge into a liquid, and a volume into smoke or fire."),
        number("blob_detail", &Emitter::blobDetail)
            .label("Detail")
            .within(2, 16)
            .keyable()
            .when(isDrawnAs<Drawing::Blobs>)
            .help("How many facets fit across a particle."),
        number("gloss", &Emitter::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(isDrawnAs<Drawing::Blobs>)
            .help("How wet it looks."),
        number("density", &Emitter::density)
            .within(0, 1000)
            .keyable()
            .when(isDrawnAs<Drawing::Volume>)
            .help("The optical depth through the middle of one opaque particle."),
        integer("voxels", &Emitter::voxels)
            .within(8, 160)
            .when(isDrawnAs<Drawing::Volume>)
            .help("Along the volume's longest side."),
        number("self_shadow", &Emitter::selfShadow)
            .within(0, 4)
            .dragStep(0.005)
            .keyable()
            .when(isDrawnAs<Drawing::Volume>)
            .help("How much it shades itself; 1 is as it would."),
        choice("facing", &Emitter::facing, {"camera", "axis", "velocity", "flat", "tumble"})
            .when(canTurn)
            .help("Axis and velocity hold its top along the emitter's Y or its own way ahead. Flat "
                  "lies in the emitter's XZ plane. A mesh that faces the camera tumbles."),
        file("sprite", &Emitter::sprite, builtInSpriteNames())
            .when(usesSprite)
            .help("A built-in sprite, an image, a sequence written as name.####.png, or a video."),
        reference("pattern", &Emitter::pattern, ObjectRole::Pattern)
            .when(usesSprite)
            .help(
                "It paints the sprite, as a flipbook of 16 frames in which the pattern moves on."),
        meshFile("model", &Emitter::model, builtInMeshNames())
            .label("Mesh")
            .when(isDrawnAs<Drawing::Model>)
            .help("A built-in mesh, or an OBJ, PLY, FBX or glTF file. It is scaled by the size."),
        number("streak_time", &Emitter::streakTime)
            .unit("s")
            .within(0, 100)
            .dragStep(0.001)
            .when(isDrawnAs<Drawing::Streak>)
            .help("A streak is as long as its particle travels in this time."),
        number("point_size", &Emitter::pointSize)
            .unit("px")
            .within(0.1, 256)
            .dragStep(0.05)
            .when(isDrawnAs<Drawing::Point>)
            .help("The same at any distance."),
        choice("blend", &Emitter::blend, {"alpha", "add", "premultiplied", "multiply", "haze"})
            .help("Alpha covers what is behind, add glows, multiply darkens, and haze bends it. "
                  "Premultiplied is alpha for images saved that way."),
        curve("glow_over_life", &Emitter::glowOverLife)
            .label("Glow")
            .within(0, 1)
            .when(canGlow)
            .help("From covering at 0 to adding at 1, so that fire can turn to smoke."),
        number("distortion", &Emitter::distortion)
            .unit("m")
            .within(-100, 100)
            .dragStep(0.001)
            .keyable()
            .when(isHaze)
            .help("How far the haze shifts what is behind, where the sprite's alpha changes."),
        number("softness", &Emitter::softness)
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .help(
                "Particles fade over this distance in front of a solid, so none is cut off hard."),
        number("bring_forward", &Emitter::bringForward)
            .unit("m")
            .keyable()
            .help("Sorts it among other sprites and trails as if it were this much nearer."),
        flag("lit", &Emitter::lit).help("Whether lights and shadows fall on them."),
        flag("casts_shadow", &Emitter::castsShadow).help("Whether they block lights."),

        integer("columns", &Emitter::columns)
            .section("Flipbook")
            .within(1, mostFramesAcross)
            .when(usesSpriteFile)
            .help("Frames across, if the image is a sheet of them."),
        integer("rows", &Emitter::rows)
            .within(1, mostFramesAcross)
            .when(usesSpriteFile)
            .help("Frames down. They play row by row from the top left."),
        choice("play", &Emitter::play, {"over-life", "loop", "random"})
            .when(usesSprite)
            .help("Once over a particle's life, round and round from a random frame, or one "
                  "random frame held."),
        number("frame_rate", &Emitter::frameRate)
            .unit("fps")
            .within(0, 1000)
            .isFrequency()
            .dragStep(0.2)
            .when(loopsFrames)
            .help("Of the loop."),
        flag("blend_frames", &Emitter::blendFrames)
            .when(usesSprite)
            .help("Whether each frame dissolves into the next."),
    };
}

table::Lines<Emitter> trailLines() {
    using namespace table;
    return {
        choice("trail", &Emitter::trail, {"none", "wake", "ribbon", "strand"})
            .section("Trail")
            .structural()
            .help("A wake follows each particle. A ribbon joins them in order of birth. A strand, "
                  "for grass and fur, is the way that a particle would fly, while it stays put."),
        number("trail_time", &Emitter::trailTime)
            .label("Length")
            .unit("s")
            .within(0.001, 600)
            .structural()
            .when(hasOwnTrail)
            .help("How much of the flight it shows."),
        integer("trail_points", &Emitter::trailPoints)
            .label("Points")
            .within(2, 128)
            .structural()
            .when(hasOwnTrail)
            .help("More give smoother bends. A wake has at most one for each step."),
        number("trail_width", &Emitter::trailWidth)
            .label("Width")
            .atLeast(0)
            .keyable()
            .when(hasTrail)
            .help("As a multiple of the particle's size."),
        curve("width_along_trail", &Emitter::widthAlongTrail)
            .label("Taper")
            .over("trail")
            .atLeast(0)
            .when(hasTrail)
            .help("Multiplies the width, from the head or the root to the far end."),
        gradient("color_along_trail", &Emitter::colorAlongTrail)
            .label("Colour")
            .over("trail")
            .when(hasTrail)
            .help("Multiplies the particle's colour along it."),
        file("trail_sprite", &Emitter::trailSprite, builtInSpriteNames())
            .label("Sprite")
            .when(hasTrail)
            .help("Stretched along it, with its top at the head."),
    };
}

} // namespace

table::Lines<Emitter> lookLines() {
    table::Lines<Emitter> all;
    for (const auto& lines : {sizeLines(), colorLines(), drawingLines(), trailLines()}) {
        for (table::Line<Emitter> line : lines)
            all.push_back(line.property.affects == Affects::Structure ? line : line.lookOnly());
    }
    return all;
}

} // namespace ember
