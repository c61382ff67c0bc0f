#include "kinds/particles/free_flight.h"

#include "core/split_float.h"

#include <bit>

// Highway compiles this file once for each SIMD target and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kinds/particles/free_flight.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ember::particles::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Multiplies and adds stay separate: a fused MulAdd rounds differently from target to target.

template <class Tag>
using Points = std::array<hn::Vec<Tag>, 3>;

template <class Tag>
HWY_INLINE hn::Vec<Tag> heightAbove(Tag tag, const glm::vec4& plane, const Points<Tag>& at) {
    return at[0] * hn::Set(tag, plane.x) + at[1] * hn::Set(tag, plane.y) +
           at[2] * hn::Set(tag, plane.z) + hn::Set(tag, plane.w);
}

template <class Tag>
HWY_INLINE hn::Mask<Tag> overlaps(Tag tag, hn::Vec<Tag> a, hn::Vec<Tag> b, float min, float max,
                                  hn::Vec<Tag> arcMargin) {
    return hn::And(hn::Min(a, b) <= hn::Set(tag, max) + arcMargin,
                   hn::Max(a, b) >= hn::Set(tag, min) - arcMargin);
}

template <class Tag>
HWY_INLINE hn::Mask<Tag> mayCollide(Tag tag, const Points<Tag>& from, const Points<Tag>& to,
                                    const BroadPhase& broadPhase, hn::Vec<Tag> arcMargin) {
    auto nearby = hn::FirstN(tag, 0);
    for (const BroadPhase::Plane& plane : broadPhase.planes)
        nearby = hn::Or(nearby, overlaps(tag, heightAbove(tag, plane.begin, from),
                                         heightAbove(tag, plane.end, to), -plane.margin,
                                         plane.margin, arcMargin));
    for (const BroadPhase::Box& box : broadPhase.boxes) {
        auto within = hn::FirstN(tag, hn::Lanes(tag));
        for (int axis = 0; axis < 3; ++axis)
            within = hn::And(within, overlaps(tag, from[axis], to[axis], box.min[axis],
                                              box.max[axis], arcMargin));
        nearby = hn::Or(nearby, within);
    }
    return nearby;
}

/// Flags the particles of a batch that may collide. The flags stay as bits until the end, since a
/// branch on each would often be mispredicted.
class LaneBitset {
public:
    template <class Tag>
    HWY_INLINE void add(Tag tag, hn::Mask<Tag> mask, std::size_t first) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(tag, mask, bytes.data());

        // A load that is wider than the store would stall.
        std::uint64_t bits = 0;
        std::memcpy(&bits, bytes.data(), (hn::MaxLanes(Tag()) + 7) / 8);
        words_[first / 64] |= bits << (first % 64);
    }

    void listFrom(std::size_t first, std::vector<std::size_t>& list) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                list.push_back(first + 64 * word + std::countr_zero(bits));
        }
    }

private:
    std::array<std::uint64_t, dynamics::batchSize / 64> words_{};
};

/// The arrays of a batch: positions, velocities, and remainders if the pool has them.
using Arrays = std::array<float*, 9>;

