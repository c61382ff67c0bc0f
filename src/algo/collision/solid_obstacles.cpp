#include "algo/collision/solid_obstacles.h"

#include "algo/geometry/rotation.h"
#include "core/memoize_derived.h"

#include <algorithm>

namespace ember::collision {
namespace {

/// An arc is split into chords that deviate from it by at most about this many metres.
constexpr double chordError = 1e-3;
constexpr double maxChords = 16;
constexpr int maxNewtonIterations = 40;

/// In skin widths. A sphere this close to a surface was spawned on it, and counts as outside.
constexpr double surfaceTolerance = 1.0 / 8;

double skinWidthAlong(const glm::dvec3& from, const glm::dvec3& to) {
    return std::max(skinWidthAt(from), skinWidthAt(to));
}

/// The fraction of `displacement` at which a point first comes within `maxDistance` of a convex
/// shape, whose closest point `nearest` returns. The distance function is convex too, so Newton
/// steps never overshoot.
template <class Nearest>
std::optional<double> advanceConservatively(Nearest nearest, const glm::dvec3& from,
                                            const glm::dvec3& displacement, double maxDistance,
                                            double tolerance) {
    double fraction = 0;
    for (int iteration = 0; iteration < maxNewtonIterations; ++iteration) {
        const glm::dvec3 point = from + displacement * fraction;
        const glm::dvec3 offset = point - nearest(point);
        const double distance = glm::length(offset);
        if (distance <= maxDistance + tolerance)
            break;
        const double closing = -glm::dot(offset, displacement) / distance;
        fraction += (distance - maxDistance) / closing;
        if (!(closing > 0 && fraction <= 1))
            return std::nullopt;
    }
    return fraction;
}

/// Like `advanceConservatively`, but with the skin that `SolidObstacle` describes.
template <class Nearest>
std::optional<double> firstContactFraction(Nearest nearest, const glm::dvec3& from,
                                           const glm::dvec3& to, double maxDistance) {
    const double skin = skinWidthAlong(from, to);
    if (!advanceConservatively(nearest, from, to - from, maxDistance + skin / 2, skin / 64))
        return std::nullopt;
    return advanceConservatively(nearest, from, to - from, maxDistance + skin, skin / 64);
}

} // namespace

std::optional<SurfaceContact> SolidObstacle::sweep(const ParabolicArc& arc, double from, double to,
                                                   bool isSliding) const {
    const ParabolicArc inEndFrame{transportPoint(arc[0], from, 1),
                                  transportPoint(arc[1], (from + to) / 2, 1),
                                  transportPoint(arc[2], to, 1)};
    const double bulge =
        isSliding ? 0 : glm::distance(inEndFrame[1], (inEndFrame[0] + inEndFrame[2]) / 2.0);
    const int chords = 1 + static_cast<int>(std::min(maxChords, std::sqrt(bulge / chordError)));

    glm::dvec3 start = inEndFrame[0];
    for (int i = 1; i <= chords; ++i) {
        const glm::dvec3 end =
            i == chords ? inEndFrame[2] : pointOnArc(inEndFrame, 1.0 * i / chords);
        if (const std::optional<SurfaceContact> contact = sweepSegment(start, end))
            return transportBack(*contact,
                                 from + (to - from) * (i - 1 + contact->fraction) / chords);
        start = end;
    }
    return std::nullopt;
}

geometry::Bounds SolidObstacle::bounds() const {
    geometry::Bounds all;
    for (const glm::dvec3& corner : localBounds().corners()) {
        for (const double fraction : {0.0, 1.0}) {
            const glm::dvec3 worldCorner = geometry::transformPoint(transformAt(fraction), corner);
            all.add(worldCorner, radius() + 4 * skinWidthAt(worldCorner));
        }
    }
    return all;
}

SurfaceContact SolidObstacle::transportBack(const SurfaceContact& contact, double fraction) const {
    return {fraction, transportPoint(contact.point, 1, fraction),
            transportNormal(contact.normal, 1, fraction)};
}

CapsuleObstacle::CapsuleObstacle(const ObstacleShape& shape, double sphereRadius)
    : SolidObstacle(shape.beginTransform, shape.endTransform, sphereRadius),
      halfLengths_(shape.halfLengths),
      bottom_(geometry::transformPoint(shape.endTransform, {0, -halfLengths_[1], 0})),
      top_(geometry::transformPoint(shape.endTransform, {0, halfLengths_[1], 0})),
      capsuleRadius_(glm::length(shape.endTransform[0])) {}

glm::dvec3 CapsuleObstacle::transportPoint(const glm::dvec3& point, double from, double to) const {
    const double growth = halfLengths_[1] - halfLengths_[0];
    const std::optional<glm::dmat4> inverse =
        growth == 0 ? std::nullopt : geometry::tryInverse(transformAt(from));
    if (!inverse)
        return SolidObstacle::transportPoint(point, from, to);

    // The caps move apart, and the straight part stretches between them.
    glm::dvec3 local = geometry::transformPoint(*inverse, point);
    const double half = std::max(halfLengths_[0] + growth * from, 1e-9);
    local.y += std::clamp(local.y / half, -1.0, 1.0) * growth * (to - from);
    return geometry::transformPoint(transformAt(to), local);
}

std::optional<SurfaceContact> CapsuleObstacle::sweep(const ParabolicArc& arc, double from,
                                                     double to, bool isSliding) const {
    return isSliding ? std::nullopt : SolidObstacle::sweep(arc, from, to, false);
}

std::optional<SurfaceContact> CapsuleObstacle::resolvePenetration(const SurfaceContact& support,
                                                                  const glm::dvec3& point,
                                                                  double fraction) const {
    const glm::dvec3 inEndFrame = transportPoint(point, fraction, 1);
    const SurfaceContact rest =
        restingContact(1, inEndFrame, contains(transportPoint(support.point, support.fraction, 1)));
    if (glm::dot(inEndFrame - rest.point, rest.normal) > -skinWidthAt(inEndFrame) / 4)
        return std::nullopt;
    return transportBack(rest, fraction);
}

std::optional<glm::dvec3> CapsuleObstacle::offsetFromSurface(const glm::dvec3& point,
                                                             double maxDistance) const {
    const glm::dvec3 fromAxis = point - closestPointOnAxis(point);
    const glm::dvec3 offset =
        fromAxis - geometry::normalizeOr(fromAxis, {0, 1, 0}) * capsuleRadius_;
    return glm::length(offset) < maxDistance ? std::optional(offset) : std::nullopt;
}

std::optional<SurfaceContact> CapsuleObstacle::sweepSegment(const glm::dvec3& from,
                                                            const glm::dvec3& to) const {
    if (contains(from))
        return sweepInside(from, to);

    const auto nearest = [this](const glm::dvec3& point) { return closestPointOnAxis(point); };
    const std::optional<double> fraction =
        firstContactFraction(nearest, from, to, capsuleRadius_ + radius());
    return fraction
               ? std::optional(restingContact(*fraction, from + (to - from) * *fraction, false))
               : std::nullopt;
}

std::optional<SurfaceContact> CapsuleObstacle::sweepInside(const glm::dvec3& from,
                                                           const glm::dvec3& to) const {
    const double skin = skinWidthAt(to);
    if (glm::distance(to, closestPointOnAxis(to)) < capsuleRadius_ - radius() - skin / 2)
        return std::nullopt;

    // The exit point is where the reversed segment enters.
    const auto nearest = [this](const glm::dvec3& point) { return closestPointOnAxis(point); };
    const double fraction = 1 - advanceConservatively(nearest, to, from - to,
                                                      capsuleRadius_ - radius() - skin, skin / 64)
                                    .value_or(1);
    return restingContact(fraction, from + (to - from) * fraction, true);
}

geometry::Bounds CapsuleObstacle::localBounds() const {
    const glm::dvec3 half(1, 1 + std::max(halfLengths_[0], halfLengths_[1]), 1);
    return {-half, half};
}

glm::dvec3 CapsuleObstacle::closestPointOnAxis(const glm::dvec3& point) const {
    return geometry::closestPointOnSegment(point, bottom_, top_);
}

bool CapsuleObstacle::contains(const glm::dvec3& point) const {
    return glm::distance(point, closestPointOnAxis(point)) <
           capsuleRadius_ - surfaceTolerance * skinWidthAt(point);
}

SurfaceContact CapsuleObstacle::restingContact(double fraction, const glm::dvec3& point,
                                               bool inside) const {
    const glm::dvec3 centre = closestPointOnAxis(point);
    const glm::dvec3 outward = geometry::normalizeOr(point - centre, {0, 1, 0});
    const double side = inside ? -1 : 1;
    const double distance = std::max(0.0, capsuleRadius_ + side * (radius() + skinWidthAt(point)));
    return {fraction, centre + outward * distance, outward * side};
}

MeshObstacle::MeshObstacle(const ObstacleShape& shape, double sphereRadius)
    : SolidObstacle(shape.beginTransform, shape.endTransform, sphereRadius),
      tree_(memoizeDerived<geometry::TriangleBvh>(shape.mesh)), localToWorld_(shape.endTransform),
      worldToLocal_(glm::inverse(shape.endTransform)) {
    const glm::dmat3 rows = glm::transpose(glm::dmat3(worldToLocal_));
    unitsPerMetre_ = {glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2])};
}

