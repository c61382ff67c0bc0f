#include "sim/force_field.h"

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

#include <glm/gtc/matrix_transform.hpp>

#include <utility>

namespace ember::sim {
namespace {

void transformLanes(const glm::mat4 matrix, const dynamics::Vec3Batch& from, std::size_t count,
                    dynamics::Vec3Batch& to) {
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < count; ++i)
            to[axis][i] = from[0][i] * matrix[0][axis] + from[1][i] * matrix[1][axis] +
                          (from[2][i] * matrix[2][axis] + matrix[3][axis]);
    }
}

glm::dmat3 unitAxesOf(const glm::dmat4& transform) {
    glm::dmat3 axes(1);
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = geometry::normalizeOr(transform[axis], axes[axis]);
    return axes;
}

/// A point's normalised distance from the centre, which is 1 on the volume's surface.
float falloffDistanceOf(Falloff::Volume volume, const glm::vec3& point) {
    const glm::vec3 size = glm::abs(point);
    if (volume == Falloff::Volume::Sphere)
        return glm::length(point);
    if (volume == Falloff::Volume::Box)
        return std::max(size.x, std::max(size.y, size.z));
    return std::max(size.y, std::sqrt(point.x * point.x + point.z * point.z));
}

class MappedField : public ForceField {
public:
    MappedField(std::shared_ptr<const ForceField> field, const glm::dmat4& toField,
                const glm::dmat3& vectorToField, double dragScale)
        : field_(std::move(field)), toField_(toField), vectorToField_(vectorToField),
          vectorFromField_(glm::inverse(vectorToField)), dragScale_(static_cast<float>(dragScale)) {
    }

    void evaluate(const FieldQuery& query, dynamics::ForceBatch& forces) const override {
        const std::size_t count = query.states.count;
        dynamics::KinematicBatch states;
        states.count = count;
        transformLanes(toField_, query.states.position, count, states.position);
        transformLanes(vectorToField_, query.states.velocity, count, states.velocity);

        dynamics::ForceBatch inField;
        field_->evaluate({states, query.ids, query.owner}, inField);
        transformLanes(vectorFromField_, inField.acceleration, count, forces.acceleration);
        for (std::size_t i = 0; i < count; ++i)
            forces.drag[i] = inField.drag[i] * dragScale_;
    }

private:
    std::shared_ptr<const ForceField> field_;
    glm::mat4 toField_;
    glm::mat3 vectorToField_;
    glm::mat3 vectorFromField_;
    float dragScale_;
};

} // namespace

ForceFieldSum::ForceFieldSum(std::span<const ForceFieldInstance> fields,
                             const glm::dmat4& spaceToWorld, double gravityScale)
    : gravityScale_(static_cast<float>(gravityScale)) {
    for (const ForceFieldInstance& instance : fields) {
        const glm::dmat4 fieldToWorld = instance.isLocal ? instance.transform : glm::dmat4(1);
        const bool isBounded = instance.falloff.volume != Falloff::Volume::Everywhere;
        const auto toField = geometry::tryInverse(fieldToWorld);
        const auto toVolume = geometry::tryInverse(
            isBounded ? glm::scale(instance.transform, instance.falloff.radii) : glm::dmat4(1));
        if (toField && toVolume)
            terms_.push_back({instance, *toField * spaceToWorld,
                              glm::transpose(unitAxesOf(fieldToWorld)) * glm::dmat3(spaceToWorld),
                              *toVolume * spaceToWorld});
    }
}

void ForceFieldSum::accumulate(const FieldQuery& query, const dynamics::FloatBatch& inverseMass,
                               dynamics::ForceBatch& total) const {
    total.hasQuadraticDrag = false;
    for (const Term& term : terms_)
        dynamics::withSimd([&] { addTerm(term, query, inverseMass, total); });
}

