#include "kinds/particles/plane_collision_solver.h"

#include "algo/dynamics/lanes.h"

// The solver is branchless so that its loop vectorises: it computes both outcomes and selects one.
namespace ember::particles {
namespace {

constexpr std::size_t planeContactBatchSize = 64;

glm::dvec3 selectVector(bool first, const glm::dvec3& a, const glm::dvec3& b) {
    return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

double atLeast(double minimum, double value) {
    return value > minimum ? value : minimum;
}

/// The tangential velocity that remains after friction removes `loss` m/s.
glm::dvec3 applyPlaneFriction(const glm::dvec3& velocity, const glm::dvec3& normal, double loss) {
    const glm::dvec3 tangent = geometry::projectOnPlane(velocity, normal);
    return tangent * atLeast(0, 1 - loss / atLeast(1e-300, glm::length(tangent)));
}

} // namespace

struct PlaneCollisionSolver::ContactBatch {
    using Column = std::array<double, planeContactBatchSize>;

    struct Columns3 {
        Column x;
        Column y;
        Column z;

        glm::dvec3 at(std::size_t i) const { return {x[i], y[i], z[i]}; }
        void set(std::size_t i, const glm::dvec3& value) {
            x[i] = value.x;
            y[i] = value.y;
            z[i] = value.z;
        }
    };

    Columns3 position;
    Columns3 velocity;
    Columns3 acceleration;
    Column drag;
    Column restitution;

