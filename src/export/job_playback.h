#pragma once

#include "export/job_context.h"
#include "sim/frame_pool.h"

namespace ember::exports {

/// When each image of a job is. Unless a sheet is resampled, its images are the scene's frames.
class FrameTiming {
public:
    explicit FrameTiming(const ExportJob& job);

    /// The numbers of the images, which start at the job's first frame.
    FrameRange frames() const { return frames_; }

    /// Any number has a time, even one outside `frames`.
    Ticks timeOf(std::int64_t frame) const;
    double perSecond() const { return sceneRate_.perSecond() / sceneFramesPerImage_; }

    /// How many images cover as much time as a number of the scene's frames.
    std::int64_t imagesIn(std::int64_t sceneFrames) const;

private:
    Rate sceneRate_;
    FrameRange frames_;
    double sceneFramesPerImage_ = 1;
};

/// Evaluates a job's frames, and keeps the latest, since each pass asks for it again. A sheet goes
/// through its frames several times, so it also keeps those with simulated volumes, up to a budget.
class JobPlayback {
public:
    explicit JobPlayback(JobContext& context);

    /// Plays a looped document from now on, and blends what cannot repeat in it.
    void playLoop(model::DocumentPtr looped);

    sim::FramePtr frameAt(Ticks time);
    bool keepsFrames() const { return !kept_.empty(); }
    sim::SeekableSimulation& simulation() { return simulation_; }
    const model::Document& document() const { return simulation_.document(); }

private:
    void keepIfCostly(const sim::FramePtr& frame);

    JobContext& context_;
    sim::SeekableSimulation simulation_;
    sim::FramePool frames_;

    std::optional<std::set<model::ObjectId>> blended_;
    std::optional<sim::SeekableSimulation> periodLater_;
    sim::FramePtr latest_;
    std::map<Ticks, sim::FramePtr> kept_;
    std::size_t keptBytes_ = 0;
};

} // namespace ember::exports
