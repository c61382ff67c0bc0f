#include "algo/collision/solid_obstacles.h"

#include "algo/geometry/rotation.h"
#include "core/derived.h"

#include <algorithm>

namespace ember {
namespace {

/// An arc is split into chords that deviate from it by at most about this many metres.
constexpr double chordError = 1e-3;
constexpr double mostChords = 16;
constexpr int mostNewtonRounds = 40;

/// In skin widths. A sphere this close to a surface was spawned on it, and counts as outside.
constexpr double onSurface = 1.0 / 8;

double skinAlong(const glm::dvec3& from, const glm::dvec3& to) {
    return std::max(skinAt(from), skinAt(to));
}

/// The fraction of `displacement` at which a point first comes within `maxDistance` of a convex
/// shape, whose closest point `nearest` returns. The distance function is convex too, so Newton
/// steps never overshoot.
template <class Nearest>
std::optional<double> firstWithin(Nearest nearest, const glm::dvec3& from, const glm::dvec3& shift,
                                  double reach, double tolerance) {
    double share = 0;
    for (int round = 0; round < mostNewtonRounds; ++round) {
        const glm::dvec3 point = from + shift * share;
        const glm::dvec3 offset = point - nearest(point);
        const double distance = glm::length(offset);
        if (distance <= reach + tolerance)
            break;
        const double closing = -glm::dot(offset, shift) / distance;
        share += (distance - reach) / closing;
        if (!(closing > 0 && share <= 1))
            return std::nullopt;
    }
    return share;
}

/// Like `advanceConservatively`, but with the skin that `SolidObstacle` describes.
template <class Nearest>
std::optional<double> firstTouch(Nearest nearest, const glm::dvec3& from, const glm::dvec3& to,
                                 double reach) {
    const double skin = skinAlong(from, to);
    if (!firstWithin(nearest, from, to - from, reach + skin / 2, skin / 64))
        return std::nullopt;
    return firstWithin(nearest, from, to - from, reach + skin, skin / 64);
}

} // namespace

std::optional<Touch> SolidObstacle::sweep(const Arc& arc, double from, double to,
                                          bool slides) const {
    const Arc still{carry(arc[0], from, 1), carry(arc[1], (from + to) / 2, 1),
                    carry(arc[2], to, 1)};
    const double bulge = slides ? 0 : glm::distance(still[1], (still[0] + still[2]) / 2.0);
    const int chords = 1 + static_cast<int>(std::min(mostChords, std::sqrt(bulge / chordError)));

    glm::dvec3 start = still[0];
    for (int i = 1; i <= chords; ++i) {
        const glm::dvec3 end = i == chords ? still[2] : pointOn(still, 1.0 * i / chords);
        if (const std::optional<Touch> touch = sweepLine(start, end))
            return carriedBack(*touch, from + (to - from) * (i - 1 + touch->share) / chords);
        start = end;
    }
    return std::nullopt;
}

Bounds SolidObstacle::bounds() const {
    Bounds all;
    for (const glm::dvec3& corner : ownBounds().corners()) {
        for (const double share : {0.0, 1.0}) {
            const glm::dvec3 placed = transformPoint(placingAt(share), corner);
            all.add(placed, radius() + 4 * skinAt(placed));
        }
    }
    return all;
}

Touch SolidObstacle::carriedBack(const Touch& touch, double share) const {
    return {share, carry(touch.point, 1, share), carryNormal(touch.normal, 1, share)};
}

CapsuleObstacle::CapsuleObstacle(const ObstacleShape& shape, double ballRadius)
    : SolidObstacle(shape.begin, shape.end, ballRadius), halfLengths_(shape.halfLengths),
      bottom_(transformPoint(shape.end, {0, -halfLengths_[1], 0})),
      top_(transformPoint(shape.end, {0, halfLengths_[1], 0})), girth_(glm::length(shape.end[0])) {}

glm::dvec3 CapsuleObstacle::carry(const glm::dvec3& point, double from, double to) const {
    const double growth = halfLengths_[1] - halfLengths_[0];
    const std::optional<glm::dmat4> undo = growth == 0 ? std::nullopt : inverseOf(placingAt(from));
    if (!undo)
        return SolidObstacle::carry(point, from, to);

    // The caps move apart, and the straight part stretches between them.
    glm::dvec3 own = transformPoint(*undo, point);
    const double half = std::max(halfLengths_[0] + growth * from, 1e-9);
    own.y += std::clamp(own.y / half, -1.0, 1.0) * growth * (to - from);
    return transformPoint(placingAt(to), own);
}

std::optional<Touch> CapsuleObstacle::sweep(const Arc& arc, double from, double to,
                                            bool slides) const {
    return slides ? std::nullopt : SolidObstacle::sweep(arc, from, to, false);
}

std::optional<Touch> CapsuleObstacle::holdOff(const Touch& support, const glm::dvec3& point,
                                              double share) const {
    const glm::dvec3 still = carry(point, share, 1);
    const Touch rest = restingAt(1, still, holds(carry(support.point, support.share, 1)));
    if (glm::dot(still - rest.point, rest.normal) > -skinAt(still) / 4)
        return std::nullopt;
    return carriedBack(rest, share);
}

std::optional<glm::dvec3> CapsuleObstacle::offsetTo(const glm::dvec3& point, double reach) const {
    const glm::dvec3 fromAxis = point - nearestOnAxis(point);
    const glm::dvec3 offset = fromAxis - directionOf(fromAxis, {0, 1, 0}) * girth_;
    return glm::length(offset) < reach ? std::optional(offset) : std::nullopt;
}

std::optional<Touch> CapsuleObstacle::sweepLine(const glm::dvec3& from,
                                                const glm::dvec3& to) const {
    if (holds(from))
        return sweepInside(from, to);

    const auto nearest = [this](const glm::dvec3& point) { return nearestOnAxis(point); };
    const std::optional<double> share = firstTouch(nearest, from, to, girth_ + radius());
    return share ? std::optional(restingAt(*share, from + (to - from) * *share, false))
                 : std::nullopt;
}

std::optional<Touch> CapsuleObstacle::sweepInside(const glm::dvec3& from,
                                                  const glm::dvec3& to) const {
    const double skin = skinAt(to);
    if (glm::distance(to, nearestOnAxis(to)) < girth_ - radius() - skin / 2)
        return std::nullopt;

    // The exit point is where the reversed segment enters.
    const auto nearest = [this](const glm::dvec3& point) { return nearestOnAxis(point); };
    const double share =
        1 - firstWithin(nearest, to, from - to, girth_ - radius() - skin, skin / 64).value_or(1);
    return restingAt(share, from + (to - from) * share, true);
}

Bounds CapsuleObstacle::ownBounds() const {
    const glm::dvec3 half(1, 1 + std::max(halfLengths_[0], halfLengths_[1]), 1);
    return {-half, half};
}

glm::dvec3 CapsuleObstacle::nearestOnAxis(const glm::dvec3& point) const {
    return nearestOnSegment(point, bottom_, top_);
}

bool CapsuleObstacle::holds(const glm::dvec3& point) const {
    return glm::distance(point, nearestOnAxis(point)) < girth_ - onSurface * skinAt(point);
}

Touch CapsuleObstacle::restingAt(double share, const glm::dvec3& point, bool inside) const {
    const glm::dvec3 centre = nearestOnAxis(point);
    const glm::dvec3 outward = directionOf(point - centre, {0, 1, 0});
    const double side = inside ? -1 : 1;
    const double distance = std::max(0.0, girth_ + side * (radius() + skinAt(point)));
    return {share, centre + outward * distance, outward * side};
}

MeshObstacle::MeshObstacle(const ObstacleShape& shape, double ballRadius)
    : SolidObstacle(shape.begin, shape.end, ballRadius),
      tree_(derivedFrom<TriangleTree>(shape.mesh)), placing_(shape.end),
      unplacing_(glm::inverse(shape.end)) {
    const glm::dmat3 rows = glm::transpose(glm::dmat3(unplacing_));
    unitsPerMetre_ = {glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2])};
}

