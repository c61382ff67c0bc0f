#pragma once

#include "sim/island_state.h"

namespace ember::sim {

/// The steps at which an island should have checkpoints: close together near the playhead, and far
/// apart elsewhere. Both spacings grow with the size of the island's state.
class CheckpointSchedule {
public:
    /// Every step that has a checkpoint is a multiple of this.
    static constexpr std::int64_t minSpacing = 8;

    /// `spacingBytes` sets the least spacing. It is `IslandState::bytesOverStepCost` summed over
    /// the islands, since they are saved at the same steps.
    CheckpointSchedule(std::size_t checkpointBytes, std::size_t spacingBytes,
                       std::size_t budgetBytes, const model::Document& document,
                       std::int64_t playhead);

    /// Whether a seek to the playhead should save this step as it passes. The spacing grows with
    /// the distance from the playhead, so a seek makes few copies.
    bool shouldSaveDuringSeek(std::int64_t step) const;

    bool isScheduled(std::int64_t step) const {
        return step % farSpacing_ == 0 || (isNear(step) && step % nearSpacing_ == 0);
    }
    std::vector<std::int64_t> nearSteps() const;
    std::vector<std::int64_t> farSteps() const;

    std::int64_t playhead() const { return playhead_; }

private:
    bool isNear(std::int64_t step) const {
        return step > playhead_ - nearRadius_ - nearSpacing_ && step <= playhead_ + nearRadius_;
    }

    std::int64_t playhead_;
    std::int64_t lastStep_;
    std::int64_t nearRadius_;
    std::int64_t nearSpacing_;
    std::int64_t farSpacing_ = 1;
};

/// The saved states of one island, by step. A checkpoint is dropped in two cases: an edit
/// invalidates it (`dropInvalidatedAfter`), or the memory budget is exceeded (`evictOne`).
/// `SeekableSimulation` calls both.
class CheckpointStore {
public:
    void save(const IslandState& state);

    /// Null if there is no such checkpoint.
    const IslandState* latestAtOrBefore(std::int64_t step) const;
    bool contains(std::int64_t step) const { return states_.contains(step); }

    /// Drops every checkpoint later than `step`, the last step that an edit left valid.
    void dropInvalidatedAfter(std::int64_t step);

    /// Drops the least useful checkpoint, preferring those that are not on the schedule. Usefulness
    /// is the gap that dropping a checkpoint would leave, divided by its distance from the
    /// playhead.
    void evictOne(const CheckpointSchedule& schedule);

    std::size_t bytes() const { return bytes_; }

    /// The size that `state` would have here, if it compressed as well as the last one saved.
    std::size_t expectedBytesOf(const IslandState& state) const;

private:
    void drop(std::int64_t step);

    std::map<std::int64_t, IslandState> states_;
    std::size_t bytes_ = 0;
    double compressedFraction_ = 1;
};

} // namespace ember::sim
