#include "sim/checkpoints.h"

#include <bit>

namespace ember {
namespace {

constexpr std::uint64_t closestSpacing = 8;

/// How many checkpoints a seek leaves each time its distance to the target halves.
constexpr std::uint64_t savesPerHalving = 8;

} // namespace

bool Checkpoints::isWorthSaving(std::int64_t step, std::int64_t target) {
    const std::uint64_t distance = target - step;
    return step % std::max(closestSpacing, std::bit_floor(distance / savesPerHalving)) == 0;
}

void Checkpoints::save(const IslandState& state) {
    if (!states_.contains(state.step()))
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

void Checkpoints::drop(std::int64_t step) {
    bytes_ -= states_.at(step).bytes();
    states_.erase(step);
}

std::vector<std::int64_t> Checkpoints::steps() const {
    std::vector<std::int64_t> all;
    for (const auto& [step, state] : states_)
        all.push_back(step);
    return all;
}

std::optional<Checkpoints::Worth> Checkpoints::leastWorthy(std::int64_t playhead) const {
    const std::vector<std::int64_t> all = steps();
    std::optional<Worth> least;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::int64_t previous = i > 0 ? all[i - 1] : 0;
        const std::int64_t next = i + 1 < all.size() ? all[i + 1] : 2 * all[i] - previous;
        const double worth = static_cast<double>(next - previous) /
                             static_cast<double>(std::abs(all[i] - playhead) + closestSpacing);
        if (!least || worth < least->worth)
            least = {worth, all[i]};
    }
    return least;
}

} // namespace ember
