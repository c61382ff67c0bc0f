#include "algo/agents/vision.h"

#include "algo/geometry/rotation.h"
#include "core/memo.h"
#include "core/portable_math.h"

namespace ember {
namespace {

constexpr double foveaSpacing = 0.25;

/// Transforms from view space (right, up, forward) to world space.
glm::dmat3 axesOf(const Eye& eye) {
    const glm::dvec3 right = rightOf(eye.gaze);
    return {right, glm::cross(right, eye.gaze), eye.gaze};
}

glm::dvec3 offAxis(const glm::dvec2& towards, double turns) {
    const portable::SinCos angle = portable::sinCosTurns(turns);
    return {towards * angle.sin, angle.cos};
}

/// The distance at which a unit ray from the origin enters a sphere. Nothing if the ray misses.
std::optional<double> entryInto(const glm::dvec3& centre, double radius, const glm::dvec3& ray) {
    const double along = glm::dot(centre, ray);
    const double squaredChord = radius * radius - (glm::dot(centre, centre) - along * along);
    if (squaredChord < 0 || along + std::sqrt(squaredChord) < 0)
        return std::nullopt;
    return std::max(0.0, along - std::sqrt(squaredChord));
}

Retina::Pixel pixelOf(const Scenery::Hit& hit, std::span<const Sightable> subjects) {
    const auto subject = std::find_if(subjects.begin(), subjects.end(),
                                      [&](const Sightable& one) { return one.solid == hit.solid; });
    const bool isSubject = subject != subjects.end();
    return {isSubject ? Retina::Pixel::Shows::Subject : Retina::Pixel::Shows::Scenery,
            static_cast<std::uint32_t>(isSubject ? subject - subjects.begin() : hit.solid),
            static_cast<float>(hit.distance)};
}

/// Each pixel's ray direction in view space (right, up, forward), or zero outside the disc.
std::vector<glm::dvec3> raysWithin(double halfTurns) {
    std::vector<glm::dvec3> rays;
    constexpr int middle = Retina::side / 2;
    for (int i = 0; i < Retina::side * Retina::side; ++i) {
        const glm::dvec2 place =
            glm::dvec2(i % Retina::side - middle, middle - i / Retina::side) / (middle + 0.5);
        const double out = glm::length(place);
        const double share = out * (foveaSpacing + (1 - foveaSpacing) * out * out);
        rays.push_back(out > 1 ? glm::dvec3(0)
                               : offAxis(out > 0 ? place / out : place, share * halfTurns));
    }
    return rays;
}

std::shared_ptr<const std::vector<glm::dvec3>> rememberedRays(double halfTurns) {
    return remembered<std::vector<glm::dvec3>, 16>(halfTurns,
                                                   [=] { return raysWithin(halfTurns); });
}

} // namespace

ViewCone::ViewCone(double degrees, double reach)
    : halfTurns_(degrees / 720), reach_(reach),
      leastCosine_(portable::sinCosTurns(halfTurns_).cos) {}

bool ViewCone::includes(const Eye& eye, const glm::dvec3& point) const {
    const double distance = glm::distance(point, eye.position);
    return distance <= reach_ && (leastCosine_ == -1 || glm::dot(point - eye.position, eye.gaze) >=
                                                            leastCosine_ * distance);
}

Retina ViewCone::render(const Eye& eye, const Scenery& scenery,
                        std::span<const Sightable> subjects) const {
    const glm::dmat3 axes = axesOf(eye);
    const auto rays = rememberedRays(halfTurns_);
    Retina retina;
    for (const glm::dvec3& ray : *rays)
        retina.pixels.push_back(ray == glm::dvec3(0)
                                    ? Retina::Pixel()
                                    : pixelAlong({eye.position, axes * ray}, scenery, subjects));
    return retina;
}

std::vector<bool> ViewCone::whichShow(const Eye& eye, const Scenery& scenery,
                                      std::span<const Sightable> subjects) const {
    constexpr double slack = 1e-6;
    const glm::dmat3 axes = axesOf(eye);
    const auto rays = rememberedRays(halfTurns_);
    std::vector<bool> shows(subjects.size());
    for (std::size_t id = 0; id < subjects.size(); ++id) {
        // A ray hits the sphere only if the centre's projection on it is at least the tangent
        // length.
        const glm::dvec3 centre = (subjects[id].centre - eye.position) * axes;
        const double squaredTangent =
            glm::dot(centre, centre) - subjects[id].radius * subjects[id].radius;
        const double least =
            squaredTangent > slack ? std::sqrt(squaredTangent) * (1 - slack) : -HUGE_VAL;
        for (const glm::dvec3& ray : *rays) {
            if (glm::dot(centre, ray) < least || ray == glm::dvec3(0))
                continue;
            const Retina::Pixel pixel = pixelAlong({eye.position, axes * ray}, scenery, subjects);
            if (pixel.shows == Retina::Pixel::Shows::Subject)
                shows[pixel.id] = true;
            if (shows[id])
                break;
        }
    }
    return shows;
}

Retina::Pixel ViewCone::pixelAlong(const Ray& ray, const Scenery& scenery,
                                   std::span<const Sightable> subjects) const {
    Retina::Pixel pixel{Retina::Pixel::Shows::Nothing, 0, static_cast<float>(reach_)};
    for (std::uint32_t id = 0; id < subjects.size(); ++id) {
        const auto depth =
            entryInto(subjects[id].centre - ray.origin, subjects[id].radius, ray.direction);
        if (depth && !subjects[id].solid && *depth < pixel.depth)
            pixel = {Retina::Pixel::Shows::Subject, id, static_cast<float>(*depth)};
    }
    const auto hit = scenery.cast(ray.origin, ray.at(pixel.depth));
    return hit ? pixelOf(*hit, subjects) : pixel;
}

Outline ViewCone::outline(const Eye& eye) const {
    constexpr int pieces = 48;
    const glm::dmat3 axes = axesOf(eye) * reach_;
    Outline lines{{eye.position}, {eye.position}, {}};
    for (int i = 0; i <= pieces; ++i) {
        const double across = halfTurns_ * (2.0 * i / pieces - 1);
        const portable::SinCos round = portable::sinCosTurns(1.0 * i / pieces);
        lines[0].push_back(eye.position + axes * offAxis({1, 0}, across));
        lines[1].push_back(eye.position + axes * offAxis({0, 1}, across));
        lines[2].push_back(eye.position + axes * offAxis({round.cos, round.sin}, halfTurns_));
    }
    lines[0].push_back(eye.position);
    lines[1].push_back(eye.position);
    return lines;
}

} // namespace ember
