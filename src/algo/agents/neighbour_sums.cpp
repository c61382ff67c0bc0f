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

using SumTag = hn::CappedTag<float, agentLanes>;
using Floats = hn::Vec<SumTag>;
using Floats3 = std::array<Floats, 3>;
using CountTag = hn::RebindToSigned<SumTag>;
using Counts = hn::Vec<CountTag>;

/// `NeighbourSums` accumulated per lane. `HasViewAngle` is false if every range covers all
/// directions, and `SameRanges` is true if the three ranges are equal.
template <bool HasViewAngle, bool SameRanges>
struct LaneSums {
    Floats3 heading;
    const std::array<PerceptionRange, 3>& ranges;
    std::array<Floats3, 3> sums;  ///< Separation, velocities and offsets.
    std::array<Counts, 4> counts; ///< For each sum, and then of coincident agents.

    HWY_INLINE static Floats all(float value) { return hn::Set(SumTag(), value); }

    HWY_INLINE static LaneSums start(const Floats3& heading,
                                     const std::array<PerceptionRange, 3>& ranges) {
        const Floats3 zeros{all(0), all(0), all(0)};
        const Counts none = hn::Zero(CountTag());
        return {heading, ranges, {zeros, zeros, zeros}, {none, none, none, none}};
    }

    HWY_INLINE static void addIf(hn::Mask<SumTag> isSeen, Floats& sum, Floats term) {
        sum = sum + hn::IfThenElseZero(isSeen, term);
    }

    /// A true lane is −1 as an integer.
    HWY_INLINE static void countIf(hn::Mask<SumTag> isSeen, Counts& count) {
        count = count - hn::BitCast(CountTag(), hn::VecFromMask(SumTag(), isSeen));
    }

    /// A lane whose offset is out of every range adds nothing.
    HWY_INLINE void add(const Floats3& offset, const Floats3& velocity) {
        const Floats squared =
            offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
        constexpr float minSquared = 1e-18F;
        const auto isApart = squared > all(minSquared);
        const Floats ahead =
            offset[0] * heading[0] + offset[1] * heading[1] + offset[2] * heading[2];
        std::array<hn::Mask<SumTag>, 3> seen;
        for (std::size_t i = 0; i < (SameRanges ? 1 : 3); ++i) {
            const auto [distance, cosine] = ranges[i];
            seen[i] = hn::And(isApart, squared < all(distance * distance));

            // Both sides of "ahead ≥ cosine × distance" are squared with their signs.
            const float minSignedSquare = cosine <= -1 ? -2 : cosine * std::abs(cosine);
            if (HasViewAngle)
                seen[i] =
                    hn::And(seen[i], ahead * hn::Abs(ahead) >= all(minSignedSquare) * squared);
            countIf(seen[i], counts[i]);
        }

        if (SameRanges)
            seen[1] = seen[2] = seen[0];

        const float radius = ranges[0].distance;
        const Floats pull = hn::IfThenElseZero(seen[0], all(1 / radius) - all(radius) / squared);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Floats seenOffset = hn::IfThenElseZero(seen[0], offset[axis]);
            sums[0][axis] = sums[0][axis] + seenOffset * pull;
            addIf(seen[1], sums[1][axis], velocity[axis]);
            addIf(seen[2], sums[2][axis], offset[axis]);
        }
        countIf(squared <= all(minSquared), counts[3]);
    }

    HWY_INLINE void store(NeighbourSumColumns& columns, std::size_t at) const {
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < 3; ++axis) {
            hn::StoreU(sums[0][axis], SumTag(), &columns.separation[axis][at]);
            hn::StoreU(sums[1][axis], SumTag(), &columns.velocitySum[axis][at]);
            hn::StoreU(sums[2][axis], SumTag(), &columns.offsetSum[axis][at]);
            hn::StoreU(hn::ConvertTo(SumTag(), counts[SameRanges ? 0 : axis]), SumTag(),
                       &columns.counts[axis][at]);
        }
        hn::StoreU(hn::ConvertTo(SumTag(), counts[3]), SumTag(), &columns.coincidentCount[at]);
    }
};

HWY_INLINE float totalOfLanes(const FloatColumn& lanes) {
    std::array<float, 4> half;
    for (std::size_t lane = 0; lane < half.size(); ++lane)
        half[lane] = lanes[lane] + lanes[lane + 4];
    return (half[0] + half[2]) + (half[1] + half[3]);
}

HWY_INLINE glm::vec3 totalOfLanes(const Vec3Column& lanes) {
    return {totalOfLanes(lanes[0]), totalOfLanes(lanes[1]), totalOfLanes(lanes[2])};
}