template <class Visit>
void MeshObstacle::forEachNear(const glm::dvec3& from, const glm::dvec3& to, double reach,
                               Visit visit) const {
    tree_->forEachNear(transformPoint(unplacing_, from), transformPoint(unplacing_, to),
                       unitsPerMetre_ * reach, [&](Triangle triangle) {
                           for (glm::dvec3& corner : triangle)
                               corner = transformPoint(placing_, corner);
                           visit(triangle);
                       });
}

bool MeshObstacle::holds(const glm::dvec3& point) const {
    // From inside, a ray in any direction crosses the surface an odd number of times. The
    // directions are oblique, so that the rays do not run along a model's edges.
    const Bounds own = tree_->bounds();
    const glm::dvec3 start = transformPoint(unplacing_, point);
    if (own.empty() || glm::clamp(start, own.low, own.high) != start)
        return false;
    const auto crossesOddly = [&](const glm::dvec3& way) {
        int crossings = 0;
        tree_->forEachNear(start, start + way * (3 * own.radius()), glm::dvec3(1e-6),
                           [&](const Triangle& triangle) {
                               crossings += hitTriangle({start, way}, triangle) ? 1 : 0;
                           });
        return crossings % 2 == 1;
    };
    return crossesOddly({0.1337, 0.9801, 0.1467}) && crossesOddly({-0.1171, -0.9777, -0.1743});
}

