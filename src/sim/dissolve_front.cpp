#include "sim/dissolve_front.h"

#include "core/hash.h"
#include "core/memoize.h"
#include "core/random.h"

#include <algorithm>

namespace ember::sim {
namespace {

constexpr std::uint64_t frontSampleCount = 60'000;

/// The width of the range of field values, centred on the amount, that counts as the front.
constexpr float frontBand = 0.01F;

} // namespace

std::shared_ptr<const DissolveFront> DissolveFront::of(std::span<const Surface> surfaces) {
    constexpr std::size_t cachedFronts = 16;
    const SurfaceMaterial* material = surfaces.empty() ? nullptr : surfaces.front().material.get();
    if (!material || !material->dissolve)
        return nullptr;
    const materials::DissolveField& field = material->dissolve->field;
    std::vector<geometry::MeshPtr> meshes;
    for (const Surface& surface : surfaces)
        meshes.push_back(surface.meshAtRest());
    return memoize<DissolveFront, cachedFronts>(std::pair(meshes, field),
                                                [&] { return DissolveFront(meshes, field); });
}

DissolveFront::DissolveFront(std::vector<geometry::MeshPtr> restMeshes,
                             const materials::DissolveField& field)
    : meshes_(std::move(restMeshes)), field_(field) {
    const glm::dmat4 toMetres = glm::scale(glm::dmat4(1), glm::dvec3(field.metresPerUnit));
    const std::vector<procedural::MeshScatter> scatters(meshes_.begin(), meshes_.end());
    procedural::DiscreteDistribution areas;
    for (const procedural::MeshScatter& scatter : scatters)
        areas.add(scatter.area());
    for (std::uint64_t i = 0; i < frontSampleCount && !areas.empty(); ++i) {
        const std::size_t surface = areas.sample(hashToUnitInterval(hashCombine(1, i)));
        const Point point{surface, scatters[surface].locateOnSurface(toMetres, hashCombine(2, i))};
        samples_.emplace_back(valueAt(point), point);
    }
    std::ranges::stable_sort(samples_, {}, &std::pair<float, Point>::first);

    // A flat end meets a plane all at once, so the widest few bands do not set the scale.
    std::vector<std::ptrdiff_t> counts(static_cast<std::size_t>(1 / frontBand) + 1);
    for (const auto& [value, point] : samples_)
        ++counts[static_cast<std::size_t>(value / frontBand)];
    std::ranges::sort(counts, std::greater());
    maxInBand_ = std::max<std::ptrdiff_t>(counts[2], 1);
}

std::optional<DissolveFront::Point> DissolveFront::sample(float amount, std::uint64_t key) const {
    if (amount <= 0 || amount >= 1)
        return std::nullopt;
    const auto boundAt = [&](float value) {
        return std::ranges::lower_bound(samples_, value, {}, &std::pair<float, Point>::first);
    };
    const auto first = boundAt(amount - frontBand / 2);
    const std::ptrdiff_t count = boundAt(amount + frontBand / 2) - first;
    const auto chosen =
        static_cast<std::ptrdiff_t>(key % static_cast<std::uint64_t>(std::max(count, maxInBand_)));
    return chosen < count ? std::optional(refined(first[chosen].second, amount)) : std::nullopt;
}

float DissolveFront::valueAt(const Point& point) const {
    const std::vector<geometry::Vertex>& vertices = meshes_[point.surface]->vertices;
    glm::vec3 position(0);
    for (int k = 0; k < 3; ++k)
        position += vertices[point.location.vertices.at(k)].position *
                    static_cast<float>(point.location.weights[k]);
    return field_.valueAt(position);
}

/// Newton's method, in barycentric coordinates.
DissolveFront::Point DissolveFront::refined(Point point, float amount) const {
    constexpr double nudge = 1e-3;
    constexpr std::array<glm::dvec3, 2> axes{{{-1, 1, 0}, {-1, 0, 1}}};
    const auto moved = [&](const glm::dvec3& step) {
        Point other = point;
        other.location.weights += step;
        return other;
    };
    for (int round = 0; round < 4; ++round) {
        const float value = valueAt(point);
        const glm::dvec2 slope = glm::dvec2(valueAt(moved(axes[0] * nudge)) - value,
                                            valueAt(moved(axes[1] * nudge)) - value) /
                                 nudge;
        const glm::dvec2 step = slope * ((amount - value) / (glm::dot(slope, slope) + 1e-12));
        Point next = moved(axes[0] * step.x + axes[1] * step.y);
        glm::dvec3& weights = next.location.weights;
        weights = glm::max(weights, 0.0);
        weights /= weights.x + weights.y + weights.z;
        if (!(std::abs(valueAt(next) - amount) < std::abs(value - amount)))
            break;
        point = next;
    }
    return point;
}

} // namespace ember::sim
