#include "export/framing.h"

#include "sim/camera_framing.h"

#include <algorithm>

namespace ember::exports {
namespace {

constexpr int probeSize = 192;

/// Linear colour and alpha below these count as invisible. The colour is 2/255 in sRGB.
constexpr float minVisibleColor = 0.0006F;
constexpr float minVisibleAlpha = 0.004F;

/// The margin around the visible pixels. It is wider if bloom has to fade out within it.
constexpr double defaultMargin = 1.02;
constexpr double bloomMargin = 1.1;

/// Adds the object's bounds, including billboard corners and the tails of stretched billboards.
void addObjectBounds(const sim::FrameObject& object, geometry::Bounds& bounds) {
    bounds.add(object.bounds());
    if (!object.instances)
        return;
    const sim::InstanceBatch& instances = *object.instances;
    const glm::dvec2 textureSize = instances.material.texture.frameSize();
    const double halfDiagonal =
        std::hypot(1, instances.heightScale * textureSize.y / textureSize.x) / 2;
    for (std::size_t i = 0; i < instances.count(); ++i) {
        bounds.add(instances.positions[i],
                   instances.sizes[i] * halfDiagonal * instances.reachOf(i));
        if (instances.renderMode == sim::RenderMode::StretchedBillboard)
            bounds.add(instances.positions[i] - instances.velocities[i] * instances.stretchSeconds,
                       instances.sizes[i]);
    }
}

/// Adds the visible pixels, in the coordinates of `View::project`.
void addVisiblePixels(const image::LinearImage& probe, geometry::Bounds& visibleBounds) {
    const glm::dvec2 pixel = 2.0 / glm::dvec2(probe.size);
    for (int y = 0; y < probe.size.y; ++y) {
        for (int x = 0; x < probe.size.x; ++x) {
            const glm::vec4& color = probe.at(x, y);
            if (std::max({color.r, color.g, color.b}) < minVisibleColor &&
                color.a < minVisibleAlpha)
                continue;
            const glm::dvec2 pixelCentre(pixel.x * (x + 0.5) - 1, 1 - pixel.y * (y + 0.5));
            visibleBounds.add(glm::dvec3(pixelCentre - pixel, 0));
            visibleBounds.add(glm::dvec3(pixelCentre + pixel, 0));
        }
    }
}

} // namespace

sim::View fitViewTightly(
    FrameRange frames, const std::function<sim::Frame(std::int64_t)>& frameOf,
    const std::function<image::LinearImage(const sim::Frame&, const render::RenderView&)>& capture,
    const std::optional<sim::View>& reference, double aspect) {
    geometry::Bounds content;
    geometry::Bounds backdrops;
    for (std::int64_t number = frames.first; number <= frames.last; ++number) {
        for (const sim::FrameObject& object : frameOf(number).objects) {
            if (object.visible)
                addObjectBounds(object, sim::isBackdrop(object) ? backdrops : content);
        }
    }

    const glm::dvec2 shape(std::min(aspect, 1.0), std::min(1 / aspect, 1.0));
    render::RenderView probe{{}, glm::max(glm::ivec2(glm::round(shape * (1.0 * probeSize))), 1)};
    probe.camera =
        sim::fitViewToBounds(content.empty() ? backdrops : content, reference, probe.aspect());
    probe.filter = [&](const sim::FrameObject& object) {
        return content.empty() || !sim::isBackdrop(object);
    };

    geometry::Bounds visibleBounds;
    double margin = defaultMargin;
    for (std::int64_t number = frames.first; number <= frames.last; ++number) {
        sim::Frame frame = frameOf(number);
        frame.removeBackground();
        if (std::exchange(frame.postProcess.bloom, 0) > 0)
            margin = bloomMargin;
        addVisiblePixels(capture(frame, probe), visibleBounds);
    }
    if (visibleBounds.empty())
        return probe.camera;

    const glm::dvec2 stretch(probe.aspect() / aspect, 1);
    const glm::dvec2 half = glm::dvec2(visibleBounds.max - visibleBounds.min) * stretch / 2.0;
    return probe.camera.cropped(glm::dvec2(visibleBounds.centre()) * stretch,
                                std::max(half.x, half.y) * margin, aspect);
}

} // namespace ember::exports
