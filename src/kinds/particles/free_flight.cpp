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

template <class Tag>
using Points = std::array<hn::Vec<Tag>, 3>;

template <class Tag>
HWY_INLINE hn::Vec<Tag> heightAbove(Tag tag, const glm::vec4& plane, const Points<Tag>& at) {
    return at[0] * hn::Set(tag, plane.x) + at[1] * hn::Set(tag, plane.y) +
           at[2] * hn::Set(tag, plane.z) + hn::Set(tag, plane.w);
}

template <class Tag>
HWY_INLINE hn::Mask<Tag> overlaps(Tag tag, hn::Vec<Tag> a, hn::Vec<Tag> b, float low, float high,
                                  hn::Vec<Tag> slack) {
    return hn::And(hn::Min(a, b) <= hn::Set(tag, high) + slack,
                   hn::Max(a, b) >= hn::Set(tag, low) - slack);
}

template <class Tag>
HWY_INLINE hn::Mask<Tag> comesNear(Tag tag, const Points<Tag>& from, const Points<Tag>& to,
                                   const Hazards& hazards, hn::Vec<Tag> slack) {
    auto near = hn::FirstN(tag, 0);
    for (const Hazards::Plane& plane : hazards.planes)
        near = hn::Or(near, overlaps(tag, heightAbove(tag, plane.begin, from),
                                     heightAbove(tag, plane.end, to), -plane.margin, plane.margin,
                                     slack));
    for (const Hazards::Box& box : hazards.boxes) {
        auto within = hn::FirstN(tag, hn::Lanes(tag));
        for (int axis = 0; axis < 3; ++axis)
            within = hn::And(
                within, overlaps(tag, from[axis], to[axis], box.low[axis], box.high[axis], slack));
        near = hn::Or(near, within);
    }
    return near;
}

template <class Tag>
HWY_INLINE void listLanes(Tag tag, hn::Mask<Tag> mask, std::size_t first,
                          std::vector<std::size_t>& list) {
    if (hn::AllFalse(tag, mask))
        return;
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, mask, bits.data());
    for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
        if ((bits[lane / 8] >> (lane % 8)) & 1U)
            list.push_back(first + lane);
    }
}

template <class Tag>
HWY_INLINE void flyLanes(Tag tag, Pool& pool, std::size_t first, const FreeFlight& flight,
                         const Hazards& hazards, std::vector<std::size_t>& heldBack) {
    Points<Tag> from;
    Points<Tag> to;
    Points<Tag> velocity;
    for (int axis = 0; axis < 3; ++axis) {
        from[axis] = hn::LoadU(tag, &pool.position[axis][first]);
        velocity[axis] = hn::LoadU(tag, &pool.velocity[axis][first]);
        to[axis] = from[axis] +
                   (velocity[axis] * hn::Set(tag, flight.reach) + hn::Set(tag, flight.fall[axis]));
    }

    const auto near = comesNear(tag, from, to, hazards, hn::Set(tag, flight.slack));
    for (int axis = 0; axis < 3; ++axis) {
        const auto flown =
            velocity[axis] * hn::Set(tag, flight.decay) + hn::Set(tag, flight.gain[axis]);
        hn::StoreU(hn::IfThenElse(near, from[axis], to[axis]), tag, &pool.position[axis][first]);
        hn::StoreU(hn::IfThenElse(near, velocity[axis], flown), tag, &pool.velocity[axis][first]);
    }
    listLanes(tag, near, first, heldBack);
}

void flyChunk(Pool& pool, Chunk chunk, const FreeFlight& flight, const Hazards& hazards,
              std::vector<std::size_t>& heldBack) {
    const hn::ScalableTag<float> wide;
    std::size_t next = chunk.begin;
    for (; next + hn::Lanes(wide) <= chunk.end; next += hn::Lanes(wide))
        flyLanes(wide, pool, next, flight, hazards, heldBack);
    for (; next < chunk.end; ++next)
        flyLanes(hn::CappedTag<float, 1>(), pool, next, flight, hazards, heldBack);
}

template <class Tag>
HWY_INLINE void testLanes(Tag tag, const Motions& from, const Motions& to, std::size_t first,
                          const Hazards& hazards, const Lane& slack,
                          std::vector<std::size_t>& near) {
    Points<Tag> start;
    Points<Tag> end;
    for (int axis = 0; axis < 3; ++axis) {
        start[axis] = hn::LoadU(tag, &from.position[axis][first]);
        end[axis] = hn::LoadU(tag, &to.position[axis][first]);
    }
    listLanes(tag, comesNear(tag, start, end, hazards, hn::LoadU(tag, &slack[first])), first, near);
}

void testBatch(const Motions& from, const Motions& to, const Hazards& hazards, const Lane& slack,
               std::vector<std::size_t>& near) {
    const hn::ScalableTag<float> wide;
    std::size_t next = 0;
    for (; next + hn::Lanes(wide) <= from.count; next += hn::Lanes(wide))
        testLanes(wide, from, to, next, hazards, slack, near);
    for (; next < from.count; ++next)
        testLanes(hn::CappedTag<float, 1>(), from, to, next, hazards, slack, near);
}

} // namespace ember::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ember {

HWY_EXPORT(flyChunk);
HWY_EXPORT(testBatch);

void flyFreely(Pool& pool, Chunk chunk, const FreeFlight& flight, const Hazards& hazards,
               std::vector<std::size_t>& heldBack) {
    HWY_DYNAMIC_DISPATCH(flyChunk)(pool, chunk, flight, hazards, heldBack);
}

void findNearHazards(const Motions& from, const Motions& to, const Hazards& hazards,
                     const Lane& slack, std::vector<std::size_t>& near) {
    HWY_DYNAMIC_DISPATCH(testBatch)(from, to, hazards, slack, near);
}

} // namespace ember
#endif