template <class Visit>
void MeshObstacle::forEachNear(const glm::dvec3& from, const glm::dvec3& to, double maxDistance,
                               Visit visit) const {
    tree_->forEachNear(geometry::transformPoint(worldToLocal_, from),
                       geometry::transformPoint(worldToLocal_, to), unitsPerMetre_ * maxDistance,
                       [&](geometry::Triangle triangle) {
                           for (glm::dvec3& corner : triangle)
                               corner = geometry::transformPoint(localToWorld_, corner);
                           visit(triangle);
                       });
}

bool MeshObstacle::contains(const glm::dvec3& point) const {
    // From inside, a ray in any direction crosses the surface an odd number of times. The
    // directions are oblique, so that the rays do not run along a model's edges.
    const geometry::Bounds local = tree_->bounds();
    const glm::dvec3 start = geometry::transformPoint(worldToLocal_, point);
    if (local.empty() || glm::clamp(start, local.min, local.max) != start)
        return false;
    const auto crossesOddly = [&](const glm::dvec3& direction) {
        int crossings = 0;
        tree_->forEachNear(
            start, start + direction * (3 * local.radius()), glm::dvec3(1e-6),
            [&](const geometry::Triangle& triangle) {
                crossings += geometry::intersectTriangle({start, direction}, triangle) ? 1 : 0;
            });
        return crossings % 2 == 1;
    };
    return crossesOddly({0.1337, 0.9801, 0.1467}) && crossesOddly({-0.1171, -0.9777, -0.1743});
}

