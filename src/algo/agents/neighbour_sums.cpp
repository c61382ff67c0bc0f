#include "algo/agents/neighbour_sums.h"

#include <algorithm>

// Highway compiles this file once for each SIMD target and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algo/agents/neighbour_sums.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ember::agents::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using SumTag = hn::CappedTag<float, neighbourLanes>;
using Floats = hn::Vec<SumTag>;
using Floats3 = std::array<Floats, 3>;

/// `NeighbourSums` accumulated per lane. `HasViewAngle` is false if every range covers all
/// directions, and `SameRanges` is true if the three ranges are equal.
template <bool HasViewAngle, bool SameRanges>
struct LaneSums {
    const glm::vec3& heading;
    const std::array<PerceptionRange, 3>& ranges;
    std::array<Floats3, 4> sums; ///< Separation, velocities, offsets and counts.
    Floats coincident;

    HWY_INLINE static Floats all(float value) { return hn::Set(SumTag(), value); }

    HWY_INLINE static void addIf(hn::Mask<SumTag> counts, Floats& sum, Floats term) {
        sum = sum + hn::IfThenElseZero(counts, term);
    }

    HWY_INLINE void add(const Floats3& offset, const Floats3& velocity, hn::Mask<SumTag> isAgent) {
        const Floats squared =
            offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
        const auto isApart = squared > all(1e-18F);
        const Floats ahead =
            offset[0] * all(heading.x) + offset[1] * all(heading.y) + offset[2] * all(heading.z);
        std::array<hn::Mask<SumTag>, 3> seen;
        for (std::size_t i = 0; i < (SameRanges ? 1 : 3); ++i) {
            const auto [distance, cosine] = ranges[i];
            seen[i] = hn::And(hn::And(isAgent, isApart), squared < all(distance * distance));

            // Both sides of "ahead ≥ cosine × distance" are squared with their signs.
            const float minSignedSquare = cosine <= -1 ? -2 : cosine * std::abs(cosine);
            if (HasViewAngle)
                seen[i] =
                    hn::And(seen[i], ahead * hn::Abs(ahead) >= all(minSignedSquare) * squared);
            addIf(seen[i], sums[3][i], all(1));
        }

        if (SameRanges)
            seen[1] = seen[2] = seen[0];

        const float radius = ranges[0].distance;
        const Floats pull = all(1 / radius) - all(radius) / squared;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            addIf(seen[0], sums[0][axis], offset[axis] * pull);
            addIf(seen[1], sums[1][axis], velocity[axis]);
            addIf(seen[2], sums[2][axis], offset[axis]);
        }
        addIf(hn::AndNot(isApart, isAgent), coincident, all(1));
    }
};

template <bool HasViewAngle, bool SameRanges>
NeighbourSums sumInLanes(const NeighbourCandidates& candidates, const glm::vec3 point,
                         const glm::vec3 heading, const std::array<PerceptionRange, 3> ranges) {
    const SumTag tag;
    const hn::RebindToSigned<SumTag> intTag;
    const Floats3 zeros{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
    const auto load = [&](std::size_t array, std::size_t first) HWY_ATTR {
        return hn::LoadU(
            tag,
            (array < 3 ? candidates.positions : candidates.velocities)[array % 3].data() + first);
    };
    std::array<std::array<float, neighbourLanes>, 13> laneTotals;

    // A machine with fewer lanes makes one pass over the candidates per group of lanes.
    for (std::size_t part = 0; part < neighbourLanes; part += hn::Lanes(tag)) {
        LaneSums<HasViewAngle, SameRanges> lanes{
            heading, ranges, {zeros, zeros, zeros, zeros}, zeros[0]};
        // One loop covers all index ranges, since an inner loop's exit would be mispredicted.
        std::size_t done = 0;
        for (std::size_t next = 0; next < candidates.indexRanges.size();) {
            const auto [begin, end] = candidates.indexRanges[next];
            const std::size_t i = begin + done + part;
            const auto left = static_cast<std::int32_t>(end - i);
            lanes.add({load(0, i) - hn::Set(tag, point.x), load(1, i) - hn::Set(tag, point.y),
                       load(2, i) - hn::Set(tag, point.z)},
                      {load(3, i), load(4, i), load(5, i)},
                      hn::RebindMask(tag, hn::Iota(intTag, 0) < hn::Set(intTag, left)));
            const std::size_t staysInRange = begin + done + neighbourLanes < end ? 1 : 0;
            done = (done + neighbourLanes) * staysInRange;
            next += 1 - staysInRange;
        }
        for (std::size_t sum = 0; sum < 12; ++sum)
            hn::StoreU(lanes.sums[sum / 3][sum % 3], tag, &laneTotals[sum][part]);
        hn::StoreU(lanes.coincident, tag, &laneTotals[12][part]);
    }

    std::array<float, 13> totals;
    for (std::size_t sum = 0; sum < laneTotals.size(); ++sum) {
        std::array<float, 4> half;
        for (std::size_t lane = 0; lane < half.size(); ++lane)
            half[lane] = laneTotals[sum][lane] + laneTotals[sum][lane + 4];
        totals[sum] = (half[0] + half[2]) + (half[1] + half[3]);
    }
    const auto three = [&](std::size_t first) {
        return glm::vec3(totals[first], totals[first + 1], totals[first + 2]);
    };
    return {three(0), three(3), three(6), SameRanges ? glm::vec3(totals[9]) : three(9), totals[12]};
}

NeighbourSums sumAround(const NeighbourCandidates& candidates, const glm::vec3& point,
                        const glm::vec3& heading, const std::array<PerceptionRange, 3>& ranges) {
    const bool hasViewAngle =
        std::max({ranges[0].minCosine, ranges[1].minCosine, ranges[2].minCosine}) > -1;
    const bool sameRanges = ranges[0] == ranges[1] && ranges[0] == ranges[2];
    const auto sum = hasViewAngle
                         ? (sameRanges ? sumInLanes<true, true> : sumInLanes<true, false>)
                         : (sameRanges ? sumInLanes<false, true> : sumInLanes<false, false>);
    return sum(candidates, point, heading, ranges);
}

} // namespace ember::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ember::agents {

HWY_EXPORT(sumAround);

NeighbourSums sumNeighbours(const NeighbourCandidates& candidates, const glm::vec3& point,
                            const glm::vec3& heading,
                            const std::array<PerceptionRange, 3>& ranges) {
    return HWY_DYNAMIC_DISPATCH(sumAround)(candidates, point, heading, ranges);
}

} // namespace ember::agents
#endif
