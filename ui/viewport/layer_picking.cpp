#include "ui/viewport/layer_picking.h"

namespace ember {
namespace {

/// The layer's UV at an image-space point, from (0, 0) at its top left. Nothing outside the layer.
std::optional<glm::dvec2> shareOf(const FrameObject& object, const glm::dvec2& place) {
    const std::optional<glm::dmat4> undo = inverseOf(object.pose.matrix);
    if (!undo)
        return std::nullopt;
    const glm::dvec2 share =
        glm::dvec2(transformPoint(*undo, {place, 0})) / object.layer->extent * glm::dvec2(1, -1) +
        0.5;
    return glm::clamp(share, 0.0, 1.0) == share ? std::optional(share) : std::nullopt;
}

} // namespace

std::vector<const FrameObject*> layersAt(const Frame& frame, const glm::dvec2& place) {
    std::vector<const FrameObject*> hits;
    for (const FrameObject& object : frame.objects) {
        if (object.layer && !object.layer->isScene() && shareOf(object, place))
            hits.insert(hits.begin(), &object);
    }
    return hits;
}

/// Averages 5 × 5 pixels, since footage is noisy.
Color colorAt(const FrameObject& layer, const glm::dvec2& place) {
    const Image& picture = *layer.layer->cutout.picture;
    const glm::ivec2 size(picture.width, picture.height);
    const glm::ivec2 middle = shareOf(layer, place).value_or(glm::dvec2(0)) * glm::dvec2(size);
    glm::dvec3 sum(0);
    for (int i = 0; i < 25; ++i) {
        const glm::ivec2 at =
            glm::clamp(middle + glm::ivec2(i % 5, i / 5) - 2, glm::ivec2(0), size - 1);
        sum += glm::dvec3(picture.at(at.x, at.y));
    }
    return {glm::round(sum / (25 * 255.0) * 1000.0) / 1000.0, 1};
}

} // namespace ember