    Column fraction; ///< Of the step, at the time of impact.
    Column bounces;  ///< This and the next two are 1 or 0.
    Column lands;
    Column needsSweep;
};

std::optional<PlaneCollisionSolver>
PlaneCollisionSolver::tryCreate(std::span<const ParticleCollider> colliders, const sim::Step& step,
                                const Emitter& emitter, const ParticleRandom& random) {
    const bool isSimple =
        (emitter.collision == Collision::Bounce || emitter.collision == Collision::Slide) &&
        !emitter.limitsSpeed && !hasSubEmitterOn(emitter, SubEmitterTrigger::Collision) &&
        !hasSubEmitterOn(emitter, SubEmitterTrigger::Death) &&
        !hasSubEmitterOn(emitter, SubEmitterTrigger::InFlight);
    if (!isSimple || colliders.size() != 1 || !colliders[0].obstacle ||
        colliders[0].obstacle->isMoving())
        return std::nullopt;
    const std::optional<collision::CollisionQuad> quad = colliders[0].obstacle->quadAt(0);
    return quad ? std::optional(PlaneCollisionSolver(*quad, colliders[0], step, emitter, random))
                : std::nullopt;
}

void PlaneCollisionSolver::resolve(ParticlePool& pool, std::vector<CollisionCandidate>& candidates,
                                   ImpactLog& impacts) const {
    const double restitution = emitter_.collision == Collision::Bounce ? collider_.restitution : 0;
    std::size_t left = 0;
    ContactBatch batch;
    for (std::size_t first = 0; first < candidates.size(); first += planeContactBatchSize) {
        const std::size_t count = std::min(planeContactBatchSize, candidates.size() - first);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const CollisionCandidate& each = candidates[first + lane];
            batch.position.set(lane, each.motion.position);
            batch.velocity.set(lane, each.motion.velocity);
            batch.acceleration.set(lane, each.acceleration);
            batch.drag[lane] = each.drag;
            batch.restitution[lane] =
                restitution * random_.sampleRange(emitter_.bounciness, pool.id[each.index],
                                                  RandomChannel::Bounciness);
        }
        dynamics::withSimd([&] { solve(batch, count); });
        for (std::size_t lane = 0; lane < count; ++lane) {
            if (impacts.isWanted() && batch.needsSweep[lane] == 0 && batch.bounces[lane] != 0)
                impacts.add(impactOf(candidates[first + lane], batch.fraction[lane], pool));
            if (batch.needsSweep[lane] != 0)
                candidates[left++] = candidates[first + lane];
            else
                store(batch, lane, candidates[first + lane], pool);
        }
    }
    candidates.resize(left);
}

void PlaneCollisionSolver::solve(ContactBatch& batch, std::size_t count) const {
    const glm::dvec3 normal = quad_.normal();
    const double planeOffset = glm::dot(quad_.centre(), normal);
    const double skinWidth = quad_.skinWidth();
    const glm::dvec3 centre = quad_.centre();
    const std::array<glm::dvec3, 2> dualAxes = quad_.dualAxes();
    const double radius = emitter_.collisionRadius;
    const double friction = collider_.friction;
    const double seconds = toSeconds(step_.until - step_.interval.begin);
    const double stepSeconds = toSeconds(step_.interval.length());

    for (std::size_t i = 0; i < count; ++i) {
        const dynamics::KinematicState start{batch.position.at(i), batch.velocity.at(i)};
        const glm::dvec3 acceleration = batch.acceleration.at(i);
        const double drag = batch.drag[i];
        const auto heightOf = [&](const glm::dvec3& point) {
            return glm::dot(point, normal) - planeOffset;
        };

        // Find the time of impact. A particle that starts within its radius keeps that clearance.
        const dynamics::KinematicState free =
            dynamics::BallisticStep::fromSeries(drag, seconds).advance(start, acceleration);
        const glm::dvec3 halfway = dynamics::BallisticStep::fromSeries(drag, seconds / 2)
                                       .advance(start, acceleration)
                                       .position;
        const double height = heightOf(start.position);
        const double clearance = atLeast(0, height < radius ? height : radius);
        const double impactTime = collision::timeOfImpact(
            height - clearance, heightOf(halfway) - clearance, heightOf(free.position) - clearance);
        const bool touches = impactTime <= 1;
        const double fraction = touches ? impactTime : 1;
        glm::dvec3 point =
            collision::pointOnArc({start.position, halfway, free.position}, fraction);
        point -= normal * (heightOf(point) - radius);
        const glm::dvec3 velocity = dynamics::BallisticStep::fromSeries(drag, fraction * seconds)
                                        .advance(start, acceleration)
                                        .velocity;

        // Compute the velocity after the impact.
        const double normalAcceleration = atLeast(0, -glm::dot(acceleration, normal));
        const double restThreshold =
            restingSpeed(normalAcceleration,
                         dynamics::BallisticStep::fromSeries(drag, stepSeconds).velocityFactor,
                         collision::skinWidthAt(point));
        const double impactSpeed = -glm::dot(velocity, normal);
        const double bounce = impactSpeed * batch.restitution[i];
        const bool rebounds = (impactSpeed < 2 * bounce ? impactSpeed : 2 * bounce) > restThreshold;
        const double exitSpeed = rebounds ? bounce : 0;
        const dynamics::KinematicState after{
            point, normal * exitSpeed +
                       applyPlaneFriction(velocity, normal,
                                          friction * (atLeast(0, impactSpeed) + exitSpeed))};

        // Advance through the rest of the step, airborne or sliding.
        const dynamics::BallisticStep remainingStep =
            dynamics::BallisticStep::fromSeries(drag, (1 - fraction) * seconds);
        const dynamics::KinematicState airborne = remainingStep.advance(after, acceleration);
        const double normalSpeed = -glm::dot(airborne.velocity, normal);
        const glm::dvec3 slideVelocity =
            applyPlaneFriction(airborne.velocity, normal, friction * normalSpeed);
        const dynamics::KinematicState slid = remainingStep.advance(
            after, (slideVelocity - after.velocity * remainingStep.velocityDecay) *
                       (1 / atLeast(1e-100, remainingStep.velocityFactor)));
        const bool slides = (rebounds ? -1 : normalSpeed) > 0;
        const glm::dvec3 onSurface = slid.position - normal * (heightOf(slid.position) - radius);
        batch.position.set(i,
                           selectVector(touches, selectVector(slides, onSurface, airborne.position),
                                        free.position));
        batch.velocity.set(i, selectVector(touches,
                                           selectVector(slides, slideVelocity, airborne.velocity),
                                           free.velocity));

        // A positive term calls for a full sweep: the particle is behind the plane, has too much
        // drag for the series, is off an edge, is already leaving, or lands a second time.
        const double behind = atLeast(-skinWidth - height,
                                      drag * stepSeconds - dynamics::BallisticStep::maxSeriesLoss);
        const double beyond = atLeast(std::abs(glm::dot(point - centre, dualAxes[0])),
                                      std::abs(glm::dot(point - centre, dualAxes[1]))) -
                              1;
        const double secondImpact = rebounds ? radius - heightOf(airborne.position) : -1;
        const double unsupported =
            atLeast(atLeast(beyond, secondImpact), -restThreshold - impactSpeed);
        batch.needsSweep[i] = atLeast(behind, touches ? unsupported : -1) > 0 ? 1 : 0;
        batch.fraction[i] = fraction;
        batch.bounces[i] = (touches ? impactSpeed : 0) > restThreshold ? 1 : 0;
        batch.lands[i] = touches ? (rebounds ? 0 : 1) : 0;
    }
}

Impact PlaneCollisionSolver::impactOf(const CollisionCandidate& candidate, double fraction,
                                      const ParticlePool& pool) const {
    const double seconds = fraction * toSeconds(step_.until - step_.interval.begin);
    Particle particle = pool.get(candidate.index);
    particle.motion = dynamics::BallisticStep(candidate.drag, seconds)
                          .advance(candidate.motion, candidate.acceleration);
    return {particle, step_.interval.begin + toTicks(seconds), quad_.normal(), 0};
}

void PlaneCollisionSolver::store(const ContactBatch& batch, std::size_t lane,
                                 const CollisionCandidate& candidate, ParticlePool& pool) const {
    const std::size_t index = candidate.index;
    pool.setMotion(index, {batch.position.at(lane), batch.velocity.at(lane)},
                   candidate.motion.position);

    ContactState& contacts = pool.contacts[index];
    contacts.bounces += static_cast<std::uint16_t>(batch.bounces[lane]);
    if (std::isinf(contacts.landedAge) && batch.lands[lane] != 0)
        contacts.landedAge = static_cast<float>(
            toSeconds(step_.interval.begin - pool.birth[index]) +
            batch.fraction[lane] * toSeconds(step_.until - step_.interval.begin));
}

} // namespace ember::particles
