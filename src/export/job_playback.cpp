#include "export/job_playback.h"

#include "sim/seam_blend.h"
#include "sim/seamless_loop.h"

namespace ember::exports {
namespace {

/// A job mostly runs forwards, so it needs few checkpoints.
constexpr std::size_t exportCheckpointBytes = std::size_t{128} << 20U;
constexpr std::size_t maxKeptFrameBytes = std::size_t{768} << 20U;

} // namespace

FrameTiming::FrameTiming(const ExportJob& job)
    : sceneRate_(job.document->settings().frameRate()), frames_(job.settings.frameRange()) {
    const model::ExportSettings& settings = job.settings;
    if (!settings.resample)
        return;

    // The last cell shows the last frame, except in a loop, where the first cell follows it.
    const std::int64_t cells = settings.columns * settings.rows;
    const std::int64_t ends = settings.loop || cells == 1 || frames_.count() == 1 ? 0 : 1;
    sceneFramesPerImage_ =
        static_cast<double>(frames_.count() - ends) / static_cast<double>(cells - ends);
    frames_.last = frames_.first + cells - 1;
}

Ticks FrameTiming::timeOf(std::int64_t frame) const {
    const double place = static_cast<double>(frame - frames_.first) * sceneFramesPerImage_;
    const std::int64_t nearest = std::llround(place);
    return sceneRate_.timeOf(frames_.first + nearest) +
           toTicks((place - static_cast<double>(nearest)) / sceneRate_.perSecond());
}

std::int64_t FrameTiming::imagesIn(std::int64_t sceneFrames) const {
    return std::llround(std::ceil(static_cast<double>(sceneFrames) / sceneFramesPerImage_));
}

JobPlayback::JobPlayback(JobContext& context)
    : context_(context), simulation_(context.job.document, exportCheckpointBytes) {}

void JobPlayback::playLoop(model::DocumentPtr looped) {
    simulation_.setDocument(std::move(looped));
    latest_.reset();
}

sim::FramePtr JobPlayback::frameAt(Ticks time) {
    if (latest_ && latest_->time == time)
        return latest_;
    if (const auto found = kept_.find(time); found != kept_.end())
        return found->second;
    latest_.reset();
    const std::shared_ptr<sim::Frame> frame = frames_.take();
    context_.writeFrame(simulation_, time, *frame);
    if (const std::optional<Loop>& loop = document().loop(); loop && sim::isNearSeam(*loop, time)) {
        if (!blended_)
            blended_ = sim::objectsBlendedAtSeam(document(), *frame);
        if (!blended_->empty() && !periodLater_)
            periodLater_.emplace(
                sim::makeSeamlessLoop(*context_.job.document, context_.settings.frameRange(), 2)
                    .document,
                exportCheckpointBytes);
        if (periodLater_)
            sim::blendAtSeam(*loop, *blended_,
                             context_.frameAt(*periodLater_, time + loop->period.length()), *frame);
    }
    latest_ = frame;
    if (context_.settings.isSheet())
        keepIfCostly(latest_);
    return latest_;
}

void JobPlayback::keepIfCostly(const sim::FramePtr& frame) {
    constexpr std::size_t bytesPerCell = 20;
    constexpr std::size_t bytesPerElement = 100;
    std::size_t cells = 0;
    std::size_t elements = 0;
    for (const sim::FrameObject& object : frame->objects) {
        cells += object.volume && object.volume->detail ? object.volume->cellCount() : 0;
        elements += (object.instances ? object.instances->count() : 0) +
                    (object.ribbons ? object.ribbons->points.size() : 0);
        for (const sim::Surface& surface : object.surfaces)
            elements += surface.mesh.use_count() == 1 ? surface.mesh->vertices.size() : 1;
    }
    const std::size_t bytes = cells * bytesPerCell + elements * bytesPerElement;
    if (cells > 0 && !frame->hasLayers() && keptBytes_ + bytes <= maxKeptFrameBytes) {
        kept_[frame->time] = frame;
        keptBytes_ += bytes;
    }
}

} // namespace ember::exports
