#include "algo/rigs/markers.h"

#include "algo/curves/tangents.h"
#include "algo/geometry/geometry.h"
#include "algo/rigs/humanoid_map.h"
#include "core/portable_math.h"

#include <algorithm>

namespace ember::rigs {

glm::dvec3 MarkerSet::guessUpAxis() const {
    geometry::Bounds bestBounds;
    int maxVisible = 0;
    for (std::int64_t frame = 0; frame < frameCount(); ++frame) {
        geometry::Bounds bounds;
        int visible = 0;
        for (std::size_t marker = 0; marker < names.size(); ++marker) {
            if (const std::optional<glm::dvec3> point = rawSampleAt(marker, frame)) {
                bounds.add(*point);
                ++visible;
            }
        }
        if (visible > maxVisible)
            std::tie(bestBounds, maxVisible) = std::pair(bounds, visible);
    }
    if (maxVisible < 2)
        return {0, 1, 0};
    const glm::dvec3 axis = nearestAxis(bestBounds.max - bestBounds.min);
    return glm::dot(axis, bestBounds.centre()) < 0 ? -axis : axis;
}

std::optional<glm::dvec3> MarkerSet::positionAt(std::size_t marker, double seconds,
                                                Cleanup cleanup) const {
    const double framePosition = std::clamp(seconds, 0.0, duration()) * frameRate;
    const std::int64_t nearest = std::llround(framePosition);
    const double fraction = framePosition - static_cast<double>(nearest);
    const std::optional<glm::dvec3> here = smoothedAt(marker, nearest, cleanup);
    const std::optional<glm::dvec3> there =
        smoothedAt(marker, nearest + (fraction < 0 ? -1 : 1), cleanup);
    return here && there ? glm::mix(*here, *there, std::abs(fraction)) : here;
}

std::optional<glm::dvec3> MarkerSet::rawSampleAt(std::size_t marker, std::int64_t frame) const {
    if (frame < 0 || frame >= frameCount() || !points[frame * names.size() + marker])
        return std::nullopt;
    return *points[frame * names.size() + marker];
}

std::optional<glm::dvec3> MarkerSet::gapFilledAt(std::size_t marker, std::int64_t frame,
                                                 double maxGap) const {
    const std::int64_t maxGapFrames =
        std::min<std::int64_t>(std::llround(maxGap * frameRate), frameCount());
    std::int64_t before = frame;
    std::int64_t after = frame;
    while (!rawSampleAt(marker, before) && frame - before < maxGapFrames)
        --before;
    while (!rawSampleAt(marker, after) && after - before <= maxGapFrames)
        ++after;
    const std::optional<glm::dvec3> from = rawSampleAt(marker, before);
    const std::optional<glm::dvec3> to = rawSampleAt(marker, after);
    if (!from || !to || before == after)
        return before == after ? from : std::nullopt;

    const auto span = static_cast<double>(after - before);
    const glm::dvec3 chord = (*to - *from) / span;
    const glm::dvec3 startTangent = *from - rawSampleAt(marker, before - 1).value_or(*from - chord);
    const glm::dvec3 endTangent = rawSampleAt(marker, after + 1).value_or(*to + chord) - *to;
    const double t = static_cast<double>(frame - before) / span;
    return curves::hermite(*from, startTangent, *to, endTangent, span, t);
}

/// The filter window stays symmetric, so that an end or a gap does not bias the position.
std::optional<glm::dvec3> MarkerSet::smoothedAt(std::size_t marker, std::int64_t frame,
                                                Cleanup cleanup) const {
    std::optional<glm::dvec3> sum = gapFilledAt(marker, frame, cleanup.maxGap);
    const double sigma = cleanup.smoothing * frameRate;
    double weights = 1;
    for (int away = 1; sum && away <= 3 * sigma; ++away) {
        const auto before = gapFilledAt(marker, frame - away, cleanup.maxGap);
        const auto after = gapFilledAt(marker, frame + away, cleanup.maxGap);
        if (!before || !after)
            break;
        const double weight = portable::exp(-away * away / (2 * sigma * sigma));
        *sum += (*before + *after) * weight;
        weights += 2 * weight;
    }
    return sum ? std::optional(*sum / weights) : std::nullopt;
}

} // namespace ember::rigs
