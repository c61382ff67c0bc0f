#include "render/pixel_art_view.h"

#include "core/memoize_derived.h"
#include "render/tone_map.h"

namespace ember::render {
namespace {

struct ImagePalette {
    explicit ImagePalette(const image::Image& image) : colors(image::paletteOf(image)) {}

    image::Palette colors;
};

} // namespace

image::PixelArtStyle pixelArtStyleOf(const model::Document& document) {
    const model::PixelArtSettings& settings = document.settings().pixelArt;
    image::PixelArtStyle style{.colorCount = static_cast<std::size_t>(settings.colors),
                               .dither = static_cast<float>(settings.dither),
                               .alphaThreshold = static_cast<float>(settings.alphaThreshold)};
    if (settings.hasOutline)
        style.outline = glm::dvec3(settings.outlineColor) * 255.0 + 0.5;
    if (!settings.palette.empty())
        style.palette = memoizeDerived<ImagePalette>(
                            model::resolveTexture(document.assets(),
                                                  {model::MediaType::Image, settings.palette})
                                .sheet)
                            ->colors;
    return style;
}

std::optional<PixelArtPreview> pixelArtPreviewOf(const model::Document& document) {
    const model::SceneSettings& scene = document.settings();
    if (!scene.pixelArt.isEnabled)
        return std::nullopt;
    return PixelArtPreview{
        pixelArtStyleOf(document),
        static_cast<int>(scene.height / scene.pixelArt.pixelSizeAt(scene.height))};
}

RenderView smallViewOf(const RenderView& renderView) {
    const int rows = renderView.pixelArt.value().rows;
    const double fraction = renderView.frameHeightFraction > 0 ? renderView.frameHeightFraction : 1;

    // There are as many rows above the frame as below it, so that the pixels line up with it.
    const int height = rows + 2 * static_cast<int>(std::lround((rows / fraction - rows) / 2));
    RenderView small = renderView;
    small.size = glm::clamp(glm::ivec2(2 * std::lround(height * renderView.aspect() / 2), height),
                            glm::ivec2(1), renderView.size);
    small.pixelArt.reset();
    small.backdrop = glm::vec4(0);
    small.showsGrid = small.smoothsEdges = false;
    return small;
}

image::Raster finishPixelArt(const image::Raster& drawn, const RenderView& renderView) {
    image::LinearImage linear{drawn.size};
    for (std::size_t i = 0; i < drawn.pixelCount(); ++i)
        linear.pixels.push_back(image::toLinear(glm::dvec4(drawn.pixel(i)) / 255.0));
    image::LinearImage art = image::toPixelArt(linear, renderView.pixelArt.value().style);
    compositeOver(art, renderView.backdrop);
    return image::encode(art, {});
}

} // namespace ember::render