std::optional<Touch> MeshObstacle::holdOff(const Touch& support, const glm::dvec3& point,
                                           double share) const {
    const glm::dvec3 normal = carryNormal(support.normal, support.share, share);
    const double height = glm::dot(point - carry(support.point, support.share, share), normal);
    return height < -1e-9 ? std::optional(Touch{share, point - normal * height, normal})
                          : std::nullopt;
}

std::optional<glm::dvec3> MeshObstacle::offsetTo(const glm::dvec3& point, double reach) const {
    std::optional<glm::dvec3> shortest;
    forEachNear(point, point, reach, [&](const Triangle& triangle) {
        const glm::dvec3 offset = point - nearestOnTriangle(point, triangle);
        if (glm::length(offset) < (shortest ? glm::length(*shortest) : reach))
            shortest = offset;
    });
    return shortest;
}

std::optional<Touch> MeshObstacle::sweepLine(const glm::dvec3& from, const glm::dvec3& to) const {
    struct Hit {
        double share;
        double distance;
        Triangle triangle;
    };
    std::optional<Hit> first;
    const double skin = skinAlong(from, to);
    forEachNear(from, to, radius() + skin, [&](const Triangle& triangle) {
        const auto nearest = [&](const glm::dvec3& at) { return nearestOnTriangle(at, triangle); };
        const std::optional<double> share = firstTouch(nearest, from, to, radius());
        if (!share || (first && *share > first->share))
            return;
        const glm::dvec3 point = from + (to - from) * *share;
        const double distance = glm::distance(point, nearest(point));
        if (!first || *share < first->share || distance < first->distance)
            first = {*share, distance, triangle};
    });
    if (!first)
        return std::nullopt;

    const glm::dvec3 point = from + (to - from) * first->share;
    const glm::dvec3 surface = nearestOnTriangle(point, first->triangle);
    const glm::dvec3 face = areaVectorOf(first->triangle) * glm::determinant(placing_);
    const glm::dvec3 normal = directionOf(
        first->distance < onSurface * skinAt(point) ? face : point - surface, {0, 1, 0});

    // A longer push could move the sphere through the opposite wall of a narrow groove.
    const double least = radius() + 0.75 * skin;
    return Touch{first->share, first->distance < least ? surface + normal * least : point, normal};
}

} // namespace ember
