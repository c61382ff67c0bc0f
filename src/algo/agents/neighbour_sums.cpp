#include "algo/agents/neighbour_sums.h"

#include <algorithm>

// Highway compiles this file once for each SIMD target and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algo/agents/neighbour_sums.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ember::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using SumTag = hn::CappedTag<float, neighbourLanes>;
using Floats = hn::Vec<SumTag>;
using Floats3 = std::array<Floats, 3>;

/// `NeighbourSums` accumulated per lane. `HasViewAngle` is false if every range covers all
/// directions, and `SameRanges` is true if the three ranges are equal.
template <bool Peers, bool Alike>
struct LaneSums {
    const glm::vec3& heading;
    const std::array<Sight, 3>& sights;
    std::array<Floats3, 4> sums; ///< Separation, velocities, offsets and counts.
    Floats coincident;

    HWY_INLINE static Floats all(float value) { return hn::Set(SumTag(), value); }

    HWY_INLINE static void addIf(hn::Mask<SumTag> counts, Floats& sum, Floats term) {
        sum = sum + hn::IfThenElseZero(counts, term);
    }

    HWY_INLINE void add(const Floats3& offset, const Floats3& velocity, hn::Mask<SumTag> isBody) {
        const Floats squared =
            offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
        const auto isApart = squared > all(1e-18F);
        const Floats ahead =
            offset[0] * all(heading.x) + offset[1] * all(heading.y) + offset[2] * all(heading.z);
        std::array<hn::Mask<SumTag>, 3> seen;
        for (std::size_t i = 0; i < (Alike ? 1 : 3); ++i) {
            const auto [distance, cosine] = sights[i];
            seen[i] = hn::And(hn::And(isBody, isApart), squared < all(distance * distance));

            // Both sides of "ahead ≥ cosine × distance" are squared with their signs.
            const float least = cosine <= -1 ? -2 : cosine * std::abs(cosine);
            if (Peers)
                seen[i] = hn::And(seen[i], ahead * hn::Abs(ahead) >= all(least) * squared);
            addIf(seen[i], sums[3][i], all(1));
        }

        if (Alike)
            seen[1] = seen[2] = seen[0];

        const float reach = sights[0].distance;
        const Floats pull = all(1 / reach) - all(reach) / squared;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            addIf(seen[0], sums[0][axis], offset[axis] * pull);
            addIf(seen[1], sums[1][axis], velocity[axis]);
            addIf(seen[2], sums[2][axis], offset[axis]);
        }
        addIf(hn::AndNot(isApart, isBody), coincident, all(1));
    }
};

template <bool Peers, bool Alike>
Neighbourhood sumInLanes(const Candidates& candidates, const glm::vec3 point,
                         const glm::vec3 heading, const std::array<Sight, 3> sights) {
    const SumTag tag;
    const hn::RebindToSigned<SumTag> whole;
    const Floats3 zeros{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
    const auto load = [&](std::size_t array, std::size_t first) HWY_ATTR {
        return hn::LoadU(
            tag,
            (array < 3 ? candidates.positions : candidates.velocities)[array % 3].data() + first);
    };
    std::array<std::array<float, neighbourLanes>, 13> kept;

    // A machine with fewer lanes makes one pass over the candidates per group of lanes.
    for (std::size_t part = 0; part < neighbourLanes; part += hn::Lanes(tag)) {
        LaneSums<Peers, Alike> lanes{heading, sights, {zeros, zeros, zeros, zeros}, zeros[0]};
        // One loop covers all index ranges, since an inner loop's exit would be mispredicted.
        std::size_t done = 0;
        for (std::size_t next = 0; next < candidates.stretches.size();) {
            const auto [begin, end] = candidates.stretches[next];
            const std::size_t i = begin + done + part;
            const auto left = static_cast<std::int32_t>(end - i);
            lanes.add({load(0, i) - hn::Set(tag, point.x), load(1, i) - hn::Set(tag, point.y),
                       load(2, i) - hn::Set(tag, point.z)},
                      {load(3, i), load(4, i), load(5, i)},
                      hn::RebindMask(tag, hn::Iota(whole, 0) < hn::Set(whole, left)));
            const std::size_t goesOn = begin + done + neighbourLanes < end ? 1 : 0;
            done = (done + neighbourLanes) * goesOn;
            next += 1 - goesOn;
        }
        for (std::size_t sum = 0; sum < 12; ++sum)
            hn::StoreU(lanes.sums[sum / 3][sum % 3], tag, &kept[sum][part]);
        hn::StoreU(lanes.coincident, tag, &kept[12][part]);
    }

    std::array<float, 13> totals;
    for (std::size_t sum = 0; sum < kept.size(); ++sum) {
        std::array<float, 4> half;
        for (std::size_t lane = 0; lane < half.size(); ++lane)
            half[lane] = kept[sum][lane] + kept[sum][lane + 4];
        totals[sum] = (half[0] + half[2]) + (half[1] + half[3]);
    }
    const auto three = [&](std::size_t first) {
        return glm::vec3(totals[first], totals[first + 1], totals[first + 2]);
    };
    return {three(0), three(3), three(6), Alike ? glm::vec3(totals[9]) : three(9), totals[12]};
}

Neighbourhood sumAround(const Candidates& candidates, const glm::vec3& point,
                        const glm::vec3& heading, const std::array<Sight, 3>& sights) {
    const bool peers =
        std::max({sights[0].leastCosine, sights[1].leastCosine, sights[2].leastCosine}) > -1;
    const bool areAlike = sights[0] == sights[1] && sights[0] == sights[2];
    const auto sum = peers ? (areAlike ? sumInLanes<true, true> : sumInLanes<true, false>)
                           : (areAlike ? sumInLanes<false, true> : sumInLanes<false, false>);
    return sum(candidates, point, heading, sights);
}

} // namespace ember::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ember {

HWY_EXPORT(sumAround);

Neighbourhood sumNeighbours(const Candidates& candidates, const glm::vec3& point,
                            const glm::vec3& heading, const std::array<Sight, 3>& sights) {
    return HWY_DYNAMIC_DISPATCH(sumAround)(candidates, point, heading, sights);
}

} // namespace ember
#endif
