#include "render/tiles.h"

#include "render/data/defocus.h"

#include <cmath>

namespace ember::render {
namespace {

/// A 4K frame is drawn whole.
constexpr double maxUntiledPixels = 10e6;
constexpr int tileSide = 2048;

/// The limit in `shaders/post_process.frag`.
constexpr int maxDistortionPixels = 1000;

} // namespace

std::vector<image::Region> tilesOf(glm::ivec2 size, int supersample) {
    if (1.0 * size.x * size.y * supersample * supersample <= maxUntiledPixels)
        return {{{0, 0}, size}};
    const int side = tileSide / supersample;
    std::vector<image::Region> tiles;
    for (int y = 0; y < size.y; y += side) {
        for (int x = 0; x < size.x; x += side)
            tiles.push_back({{x, y}, glm::min(size - glm::ivec2(x, y), side)});
    }
    return tiles;
}

RenderView withTileMargin(RenderView renderView, bool distorts) {
    if (!renderView.tile)
        return renderView;
    constexpr int filterPixels = 8;
    const double blurRadius =
        renderView.camera.lens.aperture > 0 ? maxBlurFraction / 2 * renderView.size.y : 0;
    const int margin =
        filterPixels + std::max(static_cast<int>(blurRadius), distorts ? maxDistortionPixels : 0);

    // Shaders take derivatives over blocks of 2×2 pixels, which start at the bottom left.
    const auto [corner, size] = *renderView.tile;
    const glm::ivec2 low(corner.x, renderView.size.y - corner.y - size.y);
    const glm::ivec2 from = glm::max(low - margin, 0) / 2 * 2;
    const glm::ivec2 to = glm::min((low + size + margin) / 2 * 2, renderView.size);
    renderView.tile = {{from.x, renderView.size.y - to.y}, to - from};
    return renderView;
}

glm::ivec2 wholeViewPassSize(const RenderView& renderView, int divisor) {
    if (renderView.tile) {
        const double tilesAcross =
            std::sqrt(1.0 * renderView.size.x * renderView.size.y) / tileSide;
        divisor = std::max(divisor, static_cast<int>(std::ceil(tilesAcross)));
    }
    return (renderView.size + divisor - 1) / divisor;
}

} // namespace ember::render
