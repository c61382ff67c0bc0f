#include "sim/checkpoint_store.h"

#include <bit>

namespace ember::sim {
namespace {

/// Keeps the cost of saving a checkpoint small compared with the steps between checkpoints.
constexpr std::size_t maxCheckpointBytesPerStep = 400'000;

constexpr Ticks nearCheckpointRadius = 5 * ticksPerSecond;
constexpr Ticks farCheckpointSpacing = 10 * ticksPerSecond;

} // namespace

CheckpointSchedule::CheckpointSchedule(std::size_t checkpointBytes, std::size_t spacingBytes,
                                       std::size_t budgetBytes, const model::Document& document,
                                       std::int64_t playhead)
    : playhead_(playhead),
      lastStep_(document.stepRate().indexAt(toTicks(document.settings().duration))),
      nearRadius_(document.stepRate().indexAt(nearCheckpointRadius)),
      nearSpacing_(static_cast<std::int64_t>(std::bit_ceil(
          std::max<std::size_t>(minSpacing, spacingBytes / maxCheckpointBytesPerStep)))) {
    // Double the spacing of the larger set, near or far, until both fit the budget.
    const auto capacity =
        static_cast<std::int64_t>(std::max<std::size_t>(budgetBytes / checkpointBytes, 2));
    for (std::int64_t desiredFarSpacing = document.stepRate().indexAt(farCheckpointSpacing);;) {
        farSpacing_ = std::max<std::int64_t>(desiredFarSpacing / nearSpacing_, 1) * nearSpacing_;
        const std::int64_t nearCount = std::min(2 * nearRadius_, lastStep_) / nearSpacing_ + 1;
        const std::int64_t farCount = lastStep_ / farSpacing_ + 1;
        if (nearCount + farCount <= capacity)
            break;
        (nearCount > farCount ? nearSpacing_ : desiredFarSpacing) *= 2;
    }
}

bool CheckpointSchedule::shouldSaveDuringSeek(std::int64_t step) const {
    const auto distance = static_cast<std::uint64_t>(playhead_ - step);
    return step % farSpacing_ == 0 ||
           step % std::max(nearSpacing_, static_cast<std::int64_t>(std::bit_floor(distance))) == 0;
}

std::vector<std::int64_t> CheckpointSchedule::nearSteps() const {
    std::vector<std::int64_t> steps;
    for (std::int64_t step =
             std::max<std::int64_t>(playhead_ - nearRadius_, 0) / nearSpacing_ * nearSpacing_;
         step <= std::min(playhead_ + nearRadius_, lastStep_); step += nearSpacing_)
        steps.push_back(step);
    return steps;
}

std::vector<std::int64_t> CheckpointSchedule::farSteps() const {
    std::vector<std::int64_t> steps;
    for (std::int64_t step = 0; step <= lastStep_; step += farSpacing_)
        steps.push_back(step);
    return steps;
}

void CheckpointStore::save(const IslandState& state) {
    if (contains(state.step()))
        return;
    const std::size_t saved =
        states_.emplace(state.step(), state.compressedClone()).first->second.bytes();
    bytes_ += saved;
    compressedFraction_ = static_cast<double>(saved) / static_cast<double>(state.bytes());
}

std::size_t CheckpointStore::expectedBytesOf(const IslandState& state) const {
    return static_cast<std::size_t>(
        std::ceil(compressedFraction_ * static_cast<double>(state.bytes())));
}

const IslandState* CheckpointStore::latestAtOrBefore(std::int64_t step) const {
    const auto later = states_.upper_bound(step);
    return later == states_.begin() ? nullptr : &std::prev(later)->second;
}

void CheckpointStore::dropInvalidatedAfter(std::int64_t step) {
    while (!states_.empty() && states_.rbegin()->first > step)
        drop(states_.rbegin()->first);
}

void CheckpointStore::evictOne(const CheckpointSchedule& schedule) {
    std::tuple<bool, double, std::int64_t> victim(true, 1e18, 0);
    std::int64_t previous = 0;
    for (auto entry = states_.begin(); entry != states_.end(); previous = entry++->first) {
        const std::int64_t step = entry->first;
        const std::int64_t next =
            std::next(entry) != states_.end() ? std::next(entry)->first : 2 * step - previous;
        const double score = static_cast<double>(next - previous) /
                             static_cast<double>(std::abs(step - schedule.playhead()) +
                                                 CheckpointSchedule::minSpacing);
        victim = std::min(victim, {schedule.isScheduled(step), score, step});
    }
    drop(std::get<2>(victim));
}

void CheckpointStore::drop(std::int64_t step) {
    bytes_ -= states_.at(step).bytes();
    states_.erase(step);
}

} // namespace ember::sim
