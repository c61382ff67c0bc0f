#include "sim/checkpoints.h"

#include <bit>

namespace ember {
namespace {

constexpr std::size_t closestSpacing = 8;

/// Keeps the cost of saving a checkpoint small compared with the steps between checkpoints.
constexpr std::size_t mostBytesSavedAStep = 400'000;

constexpr Ticks nearSpan = 5 * ticksPerSecond;
constexpr Ticks farSpacing = 10 * ticksPerSecond;

} // namespace

CheckpointGrid::CheckpointGrid(std::size_t stateBytes, std::size_t budgetBytes,
                               const Document& document, std::int64_t playhead)
    : playhead_(playhead), last_(document.steps().indexAt(toTicks(document.settings().duration))),
      reach_(document.steps().indexAt(nearSpan)),
      fine_(static_cast<std::int64_t>(
          std::bit_ceil(std::max(closestSpacing, stateBytes / mostBytesSavedAStep)))) {
    // Double the spacing of the larger set, near or far, until both fit the budget.
    const auto room = static_cast<std::int64_t>(std::max<std::size_t>(budgetBytes / stateBytes, 2));
    for (std::int64_t wanted = document.steps().indexAt(farSpacing);;) {
        coarse_ = std::max<std::int64_t>(wanted / fine_, 1) * fine_;
        const std::int64_t near = 2 * reach_ / fine_ + 1;
        const std::int64_t far = last_ / coarse_ + 1;
        if (near + far <= room)
            break;
        (near > far ? fine_ : wanted) *= 2;
    }
}

bool CheckpointGrid::isWorthSaving(std::int64_t step) const {
    const auto distance = static_cast<std::uint64_t>(playhead_ - step);
    return step % coarse_ == 0 ||
           step % std::max(fine_, static_cast<std::int64_t>(std::bit_floor(distance))) == 0;
}

std::vector<std::int64_t> CheckpointGrid::nearSteps() const {
    std::vector<std::int64_t> steps;
    for (std::int64_t step = std::max<std::int64_t>(playhead_ - reach_, 0) / fine_ * fine_;
         step <= std::min(playhead_ + reach_, last_); step += fine_)
        steps.push_back(step);
    return steps;
}

std::vector<std::int64_t> CheckpointGrid::farSteps() const {
    std::vector<std::int64_t> steps;
    for (std::int64_t step = 0; step <= last_; step += coarse_)
        steps.push_back(step);
    return steps;
}

void Checkpoints::save(const IslandState& state) {
    if (!has(state.step()))
        bytes_ += states_.emplace(state.step(), state.clone()).first->second.bytes();
}

const IslandState* Checkpoints::latest(std::int64_t step) const {
    const auto later = states_.upper_bound(step);
    return later == states_.begin() ? nullptr : &std::prev(later)->second;
}

void Checkpoints::dropAfter(std::int64_t step) {
    while (!states_.empty() && states_.rbegin()->first > step)
        drop(states_.rbegin()->first);
}

void Checkpoints::dropLeastWorthy(const CheckpointGrid& grid) {
    std::tuple<bool, double, std::int64_t> least(true, 1e18, 0);
    std::int64_t previous = 0;
    for (auto entry = states_.begin(); entry != states_.end(); previous = entry++->first) {
        const std::int64_t step = entry->first;
        const std::int64_t next =
            std::next(entry) != states_.end() ? std::next(entry)->first : 2 * step - previous;
        const double worth = static_cast<double>(next - previous) /
                             static_cast<double>(std::abs(step - grid.playhead()) + closestSpacing);
        least = std::min(least, {grid.has(step), worth, step});
    }
    drop(std::get<2>(least));
}

void Checkpoints::drop(std::int64_t step) {
    bytes_ -= states_.at(step).bytes();
    states_.erase(step);
}

} // namespace ember
