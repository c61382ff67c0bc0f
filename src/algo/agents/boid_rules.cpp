#include "algo/agents/boid_rules.h"

#include "algo/agents/steering.h"

// Highway compiles this file once for each SIMD target and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algo/agents/boid_rules.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ember::agents::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, agentLanes>;
using Floats = hn::Vec<Tag>;
using Flags = hn::Mask<Tag>;

constexpr float standardGravity = 9.81F;
constexpr float bankSmoothingSeconds = 0.25F;

/// Below this fraction of its top speed, an agent is not limited by the turn rate.
constexpr float freeTurnSpeedFraction = 0.05F;

HWY_INLINE Floats all(float value) {
    return hn::Set(Tag(), value);
}

/// One vector per lane.
struct Vectors {
    Floats x;
    Floats y;
    Floats z;

    HWY_INLINE Vectors operator+(const Vectors& other) const {
        return {x + other.x, y + other.y, z + other.z};
    }
    HWY_INLINE Vectors operator-(const Vectors& other) const {
        return {x - other.x, y - other.y, z - other.z};
    }
    HWY_INLINE Vectors operator*(Floats factor) const {
        return {x * factor, y * factor, z * factor};
    }
};

HWY_INLINE Vectors all(float x, float y, float z) {
    return {all(x), all(y), all(z)};
}

HWY_INLINE Floats load(const FloatColumn& column, std::size_t i) {
    return hn::Load(Tag(), &column[i]);
}

HWY_INLINE Vectors load(const Vec3Column& column, std::size_t i) {
    return {load(column[0], i), load(column[1], i), load(column[2], i)};
}

HWY_INLINE void store(const Vectors& value, Vec3Column& column, std::size_t i) {
    hn::Store(value.x, Tag(), &column[0][i]);
    hn::Store(value.y, Tag(), &column[1][i]);
    hn::Store(value.z, Tag(), &column[2][i]);
}