std::optional<SurfaceContact> MeshObstacle::resolvePenetration(const SurfaceContact& support,
                                                               const glm::dvec3& point,
                                                               double fraction) const {
    const glm::dvec3 normal = transportNormal(support.normal, support.fraction, fraction);
    const double height =
        glm::dot(point - transportPoint(support.point, support.fraction, fraction), normal);
    return height < -1e-9 ? std::optional(SurfaceContact{fraction, point - normal * height, normal})
                          : std::nullopt;
}

std::optional<glm::dvec3> MeshObstacle::offsetFromSurface(const glm::dvec3& point,
                                                          double maxDistance) const {
    std::optional<glm::dvec3> shortest;
    forEachNear(point, point, maxDistance, [&](const geometry::Triangle& triangle) {
        const glm::dvec3 offset = point - geometry::closestPointOnTriangle(point, triangle);
        if (glm::length(offset) < (shortest ? glm::length(*shortest) : maxDistance))
            shortest = offset;
    });
    return shortest;
}

std::optional<SurfaceContact> MeshObstacle::sweepSegment(const glm::dvec3& from,
                                                         const glm::dvec3& to) const {
    struct Hit {
        double fraction;
        double distance;
        geometry::Triangle triangle;
    };
    std::optional<Hit> first;
    const double skin = skinWidthAlong(from, to);
    forEachNear(from, to, radius() + skin, [&](const geometry::Triangle& triangle) {
        const auto nearest = [&](const glm::dvec3& at) {
            return geometry::closestPointOnTriangle(at, triangle);
        };
        const std::optional<double> fraction = firstContactFraction(nearest, from, to, radius());
        if (!fraction || (first && *fraction > first->fraction))
            return;
        const glm::dvec3 point = from + (to - from) * *fraction;
        const double distance = glm::distance(point, nearest(point));
        if (!first || *fraction < first->fraction || distance < first->distance)
            first = {*fraction, distance, triangle};
    });
    if (!first)
        return std::nullopt;

    const glm::dvec3 point = from + (to - from) * first->fraction;
    const glm::dvec3 surface = geometry::closestPointOnTriangle(point, first->triangle);
    const glm::dvec3 face =
        geometry::areaVectorOf(first->triangle) * glm::determinant(localToWorld_);
    const glm::dvec3 normal = geometry::normalizeOr(
        first->distance < surfaceTolerance * skinWidthAt(point) ? face : point - surface,
        {0, 1, 0});

    // A longer push could move the sphere through the opposite wall of a narrow groove.
    const double minDistance = radius() + 0.75 * skin;
    return SurfaceContact{first->fraction,
                          first->distance < minDistance ? surface + normal * minDistance : point,
                          normal};
}

} // namespace ember::collision
