#include "algo/rigs/markers.h"

#include "algo/curves/tangents.h"
#include "algo/geometry/geometry.h"
#include "algo/rigs/anatomy.h"
#include "core/portable_math.h"

#include <algorithm>

namespace ember {

glm::dvec3 MarkerSet::likelyUp() const {
    Bounds fullest;
    int most = 0;
    for (std::int64_t frame = 0; frame < frameCount(); ++frame) {
        Bounds bounds;
        int seen = 0;
        for (std::size_t marker = 0; marker < names.size(); ++marker) {
            if (const std::optional<glm::dvec3> point = seenAt(marker, frame)) {
                bounds.add(*point);
                ++seen;
            }
        }
        if (seen > most)
            std::tie(fullest, most) = std::pair(bounds, seen);
    }
    if (most < 2)
        return {0, 1, 0};
    const glm::dvec3 axis = nearestAxis(fullest.high - fullest.low);
    return glm::dot(axis, fullest.centre()) < 0 ? -axis : axis;
}

std::optional<glm::dvec3> MarkerSet::positionAt(std::size_t marker, double seconds,
                                                Cleaning cleaning) const {
    const double place = std::clamp(seconds, 0.0, duration()) * rate;
    const std::int64_t nearest = std::llround(place);
    const double beyond = place - static_cast<double>(nearest);
    const std::optional<glm::dvec3> here = smoothedAt(marker, nearest, cleaning);
    const std::optional<glm::dvec3> there =
        smoothedAt(marker, nearest + (beyond < 0 ? -1 : 1), cleaning);
    return here && there ? glm::mix(*here, *there, std::abs(beyond)) : here;
}

std::optional<glm::dvec3> MarkerSet::seenAt(std::size_t marker, std::int64_t frame) const {
    if (frame < 0 || frame >= frameCount() || !points[frame * names.size() + marker])
        return std::nullopt;
    return *points[frame * names.size() + marker];
}

std::optional<glm::dvec3> MarkerSet::bridgedAt(std::size_t marker, std::int64_t frame,
                                               double longestGap) const {
    const std::int64_t most = std::min<std::int64_t>(std::llround(longestGap * rate), frameCount());
    std::int64_t before = frame;
    std::int64_t after = frame;
    while (!seenAt(marker, before) && frame - before < most)
        --before;
    while (!seenAt(marker, after) && after - before <= most)
        ++after;
    const std::optional<glm::dvec3> from = seenAt(marker, before);
    const std::optional<glm::dvec3> to = seenAt(marker, after);
    if (!from || !to || before == after)
        return before == after ? from : std::nullopt;

    const auto span = static_cast<double>(after - before);
    const glm::dvec3 chord = (*to - *from) / span;
    const glm::dvec3 leaving = *from - seenAt(marker, before - 1).value_or(*from - chord);
    const glm::dvec3 arriving = seenAt(marker, after + 1).value_or(*to + chord) - *to;
    const double t = static_cast<double>(frame - before) / span;
    return hermite(*from, leaving, *to, arriving, span, t);
}

/// The filter window stays symmetric, so that an end or a gap does not bias the position.
std::optional<glm::dvec3> MarkerSet::smoothedAt(std::size_t marker, std::int64_t frame,
                                                Cleaning cleaning) const {
    std::optional<glm::dvec3> sum = bridgedAt(marker, frame, cleaning.longestGap);
    const double sigma = cleaning.smoothing * rate;
    double weights = 1;
    for (int away = 1; sum && away <= 3 * sigma; ++away) {
        const auto before = bridgedAt(marker, frame - away, cleaning.longestGap);
        const auto after = bridgedAt(marker, frame + away, cleaning.longestGap);
        if (!before || !after)
            break;
        const double weight = portable::exp(-away * away / (2 * sigma * sigma));
        *sum += (*before + *after) * weight;
        weights += 2 * weight;
    }
    return sum ? std::optional(*sum / weights) : std::nullopt;
}

} // namespace ember