HWY_INLINE Vectors select(Flags condition, const Vectors& yes, const Vectors& no) {
    return {hn::IfThenElse(condition, yes.x, no.x), hn::IfThenElse(condition, yes.y, no.y),
            hn::IfThenElse(condition, yes.z, no.z)};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Floats lengthOf(const Vectors& vector) {
    return hn::Sqrt(dot(vector, vector));
}

HWY_INLINE Vectors normalizeOr(const Vectors& vector, const Vectors& fallback,
                               float minLength = 1e-12F) {
    const Floats length = lengthOf(vector);
    return select(hn::And(length > all(minLength), length < all(HUGE_VALF)),
                  vector * (all(1) / length), fallback);
}

HWY_INLINE Vectors clampToUnit(const Vectors& vector) {
    return vector * (all(1) / hn::Max(lengthOf(vector), all(1)));
}

HWY_INLINE Vectors constrain(const Vectors& vector, const BoidSettings& settings) {
    return {vector.x, settings.isPlanar ? all(0) : vector.y, vector.z};
}

HWY_INLINE Vectors crossWithUp(const Vectors& vector) {
    return {hn::Neg(vector.z), all(0), vector.x};
}

/// The direction of `lateral`, which is at right angles to `heading`. Where it is only rounding
/// error, as when an agent turns right round, the agent turns to its right.
HWY_INLINE Vectors sideOf(const Vectors& lateral, const Vectors& heading) {
    return normalizeOr(lateral, normalizeOr(crossWithUp(heading), all(1, 0, 0)), 1e-6F);
}

/// As `seekDirection` in steering.h.
HWY_INLINE Vectors seek(const BoidBatch& batch, std::size_t i, const Vectors& towards) {
    const Vectors heading = load(batch.heading, i);
    Vectors direction = normalizeOr(towards, all(0, 0, 0));
    const Floats ahead = dot(direction, heading);
    const Flags mustTurn = hn::And(ahead < all(0), load(batch.canStop, i) == all(0));
    if (!hn::AllFalse(Tag(), mustTurn))
        direction = select(mustTurn, sideOf(direction - heading * ahead, heading), direction);
    const Vectors change = direction * load(batch.maxSpeed, i) - load(batch.velocity, i);
    const Floats response = load(batch.maxAcceleration, i) * all(responseSeconds) + all(1e-12F);
    return select(dot(direction, direction) > all(0),
                  change * (all(1) / hn::Max(lengthOf(change), response)), all(0, 0, 0));
}

HWY_INLINE Vectors limitClimb(const Vectors& direction, Flags isFree,
                              const BoidSettings& settings) {
    const Flags isTooSteep = hn::AndNot(isFree, hn::Abs(direction.y) > all(settings.maxClimb.y));
    const Vectors level =
        normalizeOr({direction.x, all(0), direction.z}, all(0, 0, -1)) * all(settings.maxClimb.x);
    return select(isTooSteep,
                  {level.x, hn::CopySign(all(settings.maxClimb.y), direction.y), level.z},
                  direction);
}

HWY_INLINE Vectors limitTurn(const Vectors& direction, const Vectors& heading, Flags isLimited,
                             const BoidSettings& settings) {
    const Floats cosine = all(settings.maxTurn.x);
    const Floats sine = all(settings.maxTurn.y);
    const Floats ahead = dot(direction, heading);
    const Vectors lateral = direction - heading * ahead;

    // The cosines alone cannot tell small angles apart.
    const Flags isTooSharp =
        hn::Or(lengthOf(lateral) * cosine > ahead * sine, ahead < cosine - all(1e-3F));
    return select(hn::And(isLimited, isTooSharp),
                  heading * cosine + sideOf(lateral, heading) * sine, direction);
}

void headingsOfBatch(BoidBatch& batch) {
    for (std::size_t i = 0; i < batch.count; i += hn::Lanes(Tag()))
        store(normalizeOr(load(batch.velocity, i), load(batch.facing, i)), batch.heading, i);
}

void flockingForcesOfBatch(BoidBatch& batch, const BoidSettings& settings) {
    const NeighbourSumColumns& sums = batch.neighbours;
    for (std::size_t i = 0; i < batch.count; i += hn::Lanes(Tag())) {
        store(clampToUnit(constrain(load(sums.separation, i), settings)), batch.separation, i);
        store(seek(batch, i, constrain(load(sums.velocitySum, i), settings)), batch.alignment, i);
        const Floats scale =
            all(2 / (settings.cohesionRadius + 1e-12F)) / hn::Max(load(sums.counts[2], i), all(1));
        store(clampToUnit(constrain(load(sums.offsetSum, i), settings) * scale), batch.cohesion, i);
    }
}

void velocitiesOfBatch(BoidBatch& batch, const BoidSettings& settings) {
    for (std::size_t i = 0; i < batch.count; i += hn::Lanes(Tag())) {
        const Vectors velocity = load(batch.velocity, i);
        const Vectors heading = load(batch.heading, i);
        const Vectors unlimited =
            velocity + clampToUnit(load(batch.steering, i)) *
                           (load(batch.maxAcceleration, i) * all(settings.seconds));
        const Vectors wanted = normalizeOr(unlimited, heading);
        const Vectors direction = limitTurn(
            limitClimb(wanted, load(batch.climbsFreely, i) > all(0), settings), heading,
            lengthOf(velocity) > all(freeTurnSpeedFraction) * load(batch.maxSpeed, i), settings);
        const Floats speed = hn::Min(hn::Max(lengthOf(unlimited), load(batch.minSpeed, i)),
                                     load(batch.speedLimit, i));

        // An agent that no limit applies to gains no rounding error.
        const Flags isUnlimited = hn::And(speed == lengthOf(unlimited),
                                          dot(direction - wanted, direction - wanted) == all(0));
        store(select(isUnlimited, unlimited, direction * speed), batch.desiredVelocity, i);
    }
}

void orientationsOfBatch(BoidBatch& batch, const BoidSettings& settings) {
    const float bankPerSpeed = settings.banking / (standardGravity * settings.seconds);
    const float bankShare = std::min(settings.seconds / bankSmoothingSeconds, 1.0F);
    for (std::size_t i = 0; i < batch.count; i += hn::Lanes(Tag())) {
        const Vectors heading = load(batch.heading, i);
        const Vectors displacement = load(batch.displacement, i);
        store(normalizeOr(constrain(load(batch.facing, i), settings) +
                              displacement * all(0.5F / settings.radius),
                          heading),
              batch.facing, i);
        hn::Store(lengthOf(displacement), Tag(), &batch.distance[i]);

        const Floats bank = load(batch.bank, i);
        const Floats sideways =
            dot(load(batch.desiredVelocity, i) - load(batch.velocity, i), crossWithUp(heading));
        hn::Store(bank + (sideways * all(bankPerSpeed) - bank) * all(bankShare), Tag(),
                  &batch.bank[i]);
    }
}

} // namespace
} // namespace ember::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ember::agents {

HWY_EXPORT(headingsOfBatch);
HWY_EXPORT(flockingForcesOfBatch);
HWY_EXPORT(velocitiesOfBatch);
HWY_EXPORT(orientationsOfBatch);

void computeHeadings(BoidBatch& batch) {
    HWY_DYNAMIC_DISPATCH(headingsOfBatch)(batch);
}

void computeFlockingForces(BoidBatch& batch, const BoidSettings& settings) {
    HWY_DYNAMIC_DISPATCH(flockingForcesOfBatch)(batch, settings);
}

void integrateVelocities(BoidBatch& batch, const BoidSettings& settings) {
    HWY_DYNAMIC_DISPATCH(velocitiesOfBatch)(batch, settings);
}

void orientBoids(BoidBatch& batch, const BoidSettings& settings) {
    HWY_DYNAMIC_DISPATCH(orientationsOfBatch)(batch, settings);
}

} // namespace ember::agents
#endif
