#pragma once

#include "sim/island.h"

namespace ember {

/// Saved states of one island, by step.
class Checkpoints {
public:
    /// Whether a seek to `target` should save the state at `step` on its way. Saves get denser
    /// as it nears the target, so a long seek makes few copies and leaves them where they help.
    static bool isWorthSaving(std::int64_t step, std::int64_t target);

    void save(const IslandState& state);

    /// The latest at or before `step`, or null.
    const IslandState* latest(std::int64_t step) const;

    void dropAfter(std::int64_t step);
    void drop(std::int64_t step);

    std::size_t bytes() const { return bytes_; }
    std::vector<std::int64_t> steps() const;

    /// A checkpoint is worth the gap that dropping it would leave, over its distance from the
    /// playhead. Always dropping the least worthy keeps gaps in proportion to distance.
    struct Worth {
        double worth;
        std::int64_t step;
    };
    std::optional<Worth> leastWorthy(std::int64_t playhead) const;

private:
    std::map<std::int64_t, IslandState> states_;
    std::size_t bytes_ = 0;
};

} // namespace ember
