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

/// A connected group of visible pixels in one probe.
struct Patch {
    geometry::Bounds bounds{}; ///< In the coordinates of `View::project`.
    double weight = 0;         ///< Its area, counting faint pixels for less.
    int pixels = 0;
};

void addPatches(image::LinearImage probe, std::vector<Patch>& patches) {
    const glm::dvec2 pixel = 2.0 / glm::dvec2(probe.size);
    for (int start = 0; start < probe.size.x * probe.size.y; ++start) {
        Patch patch;
        for (std::vector pending{glm::ivec2(start % probe.size.x, start / probe.size.x)};
             !pending.empty();) {
            const glm::ivec2 at = pending.back();
            pending.pop_back();
            if (at != glm::clamp(at, glm::ivec2(0), probe.size - 1) ||
                !isVisiblePixel(probe.at(at.x, at.y)))
                continue;
            const glm::vec4 color =
                std::exchange(probe.pixels[at.y * probe.size.x + at.x], glm::vec4(0));
            const glm::dvec2 centre(pixel.x * (at.x + 0.5) - 1, 1 - pixel.y * (at.y + 0.5));
            patch.bounds.add(glm::dvec3(centre - pixel, 0));
            patch.bounds.add(glm::dvec3(centre + pixel, 0));
            patch.weight += std::min(std::max({color.r, color.g, color.b, color.a}), 1.0F);
            ++patch.pixels;
            for (int i = 0; i < 9; ++i)
                pending.push_back(at + glm::ivec2(i % 3 - 1, i / 3 - 1));
        }
        if (patch.pixels > 0)
            patches.push_back(patch);
    }
}

double halfSideOf(const geometry::Bounds& bounds) {
    return std::max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) / 2;
}

/// A stray is small beside the main shape. The furthest are left out, up to a small share of all
/// that is visible, and only if that makes a real difference.
geometry::Bounds boundsWithoutStrays(std::vector<Patch> patches) {
    constexpr int maxStrayPixels = 150;
    constexpr double maxStrayWeight = 0.1;
    constexpr double maxLostShare = 0.04;
    constexpr double minGain = 1.15;

    const double heaviest = std::ranges::max(patches, {}, &Patch::weight).weight;
    geometry::Bounds all;
    geometry::Bounds kept;
    double allowance = 0;
    for (const Patch& patch : patches) {
        all.add(patch.bounds);
        allowance += maxLostShare * patch.weight;
        if (patch.pixels > maxStrayPixels || patch.weight > maxStrayWeight * heaviest)
            kept.add(patch.bounds);
    }

    const geometry::Bounds main = kept;
    std::ranges::stable_sort(patches, std::greater(), [&](const Patch& patch) {
        const glm::dvec3 beyond =
            glm::max(main.min - patch.bounds.min, patch.bounds.max - main.max);
        return std::max(beyond.x, beyond.y);
    });
    for (const Patch& patch : patches) {
        if ((allowance -= patch.weight) < 0)
            kept.add(patch.bounds);
    }
    return halfSideOf(all) > minGain * halfSideOf(kept) ? kept : all;
}

} // namespace

geometry::Bounds drawnBoundsOf(const sim::Frame& frame, bool ofBackdrops) {
    geometry::Bounds bounds;
    for (const sim::FrameObject& object : frame.objects) {
        if (object.visible && sim::isBackdrop(object) == ofBackdrops)
            addObjectBounds(object, bounds);
    }
    return bounds;
}

sim::Frame contentOf(sim::Frame frame, bool keepsBackdrops) {
    frame.removeBackground();
    frame.postProcess.bloom = 0;
    for (sim::FrameObject& object : frame.objects) {
        if (!keepsBackdrops && sim::isBackdrop(object))
            object.surfaces.clear();
    }
    return frame;
}

bool isVisiblePixel(const glm::vec4& color) {
    return std::max({color.r, color.g, color.b}) >= minVisibleColor || color.a >= minVisibleAlpha;
}

sim::View fitViewTightly(const sim::View& wide, double aspect, const std::vector<Ticks>& times,
                         const std::function<Probe(Ticks, render::RenderView)>& renderProbe) {
    const glm::dvec2 shape(std::min(aspect, 1.0), std::min(1 / aspect, 1.0));
    render::RenderView probe{wide, glm::max(glm::ivec2(glm::round(shape * (1.0 * probeSize))), 1)};

    // If the content is only a few pixels of the probe, it is measured again from closer.
    constexpr int maxRounds = 3;
    constexpr double smallestMeasured = 0.2;
    for (int round = 1;; ++round) {
        std::vector<Patch> patches;
        double margin = defaultMargin;
        for (const Ticks time : times) {
            Probe rendered = renderProbe(time, probe);
            margin = rendered.hasBloom ? bloomMargin : margin;
            addPatches(std::move(rendered.image), patches);
        }
        if (patches.empty())
            return probe.camera;

        const geometry::Bounds visible = boundsWithoutStrays(std::move(patches));
        const glm::dvec2 stretch(probe.aspect() / aspect, 1);
        const glm::dvec2 half = glm::dvec2(visible.max - visible.min) * stretch / 2.0;
        const double fraction = std::max(half.x, half.y);
        const bool isFinal = fraction > smallestMeasured || round == maxRounds;
        probe.camera = probe.camera.cropped(glm::dvec2(visible.centre()) * stretch,
                                            fraction * (isFinal ? margin : 2), aspect);
        if (isFinal)
            return probe.camera;
    }
}

} // namespace ember::exports
