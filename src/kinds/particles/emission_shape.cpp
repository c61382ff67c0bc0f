#include "kinds/particles/emission_shape.h"

#include "core/portable_math.h"

namespace ember::particles {
namespace {

constexpr glm::dvec3 upward{0, 1, 0};

/// A unit vector in the XZ plane, anticlockwise from +X as seen from above.
glm::dvec3 directionInXZ(double turns) {
    const portable::SinCos angle = portable::sinCosTurns(turns);
    return {angle.cos, 0, -angle.sin};
}

/// The fraction of the radius that encloses `fraction` of a hollow disc's area or sphere's volume.
double radiusFractionFor(double fraction, double innerFraction, int dimensions) {
    const double empty = innerFraction * innerFraction * (dimensions == 3 ? innerFraction : 1);
    const double filled = empty + (1 - empty) * fraction;
    return dimensions == 2 ? std::sqrt(filled) : portable::pow(filled, 1.0 / 3);
}

geometry::Polyline emissionArcPolyline(double radius, double degrees) {
    constexpr int segments = 64;
    geometry::Polyline line;
    for (int i = 0; i <= segments; ++i)
        line.push_back(directionInXZ((1.0 * i / segments - 0.5) * degrees / 360) * radius);
    return line;
}

geometry::Polylines emissionShapeWireframe(const Emitter& emitter) {
    geometry::Polylines lines;
    switch (emitter.shape) {
    case EmitterShape::Line:
        return {{{-emitter.length / 2, 0, 0}, {emitter.length / 2, 0, 0}}};
    case EmitterShape::Circle:
        return {emissionArcPolyline(emitter.radius, emitter.arc)};
    case EmitterShape::Disc:
        return {emissionArcPolyline(emitter.radius, emitter.arc),
                emissionArcPolyline(emitter.radius * emitter.innerRadiusFraction, emitter.arc)};
    case EmitterShape::Plane:
        return geometry::wireBox(emitter.extent * glm::dvec3(1, 0, 1));
    case EmitterShape::Box:
        return geometry::wireBox(emitter.extent);
    case EmitterShape::Sphere:
        return geometry::wireSphere(emitter.radius);
    case EmitterShape::Hemisphere:
        lines = geometry::wireSphere(emitter.radius);
        for (geometry::Polyline& line : lines) {
            for (glm::dvec3& point : line)
                point.y = std::abs(point.y);
        }
        return lines;
    case EmitterShape::Cone:
        geometry::appendPolylines(lines, {emissionArcPolyline(emitter.radius, 360)},
                                  upward * emitter.length);
        for (const double turns : {0.0, 0.25, 0.5, 0.75})
            lines.push_back(
                {glm::dvec3(0), directionInXZ(turns) * emitter.radius + upward * emitter.length});
        return lines;
    default:
        return lines;
    }
}

} // namespace

procedural::ScatterPoint sampleEmitterShape(const Emitter& emitter, const ParticleRandom& random,
                                            std::uint64_t id) {
    if (emitter.shape == EmitterShape::Point && emitter.directionMode == DirectionMode::Direction &&
        emitter.offset == 0)
        return {};

    const glm::dvec3 samples{random.uniform(id, RandomChannel::PositionX),
                             random.uniform(id, RandomChannel::PositionY),
                             random.uniform(id, RandomChannel::PositionZ)};
    const auto along = [](const glm::dvec3& normal, double distance) {
        return procedural::ScatterPoint{normal * distance, normal};
    };
    const auto fromOrigin = [](const glm::dvec3& point) {
        return procedural::ScatterPoint{point, geometry::normalizeOr(point, upward)};
    };
    const double turns = (samples.y - 0.5) * emitter.arc / 360;
    switch (emitter.shape) {
    case EmitterShape::Line:
        return {{(samples.x - 0.5) * emitter.length, 0, 0},
                geometry::pointOnCap({1, 0, 0}, 90, 1, samples.y)};
    case EmitterShape::Circle:
        return along(directionInXZ(turns), emitter.radius);
    case EmitterShape::Disc:
        return along(directionInXZ(turns),
                     emitter.radius * radiusFractionFor(samples.z, emitter.innerRadiusFraction, 2));
    case EmitterShape::Plane:
        return {(samples - 0.5) * emitter.extent * glm::dvec3(1, 0, 1)};
    case EmitterShape::Box:
        return fromOrigin((samples - 0.5) * emitter.extent);
    case EmitterShape::Sphere:
    case EmitterShape::Hemisphere:
        return along(geometry::pointOnCap(upward, emitter.shape == EmitterShape::Sphere ? 180 : 90,
                                          samples.x, samples.y),
                     emitter.radius * radiusFractionFor(samples.z, emitter.innerRadiusFraction, 3));
    case EmitterShape::Cone:
        return fromOrigin(
            (directionInXZ(samples.y) *
                 (emitter.radius * radiusFractionFor(samples.x, emitter.innerRadiusFraction, 2)) +
             upward * emitter.length) *
            radiusFractionFor(samples.z, 0, 3));
    default:
        return along(geometry::pointOnCap(upward, 180, samples.x, samples.y), 0);
    }
}

geometry::Polylines emitterWireframe(const model::Document& document, const Emitter& emitter) {
    const std::optional<sim::PointSourceType> sourceType = emitter.pointSourceType();
    geometry::Polylines lines = sourceType ? sim::PointSource::guide(document, emitter, *sourceType)
                                           : emissionShapeWireframe(emitter);
    if (emitter.directionMode == DirectionMode::Outward)
        return lines;

    constexpr double arrowLength = 0.6;
    const glm::dvec3 direction = geometry::normalizeOr(emitter.direction, upward);
    const portable::SinCos spread = portable::sinCosTurns(emitter.spread / 360);
    geometry::appendPolylines(lines, geometry::wireArrow(direction * arrowLength));
    geometry::appendPolylines(lines,
                              {geometry::circlePolyline(direction, spread.sin * arrowLength)},
                              direction * (spread.cos * arrowLength));
    return lines;
}

} // namespace ember::particles
