#include "export/framing.h"

#include "sim/scene_view.h"

#include <algorithm>

namespace ember {
namespace {

constexpr int probeSide = 192;

/// Linear colour and alpha below these count as invisible. The colour is 2/255 in sRGB.
constexpr float faintestLight = 0.0006F;
constexpr float faintestCover = 0.004F;

/// The margin around the visible pixels. It is wider if bloom has to fade out within it.
constexpr double plainMargin = 1.02;
constexpr double glowMargin = 1.1;

/// Adds the object's bounds, including billboard corners and the tails of stretched billboards.
void addReach(const FrameObject& object, Bounds& bounds) {
    bounds.add(object.bounds());
    if (!object.population)
        return;
    const Population& many = *object.population;
    const glm::dvec2 picture = many.material.picture.frameSize();
    const double corner = std::hypot(1, many.tallness * picture.y / picture.x) / 2;
    for (std::size_t i = 0; i < many.count(); ++i) {
        bounds.add(many.positions[i], many.sizes[i] * corner);
        if (many.figure == Figure::Streak)
            bounds.add(many.positions[i] - many.velocities[i] * many.streakSeconds, many.sizes[i]);
    }
}

/// Adds the visible pixels, in the coordinates of `View::project`.
void addSeen(const LightImage& probe, Bounds& seen) {
    const glm::dvec2 pixel = 2.0 / glm::dvec2(probe.size);
    for (int y = 0; y < probe.size.y; ++y) {
        for (int x = 0; x < probe.size.x; ++x) {
            const glm::vec4& light = probe.at(x, y);
            if (std::max({light.r, light.g, light.b}) < faintestLight && light.a < faintestCover)
                continue;
            const glm::dvec2 middle(pixel.x * (x + 0.5) - 1, 1 - pixel.y * (y + 0.5));
            seen.add(glm::dvec3(middle - pixel, 0));
            seen.add(glm::dvec3(middle + pixel, 0));
        }
    }
}

} // namespace

View tightView(FrameRange frames, const std::function<Frame(std::int64_t)>& frameOf,
               const std::function<LightImage(const Frame&, const Shot&)>& capture,
               const std::optional<View>& like, double aspect) {
    Bounds content;
    Bounds backdrops;
    for (std::int64_t number = frames.first; number <= frames.last; ++number) {
        for (const FrameObject& object : frameOf(number).objects) {
            if (object.visible)
                addReach(object, isBackdrop(object) ? backdrops : content);
        }
    }

    const glm::dvec2 shape(std::min(aspect, 1.0), std::min(1 / aspect, 1.0));
    Shot probe{{}, glm::max(glm::ivec2(glm::round(shape * (1.0 * probeSide))), 1)};
    probe.view = viewOf(content.empty() ? backdrops : content, like, probe.aspect());
    probe.includes = [&](const FrameObject& object) {
        return content.empty() || !isBackdrop(object);
    };

    Bounds seen;
    double margin = plainMargin;
    for (std::int64_t number = frames.first; number <= frames.last; ++number) {
        Frame frame = frameOf(number);
        if (std::exchange(frame.finish.bloom, 0) > 0)
            margin = glowMargin;
        addSeen(capture(frame, probe), seen);
    }
    if (seen.empty())
        return probe.view;

    const glm::dvec2 stretch(probe.aspect() / aspect, 1);
    const glm::dvec2 half = glm::dvec2(seen.high - seen.low) * stretch / 2.0;
    return probe.view.cropped(glm::dvec2(seen.centre()) * stretch,
                              std::max(half.x, half.y) * margin, aspect);
}

} // namespace ember
