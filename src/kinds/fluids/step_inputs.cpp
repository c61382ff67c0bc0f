#include "kinds/fluids/step_inputs.h"

#include "algo/geometry/primitive.h"
#include "kinds/fluids/source_shapes.h"

namespace ember::fluids {
namespace {

/// The fraction of the step in which the sources emit.
double emittingFractionOf(const Fluid& fluid, const sim::Step& step) {
    const auto overlap = [&](Interval span) {
        const Ticks length =
            std::min(span.end, step.interval.end) - std::max(span.begin, step.interval.begin);
        return std::max(toSeconds(length), 0.0) / toSeconds(step.interval.length());
    };
    const std::optional<Loop>& loop = step.document.loop();
    if (!loop)
        return overlap(fluid.emissionWindow());

    double fraction = fluid.duration > 0 ? 0 : 1;
    if (const Ticks length = toTicks(fluid.duration); length > 0) {
        for (const Ticks start : loop->repeatsOf(toTicks(fluid.start), length,
                                                 {step.interval.begin - length, step.interval.end}))
            fraction += overlap({start, start + length});
    }
    return std::min(fraction, 1.0) * overlap(loop->emissionInterval);
}

void addSources(const StepSpace& space, FluidInputs& inputs) {
    const double emitting = emittingFractionOf(space.fluid, space.step);
    for (std::size_t i = 0; emitting > 0 && i < space.fluid.sources.size(); ++i) {
        const FluidSource& from = space.fluid.sources[i];
        Source source{.shape = {},
                      .rates = glm::dvec3(from.smoke, from.heat, from.fuel) * emitting,
                      .expansion = static_cast<float>(from.expansion * emitting),
                      .velocity = sourceVelocityOf(space, from),
                      .inheritedVelocity = static_cast<float>(from.inheritVelocity),
                      .noise = static_cast<float>(from.noise),
                      .pattern = space.noisePattern(from.noiseSize, from.noiseRate, i + 1)};
        if (source.rates == glm::vec3(0) && source.expansion == 0 &&
            source.velocity == glm::vec3(0))
            continue;
        source.shape = sourceShapeOf(space, from);
        inputs.sources.push_back(std::move(source));
    }
}

/// A collider reaches half a cell beyond its surface, so that no cell that it cuts can hold gas.
void addCollider(const StepSpace& space, const collision::ObstacleShape& shape,
                 FluidInputs& inputs) {
    constexpr float reach = 0.5F;
    const glm::dmat4 end = space.toGrid * shape.endTransform;
    const std::optional<glm::dmat4> inverse = geometry::tryInverse(end);
    if (!inverse)
        return;
    Collider& collider = inputs.colliders.emplace_back();
    collider.shape.thickness = reach;
    collider.velocity = glm::mat4x3(glm::mat4(
        (glm::dmat4(1) - space.earlierToGrid * shape.beginTransform * *inverse) / space.seconds));
    if (shape.type == collision::ObstacleShape::Type::Capsule)
        collider.shape.capsules.push_back(
            {geometry::transformPoint(end, {0, -shape.halfLengths.y, 0}),
             geometry::transformPoint(end, {0, shape.halfLengths.y, 0}),
             std::max(static_cast<float>(geometry::uniformScaleOf(end)) + reach, 1.0F)});
    else
        collider.shape.addMesh(
            shape.mesh ? *shape.mesh : *geometry::unitMesh(geometry::Primitive::Plane), end);
}

/// Confinement pushes in proportion to the size of a cell. It is weakened on a coarse grid, where
/// it would otherwise break up a plume and slow it.
double confinementOf(const Fluid& fluid) {
    constexpr double fullStrengthResolution = 80;
    return fluid.vorticity *
           std::min(static_cast<double>(fluid.resolution) / fullStrengthResolution, 1.0);
}

Forces forcesOf(const StepSpace& space) {
    const Fluid& fluid = space.fluid;
    const sim::Influences& influences = space.step.influences;
    const glm::dvec3 down =
        geometry::normalizeOr(glm::dmat3(space.toGrid) *
                                  geometry::normalizeOr(influences.gravity, {0, -1, 0}),
                              {0, -1, 0}) /
        space.grid.cell;
    Forces forces{.buoyancy = -down * fluid.buoyancy,
                  .weight = down * fluid.smokeWeight,
                  .drag = static_cast<float>(fluid.drag + influences.drag),
                  .vorticity = static_cast<float>(confinementOf(fluid)),
                  .turbulence = static_cast<float>(fluid.turbulence / space.grid.cell),
                  .turbulencePattern =
                      space.noisePattern(fluid.turbulenceSize, fluid.turbulenceRate, 0)};
    if (influences.fields.empty())
        return forces;

    std::vector<sim::ForceFieldInstance> fields;
    fields.reserve(influences.fields.size());
    for (const sim::ForceFieldInstance& field : influences.fields)
        fields.push_back(sim::fieldInSpace(field, glm::inverse(space.toGrid)));
    forces.external = [sum = sim::ForceFieldSum(fields, glm::dmat4(1), 1)](
                          const dynamics::KinematicBatch& cells, dynamics::ForceBatch& total) {
        static constexpr std::array<std::uint64_t, dynamics::batchSize> ids{};
        dynamics::FloatBatch inverseMasses;
        inverseMasses.fill(1);
        sum.accumulate({cells, ids, 0}, inverseMasses, total);
    };
    return forces;
}

/// A wind, which is a drag that is the same everywhere, also moves the air that is not simulated.
glm::vec3 nextAmbientVelocity(const StepSpace& space, const glm::vec3& ambient) {
    const glm::dmat4 toWorld = glm::inverse(space.toGrid);
    const glm::dvec3 velocity = glm::dmat3(toWorld) * glm::dvec3(ambient);
    const std::array<dynamics::KinematicState, 2> probes{
        {{toWorld[3], velocity},
         {geometry::transformPoint(toWorld, space.grid.gridSize * glm::dvec3(0.7, 0.9, 0.8)),
          velocity}}};
    glm::dvec3 pull(0);
    double drag = 0;
    for (const sim::ForceFieldInstance& field : space.step.influences.fields) {
        const std::vector<sim::ForceSample> samples =
            sim::sampleForceFields({&field, 1}, probes, 1, 0);
        if (samples[0].drag > 0 && samples[0].drag == samples[1].drag &&
            samples[0].acceleration == samples[1].acceleration) {
            pull += samples[0].acceleration;
            drag += samples[0].drag;
        }
    }

    glm::vec3 next = drag > 0 ? glm::dmat3(space.toGrid) * (velocity + pull * space.seconds) /
                                    (1 + drag * space.seconds)
                              : glm::dvec3(0);
    const std::array<bool, 6> closed = space.fluid.closed.all();
    for (std::size_t side = 0; side < closed.size(); ++side) {
        const auto axis = static_cast<int>(side / 2);
        if (closed.at(side) || (axis == 2 && space.fluid.isFlat) || !(std::abs(next[axis]) < 1e6F))
            next[axis] = 0;
    }
    return next;
}

} // namespace

FluidInputs gatherInputs(const sim::Step& step, const glm::vec3& ambientVelocity) {
    const StepSpace space(step);
    const Fluid& fluid = space.fluid;
    const auto single = [](double value) { return static_cast<float>(value); };
    FluidInputs inputs{.gridSize = space.grid.gridSize,
                       .isClosed = fluid.closed.all(),
                       .reaction = {single(fluid.ignition), single(fluid.burnRate),
                                    single(fluid.heatYield), single(fluid.smokeYield),
                                    single(fluid.expansion), single(fluid.cooling),
                                    single(fluid.radiativeCooling), single(fluid.dissipation)},
                       .forces = forcesOf(space),
                       .ambientVelocity = nextAmbientVelocity(space, ambientVelocity)};
    addSources(space, inputs);
    for (const sim::Collider& collider : step.influences.colliders)
        addCollider(space, collider.shape, inputs);
    return inputs;
}

} // namespace ember::fluids