/// Returns the mask of lanes that may collide, which are left unchanged.
template <bool HasRemainders, class Tag>
HWY_INLINE hn::Mask<Tag> advanceLanes(Tag tag, const Arrays& arrays, std::size_t first,
                                      const FreeFlightCoefficients& flight,
                                      const BroadPhase& broadPhase) {
    Points<Tag> from;
    Points<Tag> to;
    Points<Tag> velocity;
    Points<Tag> move;
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
        from[axis] = hn::LoadU(tag, arrays[axis] + first);
        velocity[axis] = hn::LoadU(tag, arrays[3 + axis] + first);
        move[axis] = velocity[axis] * hn::Set(tag, flight.velocityFactor) +
                     hn::Set(tag, flight.displacement[axis]);
        if constexpr (HasRemainders)
            move[axis] = move[axis] + hn::LoadU(tag, arrays[6 + axis] + first);
        to[axis] = from[axis] + move[axis];
    }

    const auto nearby = mayCollide(tag, from, to, broadPhase, hn::Set(tag, flight.arcMargin));
    if constexpr (HasRemainders) {
        for (int axis = 0; axis < 3; ++axis) {
            float* remainder = arrays[6 + axis] + first;
            const auto rest =
                hn::IfThenElseZero(hn::Abs(from[axis]) >= hn::Set(tag, splitFloatThreshold),
                                   move[axis] - (to[axis] - from[axis]));
            hn::StoreU(hn::IfThenElse(nearby, hn::LoadU(tag, remainder), rest), tag, remainder);
        }
    }
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
        const auto newVelocity = velocity[axis] * hn::Set(tag, flight.velocityDecay) +
                                 hn::Set(tag, flight.velocityChange[axis]);
        hn::StoreU(hn::IfThenElse(nearby, from[axis], to[axis]), tag, arrays[axis] + first);
        hn::StoreU(hn::IfThenElse(nearby, velocity[axis], newVelocity), tag,
                   arrays[3 + axis] + first);
    }
    return nearby;
}

/// Calls `visit(tag, first)` from `begin` to `end`, with as many lanes as fit.
template <class Visit>
HWY_INLINE void forEachLanes(std::size_t begin, std::size_t end, Visit visit) {
    const hn::ScalableTag<float> wide;
    for (; begin + hn::Lanes(wide) <= end; begin += hn::Lanes(wide))
        visit(wide, begin);
    if constexpr (hn::MaxLanes(decltype(wide)()) > 4) {
        for (const hn::CappedTag<float, 4> narrow; begin + hn::Lanes(narrow) <= end;
             begin += hn::Lanes(narrow))
            visit(narrow, begin);
    }
    for (; begin < end; ++begin)
        visit(hn::CappedTag<float, 1>(), begin);
}

/// Calls `test(tag, first)` over a batch, and lists the lanes that are set in the returned masks.
template <class Test>
HWY_INLINE void collectLanes(std::size_t offset, std::size_t count, std::vector<std::size_t>& list,
                             Test test) {
    LaneBitset flagged;
    forEachLanes(0, count, [&](auto tag, std::size_t next) HWY_ATTR {
        flagged.add(tag, test(tag, next), next);
    });
    flagged.listFrom(offset, list);
}

/// Returns whether any particle ends far enough from the origin to need remainders.
bool flyUnobstructed(ParticlePool& pool, Chunk chunk, const FreeFlightCoefficients& shared) {
    const FreeFlightCoefficients flight = shared;
    Arrays arrays{};
    for (int axis = 0; axis < 3; ++axis) {
        arrays[axis] = pool.position[axis].data();
        arrays[3 + axis] = pool.velocity[axis].data();
    }
    bool isAnyFar = false;
    forEachLanes(chunk.begin, chunk.end, [&](auto tag, std::size_t next) HWY_ATTR {
        auto isFar = hn::FirstN(tag, 0);
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            const auto velocity = hn::LoadU(tag, arrays[3 + axis] + next);
            const auto to = hn::LoadU(tag, arrays[axis] + next) +
                            (velocity * hn::Set(tag, flight.velocityFactor) +
                             hn::Set(tag, flight.displacement[axis]));
            hn::StoreU(to, tag, arrays[axis] + next);
            hn::StoreU(velocity * hn::Set(tag, flight.velocityDecay) +
                           hn::Set(tag, flight.velocityChange[axis]),
                       tag, arrays[3 + axis] + next);
            isFar = hn::Or(isFar, hn::Abs(to) >= hn::Set(tag, splitFloatThreshold));
        }
        isAnyFar |= !hn::AllFalse(tag, isFar);
    });
    return isAnyFar;
}