template <bool HasViewAngle, bool SameRanges>
NeighbourSums sumInLanes(const NeighbourCandidates& candidates, const glm::vec3 point,
                         const glm::vec3 heading, const std::array<PerceptionRange, 3> ranges) {
    const SumTag tag;
    const CountTag intTag;
    const auto load = [&](std::size_t array, std::size_t first) HWY_ATTR {
        return hn::LoadU(
            tag,
            (array < 3 ? candidates.positions : candidates.velocities)[array % 3].data() + first);
    };
    NeighbourSumColumns laneTotals;

    // A machine with fewer lanes makes one pass over the candidates per group of lanes.
    for (std::size_t part = 0; part < agentLanes; part += hn::Lanes(tag)) {
        auto lanes = LaneSums<HasViewAngle, SameRanges>::start(
            {hn::Set(tag, heading.x), hn::Set(tag, heading.y), hn::Set(tag, heading.z)}, ranges);
        // One loop covers all index ranges, since an inner loop's exit would be mispredicted.
        std::size_t done = 0;
        for (std::size_t next = 0; next < candidates.indexRanges.size();) {
            const auto [begin, end] = candidates.indexRanges[next];
            const std::size_t i = begin + done + part;
            const auto left = static_cast<std::int32_t>(end - i);
            const auto isAgent = hn::RebindMask(tag, hn::Iota(intTag, 0) < hn::Set(intTag, left));
            lanes.add({hn::IfThenElse(isAgent, load(0, i) - hn::Set(tag, point.x),
                                      hn::Set(tag, HUGE_VALF)),
                       load(1, i) - hn::Set(tag, point.y), load(2, i) - hn::Set(tag, point.z)},
                      {load(3, i), load(4, i), load(5, i)});
            const std::size_t staysInRange = begin + done + agentLanes < end ? 1 : 0;
            done = (done + agentLanes) * staysInRange;
            next += 1 - staysInRange;
        }
        lanes.store(laneTotals, part);
    }

    return {totalOfLanes(laneTotals.separation), totalOfLanes(laneTotals.velocitySum),
            totalOfLanes(laneTotals.offsetSum), totalOfLanes(laneTotals.counts),
            totalOfLanes(laneTotals.coincidentCount)};
}

/// Each lane is one agent, and sees the candidates one at a time.
template <bool HasViewAngle, bool SameRanges>
void sumGroupInLanes(const NeighbourCandidates& candidates, const AgentGroup& group,
                     const Vec3Column& headings, const std::array<PerceptionRange, 3> ranges,
                     NeighbourSumColumns& sums) {
    const SumTag tag;

    const auto& [x, y, z] = candidates.positions;
    const auto& [velocityX, velocityY, velocityZ] = candidates.velocities;
    for (std::size_t part = 0; part < group.count; part += hn::Lanes(tag)) {
        const std::size_t at = group.firstInBatch + part;
        const std::size_t self = group.firstInGrid + part;
        auto lanes = LaneSums<HasViewAngle, SameRanges>::start({hn::LoadU(tag, &headings[0][at]),
                                                                hn::LoadU(tag, &headings[1][at]),
                                                                hn::LoadU(tag, &headings[2][at])},
                                                               ranges);
        const Floats3 own{hn::LoadU(tag, &x[self]), hn::LoadU(tag, &y[self]),
                          hn::LoadU(tag, &z[self])};
        for (const auto& [begin, end] : candidates.indexRanges) {
            for (std::size_t i = begin; i < end; ++i)
                lanes.add({hn::Set(tag, x[i]) - own[0], hn::Set(tag, y[i]) - own[1],
                           hn::Set(tag, z[i]) - own[2]},
                          {hn::Set(tag, velocityX[i]), hn::Set(tag, velocityY[i]),
                           hn::Set(tag, velocityZ[i])});
        }
        lanes.store(sums, at);
    }
}

/// An index into the four variants of a sum, for `HasViewAngle` and `SameRanges`.
std::size_t variantFor(const std::array<PerceptionRange, 3>& ranges) {
    const bool hasViewAngle =
        std::max({ranges[0].minCosine, ranges[1].minCosine, ranges[2].minCosine}) > -1;
    return (hasViewAngle ? 2 : 0) + (ranges[0] == ranges[1] && ranges[0] == ranges[2] ? 1 : 0);
}

NeighbourSums sumAround(const NeighbourCandidates& candidates, const glm::vec3& point,
                        const glm::vec3& heading, const std::array<PerceptionRange, 3>& ranges) {
    static constexpr std::array variants{&sumInLanes<false, false>, &sumInLanes<false, true>,
                                         &sumInLanes<true, false>, &sumInLanes<true, true>};
    return variants[variantFor(ranges)](candidates, point, heading, ranges);
}

void sumAroundGroup(const NeighbourCandidates& candidates, const AgentGroup& group,
                    const Vec3Column& headings, const std::array<PerceptionRange, 3>& ranges,
                    NeighbourSumColumns& sums) {
    static constexpr std::array variants{
        &sumGroupInLanes<false, false>, &sumGroupInLanes<false, true>,
        &sumGroupInLanes<true, false>, &sumGroupInLanes<true, true>};
    variants[variantFor(ranges)](candidates, group, headings, ranges, sums);
}

} // namespace ember::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ember::agents {

HWY_EXPORT(sumAround);
HWY_EXPORT(sumAroundGroup);

void sumNeighboursOfGroup(const NeighbourCandidates& candidates, const AgentGroup& group,
                          const Vec3Column& headings, const std::array<PerceptionRange, 3>& ranges,
                          NeighbourSumColumns& sums) {
    HWY_DYNAMIC_DISPATCH(sumAroundGroup)(candidates, group, headings, ranges, sums);
}

NeighbourSums sumNeighbours(const NeighbourCandidates& candidates, const glm::vec3& point,
                            const glm::vec3& heading,
                            const std::array<PerceptionRange, 3>& ranges) {
    return HWY_DYNAMIC_DISPATCH(sumAround)(candidates, point, heading, ranges);
}

} // namespace ember::agents
#endif
