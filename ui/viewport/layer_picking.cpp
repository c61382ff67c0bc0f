#include "ui/viewport/layer_picking.h"

namespace ember::ui {
namespace {

/// The layer's UV at an image-space point, from (0, 0) at its top left. Nothing outside the layer.
std::optional<glm::dvec2> layerUvAt(const sim::FrameObject& object, const glm::dvec2& point) {
    const std::optional<glm::dmat4> imageToLayer = geometry::tryInverse(object.pose.matrix);
    if (!imageToLayer)
        return std::nullopt;
    const glm::dvec2 uv = glm::dvec2(geometry::transformPoint(*imageToLayer, {point, 0})) /
                              object.layer->extent * glm::dvec2(1, -1) +
                          0.5;
    return glm::clamp(uv, 0.0, 1.0) == uv ? std::optional(uv) : std::nullopt;
}

} // namespace

std::vector<const sim::FrameObject*> layersAt(const sim::Frame& frame, const glm::dvec2& point) {
    std::vector<const sim::FrameObject*> hits;
    for (const sim::FrameObject& object : frame.objects) {
        if (object.layer && !object.layer->isScene() && layerUvAt(object, point))
            hits.insert(hits.begin(), &object);
    }
    return hits;
}

/// Averages 5 × 5 pixels, since footage is noisy.
image::Color sampleLayerColor(const sim::FrameObject& layer, const glm::dvec2& point) {
    const image::Image& image = *layer.layer->source.image;
    const glm::ivec2 size(image.width, image.height);
    const glm::ivec2 middle = layerUvAt(layer, point).value_or(glm::dvec2(0)) * glm::dvec2(size);
    glm::dvec3 sum(0);
    for (int i = 0; i < 25; ++i) {
        const glm::ivec2 at =
            glm::clamp(middle + glm::ivec2(i % 5, i / 5) - 2, glm::ivec2(0), size - 1);
        sum += glm::dvec3(image.at(at.x, at.y));
    }
    return {glm::round(sum / (25 * 255.0) * 1000.0) / 1000.0, 1};
}

} // namespace ember::ui
