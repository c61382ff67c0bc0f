#include "kinds/particles/free_flight.h"

// Highway compiles this file once for each SIMD target and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kinds/particles/free_flight.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ember::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Multiplies and adds stay separate: a fused MulAdd rounds differently from target to target.

template <class Tag, class Vector>
HWY_INLINE Vector heightAbove(Tag tag, const glm::vec4& plane, Vector x, Vector y, Vector z) {
    return x * hn::Set(tag, plane.x) + y * hn::Set(tag, plane.y) + z * hn::Set(tag, plane.z) +
           hn::Set(tag, plane.w);
}

template <class Tag>
HWY_INLINE void flyLanes(Tag tag, Pool& pool, std::size_t first, const FreeFlight& flight,
                         std::vector<std::size_t>& heldBack) {
    std::array<hn::Vec<Tag>, 3> from;
    std::array<hn::Vec<Tag>, 3> to;
    std::array<hn::Vec<Tag>, 3> velocity;
    for (int axis = 0; axis < 3; ++axis) {
        from[axis] = hn::LoadU(tag, &pool.position[axis][first]);
        velocity[axis] = hn::LoadU(tag, &pool.velocity[axis][first]);
        to[axis] = from[axis] +
                   (velocity[axis] * hn::Set(tag, flight.reach) + hn::Set(tag, flight.fall[axis]));
    }

    auto near = hn::FirstN(tag, 0);
    for (const Barrier& barrier : flight.barriers) {
        const auto before = heightAbove(tag, barrier.begin, from[0], from[1], from[2]);
        const auto after = heightAbove(tag, barrier.end, to[0], to[1], to[2]);
        near = hn::Or(near, hn::And(hn::Min(before, after) <= hn::Set(tag, barrier.margin),
                                    hn::Max(before, after) >= hn::Set(tag, -barrier.margin)));
    }

    for (int axis = 0; axis < 3; ++axis) {
        const auto flown =
            velocity[axis] * hn::Set(tag, flight.decay) + hn::Set(tag, flight.gain[axis]);
        hn::StoreU(hn::IfThenElse(near, from[axis], to[axis]), tag, &pool.position[axis][first]);
        hn::StoreU(hn::IfThenElse(near, velocity[axis], flown), tag, &pool.velocity[axis][first]);
    }

    if (hn::AllFalse(tag, near))
        return;
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, near, bits.data());
    for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
        if ((bits[lane / 8] >> (lane % 8)) & 1U)
            heldBack.push_back(first + lane);
    }
}

void flyChunk(Pool& pool, Chunk chunk, const FreeFlight& flight,
              std::vector<std::size_t>& heldBack) {
    const hn::ScalableTag<float> wide;
    std::size_t next = chunk.begin;
    for (; next + hn::Lanes(wide) <= chunk.end; next += hn::Lanes(wide))
        flyLanes(wide, pool, next, flight, heldBack);
    for (; next < chunk.end; ++next)
        flyLanes(hn::CappedTag<float, 1>(), pool, next, flight, heldBack);
}

} // namespace ember::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ember {

HWY_EXPORT(flyChunk);

void flyFreely(Pool& pool, Chunk chunk, const FreeFlight& flight,
               std::vector<std::size_t>& heldBack) {
    HWY_DYNAMIC_DISPATCH(flyChunk)(pool, chunk, flight, heldBack);
}

} // namespace ember
#endif
