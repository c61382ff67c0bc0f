#include "sim/field.h"

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

#include <glm/gtc/matrix_transform.hpp>

#include <utility>

namespace ember {
namespace {

void transformLanes(const glm::mat4 matrix, const Lanes3& from, std::size_t count, Lanes3& to) {
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < count; ++i)
            to[axis][i] = from[0][i] * matrix[0][axis] + from[1][i] * matrix[1][axis] +
                          (from[2][i] * matrix[2][axis] + matrix[3][axis]);
    }
}

glm::dmat3 unitAxesOf(const glm::dmat4& placing) {
    glm::dmat3 axes(1);
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = directionOf(placing[axis], axes[axis]);
    return axes;
}

/// A point's normalised distance from the centre, which is 1 on the volume's surface.
float reachOf(Falloff::Volume volume, const glm::vec3& point) {
    const glm::vec3 size = glm::abs(point);
    if (volume == Falloff::Volume::Sphere)
        return glm::length(point);
    if (volume == Falloff::Volume::Box)
        return std::max(size.x, std::max(size.y, size.z));
    return std::max(size.y, std::sqrt(point.x * point.x + point.z * point.z));
}

} // namespace

FieldSum::FieldSum(std::span<const PlacedField> fields, const glm::dmat4& spaceToWorld,
                   double gravityScale)
    : gravityScale_(static_cast<float>(gravityScale)) {
    for (const PlacedField& placed : fields) {
        const glm::dmat4 own = placed.local ? placed.placing : glm::dmat4(1);
        const bool isBounded = placed.falloff.volume != Falloff::Volume::Everywhere;
        const auto toField = inverseOf(own);
        const auto toVolume =
            inverseOf(isBounded ? glm::scale(placed.placing, placed.falloff.radii) : glm::dmat4(1));
        if (toField && toVolume)
            terms_.push_back({placed, *toField * spaceToWorld,
                              glm::transpose(unitAxesOf(own)) * glm::dmat3(spaceToWorld),
                              *toVolume * spaceToWorld});
    }
}

void FieldSum::addTo(const Probes& probes, const Lane& inverseMass, Pulls& total) const {
    total.hasQuadraticDrag = false;
    for (const Term& term : terms_)
        widely([&] { addTerm(term, probes, inverseMass, total); });
}

void FieldSum::addTerm(const Term& term, const Probes& probes, const Lane& inverseMass,
                       Pulls& total) const {
    const Motions& motions = probes.motions;
    Motions seen;
    seen.count = motions.count;
    Pulls pulls;
    Lanes3 turned;
    Lane weights;
    const bool sameSpace = term.toField == glm::mat4(1);
    if (!sameSpace) {
        transformLanes(term.toField, motions.position, motions.count, seen.position);
        transformLanes(term.turnToField, motions.velocity, motions.count, seen.velocity);
    }
    term.placed.field->evaluate({sameSpace ? motions : seen, probes.ids, probes.owner}, pulls);
    if (!sameSpace)
        transformLanes(glm::transpose(term.turnToField), pulls.push, motions.count, turned);

    if (term.placed.response == Response::Inertia)
        weights = inverseMass;
    else
        weights.fill(term.placed.response == Response::Weight ? gravityScale_ : 1);
    weigh(term, motions, weights);

    const Lanes3& push = sameSpace ? pulls.push : turned;
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < motions.count; ++i)
            total.push[axis][i] += push[axis][i] * weights[i];
    }
    if (term.placed.hasQuadraticDrag && !std::exchange(total.hasQuadraticDrag, true))
        total.quadraticDrag.fill(0);
    Lane& drag = term.placed.hasQuadraticDrag ? total.quadraticDrag : total.drag;
    for (std::size_t i = 0; i < motions.count; ++i)
        drag[i] += pulls.drag[i] * weights[i];
}

std::vector<Pull> pullsOn(std::span<const PlacedField> fields, std::span<const Motion> bodies,
                          double mass, std::uint64_t owner, double seconds) {
    const FieldSum sum(fields, glm::dmat4(1), 1);
    std::vector<Pull> all(bodies.size());
    Lane inverseMasses;
    inverseMasses.fill(static_cast<float>(1 / mass));
    for (std::size_t first = 0; first < all.size() && !sum.empty(); first += batchSize) {
        Motions motions{std::min(batchSize, all.size() - first), {}, {}};
        std::array<std::uint64_t, batchSize> ids{};
        for (std::size_t i = 0; i < motions.count; ++i) {
            motions.position.set(i, bodies[first + i].position);
            motions.velocity.set(i, bodies[first + i].velocity);
            ids[i] = first + i;
        }
        Pulls pulls{};
        sum.addTo({motions, ids, owner}, inverseMasses, pulls);
        for (std::size_t i = 0; i < motions.count; ++i)
            all[first + i] = {pulls.push.at(i), pulls.drag[i]};
        for (std::size_t i = 0; pulls.hasQuadraticDrag && i < motions.count; ++i) {
            const double rate = pulls.quadraticDrag[i] * glm::length(bodies[first + i].velocity);
            all[first + i].drag += static_cast<float>(
                seconds > 0 ? portable::log(1 + rate * seconds) / seconds : rate);
        }
    }
    return all;
}

void FieldSum::weigh(const Term& term, const Motions& motions, Lane& weights) {
    const Falloff& falloff = term.placed.falloff;
    if (falloff.volume == Falloff::Volume::Everywhere)
        return;

    Lanes3 points;
    transformLanes(term.toVolume, motions.position, motions.count, points);
    const auto steepness = static_cast<float>(1 / std::max(falloff.softness, 1e-6));
    for (std::size_t i = 0; i < motions.count; ++i) {
        const float depth =
            glm::clamp((1 - reachOf(falloff.volume, points.at(i))) * steepness, 0.0F, 1.0F);
        weights[i] *= depth * depth * (3 - 2 * depth);
    }
}

} // namespace ember
