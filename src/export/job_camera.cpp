#include "export/job_camera.h"

#include "export/framing.h"
#include "export/outputs.h"
#include "sim/camera_framing.h"
#include "sim/resolve.h"

namespace ember::exports {

bool fitsCameraToContent(const ExportJob& job) {
    return job.settings.fitCamera ||
           (job.settings.isSheet() && job.document->settings().cameras().empty());
}

sim::View JobCamera::viewOf(const sim::Frame& frame) {
    const std::optional<sim::View> camera = fitsCameraToContent(context_.job)
                                                ? std::nullopt
                                                : sim::cameraView(playback_.document(), frame);
    return camera ? *camera : staticView();
}

glm::dvec2 JobCamera::depthRange() {
    if (depthRange_)
        return *depthRange_;
    glm::dvec2 range(HUGE_VAL, -HUGE_VAL);
    for (const Ticks time : times_()) {
        const sim::FramePtr frame = playback_.frameAt(time);
        const sim::View view = viewOf(*frame);
        const geometry::Bounds bounds = drawnBoundsOf(*frame, false);
        for (const glm::dvec3& corner : bounds.corners()) {
            if (!bounds.empty())
                range = {std::min(range.x, view.depthOf(corner)),
                         std::max(range.y, view.depthOf(corner))};
        }
    }
    range.x = range.x < range.y ? std::max(range.x, 0.0) : 0;
    return depthRange_.emplace(range.x, std::max(range.y, range.x + 1e-3));
}

const geometry::Bounds& JobCamera::contentBounds() {
    if (contentBounds_)
        return *contentBounds_;
    geometry::Bounds content;
    geometry::Bounds backdrops;
    for (const Ticks time : times_()) {
        const sim::FramePtr frame = playback_.frameAt(time);
        content.add(drawnBoundsOf(*frame, false));
        backdrops.add(drawnBoundsOf(*frame, true));
    }
    hasOnlyBackdrops_ = content.empty();
    return contentBounds_.emplace(hasOnlyBackdrops_ ? backdrops : content);
}

sim::View JobCamera::staticView() {
    if (staticView_)
        return *staticView_;

    const glm::dvec2 size = frameSizeOf(context_.settings);
    const double aspect = size.x / size.y;
    if (fitsCameraToContent(context_.job)) {
        const Ticks start =
            context_.job.document->settings().frameRate().timeOf(context_.settings.firstFrame);
        const sim::View wide = sim::fitViewToBounds(
            contentBounds(), sim::cameraView(*sim::resolveDocument(context_.job.document), start),
            aspect);
        staticView_ =
            fitViewTightly(wide, aspect, times_(), [this](Ticks time, render::RenderView probe) {
                const sim::FramePtr frame = playback_.frameAt(time);
                return Probe{
                    renderer_.capture(contentOf(*frame, hasOnlyBackdrops_), std::move(probe)),
                    frame->postProcess.bloom > 0};
            });
    } else if (playback_.document().loop()) {
        sim::SeekableSimulation unlooped(context_.job.document, 0);
        staticView_ = sim::fitViewToScene(unlooped, aspect, context_.observer.isCancelled);
    } else {
        staticView_ =
            sim::fitViewToScene(playback_.simulation(), aspect, context_.observer.isCancelled);
    }
    if (!staticView_)
        throw JobAborted{};
    return *staticView_;
}

} // namespace ember::exports