void flyChunk(ParticlePool& pool, Chunk chunk, const FreeFlightCoefficients& shared,
              const BroadPhase& broadPhase, std::vector<std::size_t>& candidates) {
    const FreeFlightCoefficients flight =
        shared; // No store can change a copy, so it stays in registers.
    for (std::size_t first = chunk.begin; first < chunk.end; first += dynamics::batchSize) {
        Arrays arrays{};
        for (int axis = 0; axis < 3; ++axis) {
            arrays[axis] = &pool.position[axis][first];
            arrays[3 + axis] = &pool.velocity[axis][first];
            arrays[6 + axis] =
                pool.optionalArrays.remainders ? &pool.remainder[axis][first] : nullptr;
        }
        const std::size_t count = std::min(dynamics::batchSize, chunk.end - first);
        if (pool.optionalArrays.remainders)
            collectLanes(first, count, candidates, [&](auto tag, std::size_t next) HWY_ATTR {
                return advanceLanes<true>(tag, arrays, next, flight, broadPhase);
            });
        else
            collectLanes(first, count, candidates, [&](auto tag, std::size_t next) HWY_ATTR {
                return advanceLanes<false>(tag, arrays, next, flight, broadPhase);
            });
    }
}

template <class Tag>
HWY_INLINE hn::Mask<Tag>
testLanes(Tag tag, const dynamics::KinematicBatch& from, const dynamics::KinematicBatch& to,
          std::size_t first, const BroadPhase& broadPhase, const dynamics::FloatBatch& arcMargin) {
    Points<Tag> start;
    Points<Tag> end;
    for (int axis = 0; axis < 3; ++axis) {
        start[axis] = hn::LoadU(tag, &from.position[axis][first]);
        end[axis] = hn::LoadU(tag, &to.position[axis][first]);
    }
    return mayCollide(tag, start, end, broadPhase, hn::LoadU(tag, &arcMargin[first]));
}

void testBatch(const dynamics::KinematicBatch& from, const dynamics::KinematicBatch& to,
               const BroadPhase& broadPhase, const dynamics::FloatBatch& arcMargin,
               std::vector<std::size_t>& nearby) {
    collectLanes(0, from.count, nearby, [&](auto tag, std::size_t next) HWY_ATTR {
        return testLanes(tag, from, to, next, broadPhase, arcMargin);
    });
}

} // namespace ember::particles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ember::particles {

HWY_EXPORT(flyChunk);
HWY_EXPORT(flyUnobstructed);
HWY_EXPORT(testBatch);

FreeFlightCoefficients::FreeFlightCoefficients(const glm::dvec3& acceleration, double drag,
                                               double seconds) {
    const dynamics::BallisticStep ballistic(drag, seconds);
    velocityDecay = static_cast<float>(ballistic.velocityDecay);
    velocityFactor = static_cast<float>(ballistic.velocityFactor);
    displacement = acceleration * ballistic.accelerationFactor;
    velocityChange = acceleration * ballistic.velocityFactor;

    // An arc strays from its chord by at most a·t²/8; twice that leaves room for drag.
    arcMargin = static_cast<float>(glm::length(acceleration) * seconds * seconds / 4);
}

void advanceFreeFlight(ParticlePool& pool, Chunk chunk, const FreeFlightCoefficients& flight,
                       const BroadPhase& broadPhase, std::vector<std::size_t>& candidates) {
    HWY_DYNAMIC_DISPATCH(flyChunk)(pool, chunk, flight, broadPhase, candidates);
}

bool advanceUnobstructed(ParticlePool& pool, Chunk chunk, const FreeFlightCoefficients& flight) {
    if (!pool.optionalArrays.remainders)
        return HWY_DYNAMIC_DISPATCH(flyUnobstructed)(pool, chunk, flight);
    std::vector<std::size_t> none;
    advanceFreeFlight(pool, chunk, flight, {}, none);
    return false;
}

void findCollisionCandidates(const dynamics::KinematicBatch& from,
                             const dynamics::KinematicBatch& to, const BroadPhase& broadPhase,
                             const dynamics::FloatBatch& arcMargin,
                             std::vector<std::size_t>& nearby) {
    HWY_DYNAMIC_DISPATCH(testBatch)(from, to, broadPhase, arcMargin, nearby);
}

} // namespace ember::particles
#endif
