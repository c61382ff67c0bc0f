#include "kinds/particles/emission_shape.h"

#include "core/portable_math.h"

namespace ember {
namespace {

constexpr glm::dvec3 upward{0, 1, 0};

/// A unit vector in the XZ plane, anticlockwise from +X as seen from above.
glm::dvec3 headingAt(double turns) {
    const portable::SinCos angle = portable::sinCosTurns(turns);
    return {angle.cos, 0, -angle.sin};
}

/// The fraction of the radius that encloses `fraction` of a hollow disc's area or sphere's volume.
double radiusShare(double share, double hollow, int dimensions) {
    const double empty = hollow * hollow * (dimensions == 3 ? hollow : 1);
    const double filled = empty + (1 - empty) * share;
    return dimensions == 2 ? std::sqrt(filled) : portable::pow(filled, 1.0 / 3);
}

Polyline arcOutline(double radius, double degrees) {
    constexpr int pieces = 64;
    Polyline line;
    for (int i = 0; i <= pieces; ++i)
        line.push_back(headingAt((1.0 * i / pieces - 0.5) * degrees / 360) * radius);
    return line;
}

Outline shapeOutline(const Emitter& emitter) {
    Outline lines;
    switch (emitter.shape) {
    case EmitterShape::Line:
        return {{{-emitter.length / 2, 0, 0}, {emitter.length / 2, 0, 0}}};
    case EmitterShape::Circle:
        return {arcOutline(emitter.radius, emitter.arc)};
    case EmitterShape::Disc:
        return {arcOutline(emitter.radius, emitter.arc),
                arcOutline(emitter.radius * emitter.hollow, emitter.arc)};
    case EmitterShape::Plane:
        return boxOutline(emitter.extent * glm::dvec3(1, 0, 1));
    case EmitterShape::Box:
        return boxOutline(emitter.extent);
    case EmitterShape::Sphere:
        return sphereOutline(emitter.radius);
    case EmitterShape::Hemisphere:
        lines = sphereOutline(emitter.radius);
        for (Polyline& line : lines) {
            for (glm::dvec3& point : line)
                point.y = std::abs(point.y);
        }
        return lines;
    case EmitterShape::Cone:
        append(lines, {arcOutline(emitter.radius, 360)}, upward * emitter.length);
        for (const double turn : {0.0, 0.25, 0.5, 0.75})
            lines.push_back(
                {glm::dvec3(0), headingAt(turn) * emitter.radius + upward * emitter.length});
        return lines;
    default:
        return lines;
    }
}

} // namespace

Spot spotInShape(const Emitter& emitter, const Draws& draws, std::uint64_t id) {
    if (emitter.shape == EmitterShape::Point && emitter.aim == Aim::Direction &&
        emitter.offset == 0)
        return {};

    const glm::dvec3 shares{draws.uniform(id, Draw::PlaceX), draws.uniform(id, Draw::PlaceY),
                            draws.uniform(id, Draw::PlaceZ)};
    const auto along = [](const glm::dvec3& normal, double distance) {
        return Spot{normal * distance, normal};
    };
    const auto fromOrigin = [](const glm::dvec3& point) {
        return Spot{point, directionOf(point, upward)};
    };
    const double turn = (shares.y - 0.5) * emitter.arc / 360;
    switch (emitter.shape) {
    case EmitterShape::Line:
        return {{(shares.x - 0.5) * emitter.length, 0, 0}, pointOnCap({1, 0, 0}, 90, 1, shares.y)};
    case EmitterShape::Circle:
        return along(headingAt(turn), emitter.radius);
    case EmitterShape::Disc:
        return along(headingAt(turn), emitter.radius * radiusShare(shares.z, emitter.hollow, 2));
    case EmitterShape::Plane:
        return {(shares - 0.5) * emitter.extent * glm::dvec3(1, 0, 1)};
    case EmitterShape::Box:
        return fromOrigin((shares - 0.5) * emitter.extent);
    case EmitterShape::Sphere:
    case EmitterShape::Hemisphere:
        return along(pointOnCap(upward, emitter.shape == EmitterShape::Sphere ? 180 : 90, shares.x,
                                shares.y),
                     emitter.radius * radiusShare(shares.z, emitter.hollow, 3));
    case EmitterShape::Cone:
        return fromOrigin(
            (headingAt(shares.y) * (emitter.radius * radiusShare(shares.x, emitter.hollow, 2)) +
             upward * emitter.length) *
            radiusShare(shares.z, 0, 3));
    default:
        return along(pointOnCap(upward, 180, shares.x, shares.y), 0);
    }
}

Outline emitterOutline(const Document& document, const Emitter& emitter) {
    const std::optional<SourceForm> form = emitter.sourceForm();
    Outline lines = form ? Source::outline(document, emitter, *form) : shapeOutline(emitter);
    if (emitter.aim == Aim::Outward)
        return lines;

    constexpr double arrowLength = 0.6;
    const glm::dvec3 direction = directionOf(emitter.direction, upward);
    const portable::SinCos spread = portable::sinCosTurns(emitter.spread / 360);
    append(lines, arrowOutline(direction * arrowLength));
    append(lines, {circleOutline(direction, spread.sin * arrowLength)},
           direction * (spread.cos * arrowLength));
    return lines;
}

} // namespace ember
