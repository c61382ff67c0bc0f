#pragma once

#include "sim/checkpoints.h"

namespace ember {

/// Turns a document and a time into a frame. Whatever it was asked before, the frame is the one
/// that a straight play from time 0 would give; earlier calls only make it come sooner.
class Simulation {
public:
    static constexpr std::size_t defaultBudgetBytes = std::size_t{512} << 20U;

    /// Checkpoints are kept within `budgetBytes`.
    explicit Simulation(DocumentPtr document, std::size_t budgetBytes = defaultBudgetBytes);

    const Document& document() const { return *document_; }

    /// Keeps every state that the change cannot have affected.
    void setDocument(DocumentPtr document);

    Frame frameAt(Ticks time);

    /// Asks `interrupted` before each step, and gives up if so. The steps taken are not lost.
    std::optional<Frame> frameAt(Ticks time, const std::function<bool()>& interrupted);

    /// Every stepped object has been simulated up to here; `never` if there are none.
    Ticks simulatedUntil() const;

    /// Whole steps taken so far, summed over islands.
    std::int64_t stepsTaken() const { return stepsTaken_; }
    std::size_t checkpointBytes() const;

private:
    struct Island {
        IslandPlan plan;
        IslandState live;
        Checkpoints checkpoints{};
        std::int64_t furthest = -1; ///< The last step known to have been reached.
    };

    bool seek(Island& island, std::int64_t target, const std::function<bool()>& interrupted);
    void save(Island& island, std::int64_t playhead);
    void present(const Island& island, Frame& frame) const;

    DocumentPtr document_;
    std::size_t budgetBytes_;
    std::vector<Island> islands_;
    std::int64_t stepsTaken_ = 0;
};

} // namespace ember
