#pragma once

#include "kinds/fluids/compressed_grid.h"
#include "sim/state.h"

namespace ember::fluids {

/// A fluid's gas at its last whole step. Copies share the grid, which is never changed. A partial
/// step solves nothing: the gas is moved along its velocity when it is drawn.
class FluidState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<FluidState>(*this);
    }
    std::size_t bytes() const override;
    void compress() override;
    std::size_t stepCost() const override { return 32; }

    void advance(const sim::Step& step) override;
    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override;

    std::shared_ptr<const FluidGrid> grid() const;

private:
    /// Exactly one of these is set.
    std::shared_ptr<const FluidGrid> grid_ = std::make_shared<const FluidGrid>();
    std::shared_ptr<const CompressedGrid> compressed_;
    Ticks time_ = 0;
};

} // namespace ember::fluids
