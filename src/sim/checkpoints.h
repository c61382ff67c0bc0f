#pragma once

#include "sim/island.h"

namespace ember {

/// The steps at which an island should have checkpoints: close together near the playhead, and far
/// apart elsewhere. The larger its state, the further apart both are.
class CheckpointGrid {
public:
    CheckpointGrid(std::size_t stateBytes, std::size_t budgetBytes, const Document& document,
                   std::int64_t playhead);

    /// Whether a seek to the playhead should save this step on its way. It makes few copies, and
    /// leaves them where they help most.
    bool isWorthSaving(std::int64_t step) const;

    bool has(std::int64_t step) const {
        return step % coarse_ == 0 || (isNear(step) && step % fine_ == 0);
    }
    std::vector<std::int64_t> nearSteps() const;
    std::vector<std::int64_t> farSteps() const;

    std::int64_t playhead() const { return playhead_; }

private:
    bool isNear(std::int64_t step) const {
        return step > playhead_ - reach_ - fine_ && step <= playhead_ + reach_;
    }

    std::int64_t playhead_;
    std::int64_t last_;
    std::int64_t reach_;
    std::int64_t fine_;
    std::int64_t coarse_ = 1;
};

/// Saved states of one island, by step.
class Checkpoints {
public:
    void save(const IslandState& state);

    /// The latest at or before `step`, or null.
    const IslandState* latest(std::int64_t step) const;
    bool has(std::int64_t step) const { return states_.contains(step); }

    void dropAfter(std::int64_t step);

    /// One that is off the grid, if there is any. Among those, a checkpoint is worth the gap that
    /// dropping it would leave, over its distance from the playhead.
    void dropLeastWorthy(const CheckpointGrid& grid);

    std::size_t bytes() const { return bytes_; }

private:
    void drop(std::int64_t step);

    std::map<std::int64_t, IslandState> states_;
    std::size_t bytes_ = 0;
};

} // namespace ember