void ForceFieldSum::addTerm(const Term& term, const FieldQuery& query,
                            const dynamics::FloatBatch& inverseMass,
                            dynamics::ForceBatch& total) const {
    const dynamics::KinematicBatch& states = query.states;
    dynamics::KinematicBatch fieldStates;
    fieldStates.count = states.count;
    dynamics::ForceBatch forces;
    dynamics::Vec3Batch rotatedAcceleration;
    dynamics::FloatBatch weights;
    const bool sameSpace = term.toField == glm::mat4(1);
    if (!sameSpace) {
        transformLanes(term.toField, states.position, states.count, fieldStates.position);
        transformLanes(term.rotationToField, states.velocity, states.count, fieldStates.velocity);
    }
    term.instance.field->evaluate({sameSpace ? states : fieldStates, query.ids, query.owner},
                                  forces);
    if (!sameSpace)
        transformLanes(glm::transpose(term.rotationToField), forces.acceleration, states.count,
                       rotatedAcceleration);

    if (term.instance.massResponse == MassResponse::Force)
        std::copy_n(inverseMass.begin(), states.count, weights.begin());
    else
        weights.fillFirst(states.count,
                          term.instance.massResponse == MassResponse::Gravity ? gravityScale_ : 1);
    applyFalloff(term, states, weights);

    const dynamics::Vec3Batch& acceleration = sameSpace ? forces.acceleration : rotatedAcceleration;
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < states.count; ++i)
            total.acceleration[axis][i] += acceleration[axis][i] * weights[i];
    }
    if (term.instance.hasQuadraticDrag && !std::exchange(total.hasQuadraticDrag, true))
        total.quadraticDrag.fillFirst(states.count, 0);
    dynamics::FloatBatch& drag = term.instance.hasQuadraticDrag ? total.quadraticDrag : total.drag;
    for (std::size_t i = 0; i < states.count; ++i)
        drag[i] += forces.drag[i] * weights[i];
}

std::vector<ForceSample> sampleForceFields(std::span<const ForceFieldInstance> fields,
                                           std::span<const dynamics::KinematicState> bodies,
                                           double mass, std::uint64_t owner, double seconds) {
    const ForceFieldSum sum(fields, glm::dmat4(1), 1);
    std::vector<ForceSample> all(bodies.size());
    dynamics::FloatBatch inverseMasses;
    inverseMasses.fill(static_cast<float>(1 / mass));
    for (std::size_t first = 0; first < all.size() && !sum.empty(); first += dynamics::batchSize) {
        dynamics::KinematicBatch states{std::min(dynamics::batchSize, all.size() - first), {}, {}};
        std::array<std::uint64_t, dynamics::batchSize> ids{};
        for (std::size_t i = 0; i < states.count; ++i) {
            states.position.set(i, bodies[first + i].position);
            states.velocity.set(i, bodies[first + i].velocity);
            ids[i] = first + i;
        }
        dynamics::ForceBatch forces{};
        sum.accumulate({states, ids, owner}, inverseMasses, forces);
        for (std::size_t i = 0; i < states.count; ++i)
            all[first + i] = {forces.acceleration.at(i), forces.drag[i]};
        for (std::size_t i = 0; forces.hasQuadraticDrag && i < states.count; ++i) {
            const double rate = forces.quadraticDrag[i] * glm::length(bodies[first + i].velocity);
            all[first + i].drag += static_cast<float>(
                seconds > 0 ? portable::log(1 + rate * seconds) / seconds : rate);
        }
    }
    return all;
}

void ForceFieldSum::applyFalloff(const Term& term, const dynamics::KinematicBatch& states,
                                 dynamics::FloatBatch& weights) {
    const Falloff& falloff = term.instance.falloff;
    if (falloff.volume == Falloff::Volume::Everywhere)
        return;

    dynamics::Vec3Batch points;
    transformLanes(term.toVolume, states.position, states.count, points);
    const auto steepness = static_cast<float>(1 / std::max(falloff.softness, 1e-6));
    for (std::size_t i = 0; i < states.count; ++i) {
        const float depth = glm::clamp(
            (1 - falloffDistanceOf(falloff.volume, points.at(i))) * steepness, 0.0F, 1.0F);
        weights[i] *= depth * depth * (3 - 2 * depth);
    }
}

ForceFieldInstance fieldInSpace(const ForceFieldInstance& field, const glm::dmat4& spaceToWorld) {
    const glm::dmat4 fieldToWorld = field.isLocal ? field.transform : glm::dmat4(1);
    const std::optional<glm::dmat4> toField = geometry::tryInverse(fieldToWorld);
    if (!toField)
        return field;

    // Quadratic drag is multiplied by the speed, which is measured in the space.
    const double scale = portable::pow(std::abs(glm::determinant(spaceToWorld)), 1.0 / 3);
    ForceFieldInstance mapped = field;
    mapped.field = std::make_shared<const MappedField>(field.field, *toField * spaceToWorld,
                                                       glm::transpose(unitAxesOf(fieldToWorld)) *
                                                           glm::dmat3(spaceToWorld),
                                                       field.hasQuadraticDrag ? scale : 1);
    mapped.transform = glm::inverse(spaceToWorld) * field.transform;
    mapped.isLocal = false;
    return mapped;
}

} // namespace ember::sim
