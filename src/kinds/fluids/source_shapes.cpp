#include "kinds/fluids/source_shapes.h"

#include "algo/noise/value_noise.h"
#include "core/random.h"
#include "sim/capabilities.h"
#include "sim/surface_source.h"

#include <bit>

namespace ember::fluids {
namespace {

/// If a source's particles would cover more cells than this, only some of them are used.
constexpr double maxParticleCells = 8e6;

glm::dmat4 worldToGridAt(const sim::Step& step, const FluidSpace& grid, Ticks time) {
    const glm::dmat4 toWorld =
        sim::worldPose(step.document, step.object, time).matrix * grid.gridToObject();
    return geometry::tryInverse(toWorld).value_or(glm::inverse(grid.gridToObject()));
}

/// What a ball emits is spread along its path.
void addMovingBall(const StepSpace& space, glm::dvec3 from, glm::dvec3 to, double radius,
                   double strength, Shape& shape) {
    if (space.fluid.isFlat)
        from.z = to.z = 0.5;
    const double length = glm::distance(from, to);
    if (glm::length(from) + length < 1e7)
        shape.capsules.push_back(
            {from, to, static_cast<float>(radius), (to - from) / space.seconds,
             static_cast<float>(strength / (1 + 0.75 * length / std::max(radius, 1.0)))});
}

void addParticleBalls(const StepSpace& space, const std::vector<agents::AgentState>& particles,
                      double radius, Shape& shape) {
    const glm::dvec3 covered = glm::min(space.grid.gridSize, 2 * radius + 3);
    const auto stride =
        std::bit_ceil(static_cast<std::uint64_t>(static_cast<double>(particles.size()) * covered.x *
                                                 covered.y * covered.z / maxParticleCells) +
                      1);
    for (const agents::AgentState& particle : particles) {
        if (mixBits(particle.id + 1) % stride != 0)
            continue;
        const glm::dvec3 position = particle.position;
        addMovingBall(space, geometry::transformPoint(space.toGrid, position),
                      geometry::transformPoint(
                          space.toGrid, position + glm::dvec3(particle.velocity) * space.seconds),
                      radius, static_cast<double>(stride), shape);
    }
}

std::vector<agents::AgentState> particlesOfSource(const sim::Step& step,
                                                  const model::Object& object) {
    std::vector<agents::AgentState> particles;
    if (const auto states = step.influences.surfaceSources.find(object.id);
        states != step.influences.surfaceSources.end()) {
        const sim::State& state = *states->second.after;
        if (const sim::CrowdSnapshot crowd = state.crowd())
            return *crowd;
        state.addMovers({step.document, object, step.until}, particles);
    }
    return particles;
}

void addSurfaceMeshes(const StepSpace& space, const std::vector<sim::Surface>& earlier,
                      const std::vector<sim::Surface>& surfaces, Shape& shape) {
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const std::vector<geometry::Vertex>& vertices = surfaces[i].mesh->vertices;
        const glm::dmat4 toGrid = space.toGrid * surfaces[i].world;
        std::vector<glm::vec3> velocities;
        if (earlier.size() == surfaces.size() &&
            earlier[i].mesh->vertices.size() == vertices.size()) {
            const glm::dmat4 earlierToGrid = space.earlierToGrid * earlier[i].world;
            for (std::size_t v = 0; v < vertices.size(); ++v)
                velocities.emplace_back(
                    (geometry::transformPoint(toGrid, vertices[v].position) -
                     geometry::transformPoint(earlierToGrid,
                                              earlier[i].mesh->vertices[v].position)) /
                    space.seconds);
        }
        shape.addMesh(*surfaces[i].mesh, toGrid, velocities);
    }
}

} // namespace

StepSpace::StepSpace(const sim::Step& ownStep)
    : step(ownStep), fluid(step.object.settingsAt<Fluid>(step.interval.middle())), grid(fluid),
      seconds(toSeconds(step.interval.length())),
      toGrid(worldToGridAt(step, grid, step.interval.end)),
      earlierToGrid(worldToGridAt(step, grid, step.interval.begin)) {}

NoisePattern StepSpace::noisePattern(double size, double rate, std::uint64_t index) const {
    const KeyedRandom random(step.document.seed(), step.object.id, fluid.seed);
    const glm::dvec3 shift(random.uniform(index, 0), random.uniform(index, 1),
                           random.uniform(index, 2));
    const double period = noise::ValueNoise::period;
    return {static_cast<float>(grid.cell / size), grid.origin / size + shift * period,
            static_cast<float>(std::fmod(toSeconds(step.interval.middle()) * rate, period))};
}

Shape sourceShapeOf(const StepSpace& space, const FluidSource& source) {
    const sim::Step& step = space.step;
    const double radius = source.radius / space.grid.cell;
    Shape shape;
    const model::Object* object = step.document.findReferenced(source.object);
    if (!object) {
        const glm::dvec3 centre = (source.position - space.grid.origin) / space.grid.cell;
        addMovingBall(space, centre, centre, radius, 1, shape);
        return shape;
    }
    if (object->kind().hasRole(model::ObjectRole::Emitter) ||
        (object->kind().hasRole(model::ObjectRole::Crowd) && !sim::simulatesPose(*object))) {
        addParticleBalls(space, particlesOfSource(step, *object), radius, shape);
        return shape;
    }

    // An object that jumps emits where it lands, and gives the gas no speed.
    const bool jumps = sim::teleportsWithin(step.document, *object, step.interval);
    const sim::FrameObject now = sim::presentSurfaceSource(step, *object, true);
    const sim::FrameObject before =
        jumps ? sim::FrameObject() : sim::presentSurfaceSource(step, *object, false);
    addSurfaceMeshes(space, before.surfaces, now.surfaces, shape);

    // A collider is solid for half a cell beyond its surface.
    const bool isSolid =
        space.fluid.collides && sim::provides(*object, sim::InfluenceType::Collider);
    shape.thickness = static_cast<float>(source.thickness / space.grid.cell + (isSolid ? 1 : 0));
    if (now.surfaces.empty()) {
        const glm::dvec3 to = geometry::transformPoint(space.toGrid, now.pose.position());
        addMovingBall(space,
                      jumps ? to
                            : geometry::transformPoint(space.earlierToGrid, before.pose.position()),
                      to, radius, 1, shape);
    }
    return shape;
}

glm::vec3 sourceVelocityOf(const StepSpace& space, const FluidSource& source) {
    glm::dvec3 velocity = source.velocity;
    if (const model::Object* object = space.step.document.findReferenced(source.object)) {
        const glm::dvec3 inWorld =
            sim::worldPose(space.step.document, *object, space.step.interval.end).orientation *
            velocity;
        velocity = geometry::normalizeOr(glm::dmat3(space.toGrid) * inWorld, glm::dvec3(0)) *
                   glm::length(velocity);
    }
    return velocity * glm::dvec3(1, 1, space.fluid.isFlat ? 0 : 1) / space.grid.cell;
}

} // namespace ember::fluids
