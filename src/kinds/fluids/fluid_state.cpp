#include "kinds/fluids/fluid_state.h"

#include "algo/fluids/fluid_solver.h"
#include "algo/volumes/firelight.h"
#include "kinds/fluids/fluid_volume.h"
#include "kinds/fluids/step_inputs.h"

namespace ember::fluids {

std::size_t FluidState::bytes() const {
    return sizeof *this + (grid_ ? grid_->bytes() : compressed_->bytes());
}

void FluidState::compress() {
    if (grid_)
        compressed_ = std::make_shared<const CompressedGrid>(*std::exchange(grid_, nullptr));
}

std::shared_ptr<const FluidGrid> FluidState::grid() const {
    return grid_ ? grid_ : std::make_shared<const FluidGrid>(compressed_->decompress());
}

void FluidState::advance(const sim::Step& step) {
    if (step.until < step.interval.end)
        return;
    const std::shared_ptr<const FluidGrid> before = grid();
    grid_ = std::make_shared<const FluidGrid>(
        stepFluid(*before, gatherInputs(step, before->ambientVelocity),
                  static_cast<float>(toSeconds(step.interval.length()))));
    compressed_.reset();
    time_ = step.until;
}

void FluidState::present(const sim::StateContext& context, sim::FrameObject& frameObject) const {

    if (!frameObject.visible)
        return;
    const auto fluid = context.object.settingsAt<Fluid>(context.time);
    volumes::Volume volume =
        buildFluidVolume(*grid(), fluid, toSeconds(context.time - time_),
                         context.cyclePhase(1 / fluid.detailPeriod).withWholePeriod().cycles);
    volume.toWorld = frameObject.pose.matrix;
    if (!geometry::tryInverse(volume.toWorld))
        return;

    const double scale = geometry::uniformScaleOf(volume.toWorld);
    for (const volumes::Firelight& light :
         fluid.firelight > 0 ? volumes::findFirelights(volume) : std::vector<volumes::Firelight>())
        frameObject.particleLights.push_back(
            {geometry::transformPoint(volume.toWorld, light.position),
             light.color * static_cast<float>(fluid.firelight * scale * scale)});
    frameObject.volume = std::make_shared<const volumes::Volume>(std::move(volume));
}

} // namespace ember::fluids
