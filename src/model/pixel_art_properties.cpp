#include "model/pixel_art_properties.h"

namespace ember::model {
namespace {

bool showsPixelArt(const PixelArtSettings& settings) {
    return settings.isEnabled;
}
bool choosesOwnPalette(const PixelArtSettings& settings) {
    return settings.palette.empty();
}
bool drawsPixelOutline(const PixelArtSettings& settings) {
    return settings.hasOutline;
}

} // namespace

table::PropertyBuilder<SceneSettings> pixelArtProperty() {
    using namespace table;
    using Own = PixelArtSettings;
    const PropertyTable<Own> fields{
        flag("enabled", &Own::isEnabled)
            .label("Pixel art")
            .help("Shows and exports the scene as pixel art. An export can also turn it on for "
                  "itself."),
        integer("rows", &Own::rows)
            .label("Resolution")
            .unit("px")
            .within(4, maxImageSide)
            .when(showsPixelArt)
            .keywords("pixel size, rows")
            .help("The number of pixels from the top of the frame to its bottom. A larger export "
                  "repeats each pixel a whole number of times."),
        mediaFile(MediaType::Image, "palette", &Own::palette, {""})
            .keywords("colour table, indexed, swatches")
            .help("An image whose opaque colours are the only ones used. If it has more than 256, "
                  "the best 256 are found."),
        integer("colors", &Own::colors)
            .label("Colours")
            .within(2, 256)
            .when(choosesOwnPalette)
            .keywords("quantise, posterise")
            .help(
                "With no palette image, this many colours are chosen to suit the whole animation."),
        number("dither", &Own::dither)
            .within(0, 1)
            .dragStep(0.005)
            .keywords("ordered, Bayer")
            .help("Mixes neighbouring colours and soft edges in a fixed pattern. 0 turns it off."),
        number("alpha_threshold", &Own::alphaThreshold)
            .within(0.01, 1)
            .dragStep(0.005)
            .keywords("cutoff, hard alpha")
            .help("A pixel that is less opaque or less bright than this is left out, and any other "
                  "is solid."),
        flag("outline", &Own::hasOutline)
            .help(
                "Draws a line one pixel wide round everything, if the background is transparent."),
        color("outline_color", &Own::outlineColor)
            .label("Outline colour")
            .when(drawsPixelOutline)
            .help("The colour of the outline. With a palette image, the nearest of its colours is "
                  "used."),
    };
    return group("pixel_art", &SceneSettings::pixelArt, fields)
        .section("Pixel art")
        .folded()
        .appearanceOnly()
        .keywords("retro, 8-bit, sprite")
        .help("Hard pixels and hard alpha, in a palette that is the same in every frame.");
}

} // namespace ember::model
