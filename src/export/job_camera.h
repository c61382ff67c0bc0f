#pragma once

#include "export/job_playback.h"
#include "export/job_renderer.h"

namespace ember::exports {

/// What a job looks through: the scene's camera, or else one view for all its frames, which is
/// found when it is first needed.
class JobCamera {
public:
    /// `times` are those of all the job's images.
    JobCamera(JobContext& context, JobPlayback& playback, JobRenderer& renderer,
              std::function<std::vector<Ticks>()> times)
        : context_(context), playback_(playback), renderer_(renderer), times_(std::move(times)) {}

    sim::View viewOf(const sim::Frame& frame);

    /// The nearest and the furthest depth of the content in any frame.
    glm::dvec2 depthRange();

private:
    const geometry::Bounds& contentBounds();
    sim::View staticView();

    JobContext& context_;
    JobPlayback& playback_;
    JobRenderer& renderer_;
    std::function<std::vector<Ticks>()> times_;
    std::optional<geometry::Bounds> contentBounds_;
    bool hasOnlyBackdrops_ = false;
    std::optional<sim::View> staticView_;
    std::optional<glm::dvec2> depthRange_;
};

/// Whether the job frames its content tightly, in place of using the scene's camera.
bool fitsCameraToContent(const ExportJob& job);

} // namespace ember::exports
