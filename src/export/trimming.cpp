#include "export/trimming.h"

#include "export/framing.h"
#include "export/job_camera.h"
#include "export/outputs.h"
#include "sim/camera_framing.h"

namespace ember::exports {

FrameRange findVisibleFrames(JobContext& context) {
    constexpr double probeRows = 128;
    const glm::dvec2 size = glm::max(frameSizeOf(context.settings), 1);
    const Rate rate = context.job.document->settings().frameRate();
    JobPlayback playback(context);
    JobRenderer renderer(context);

    std::optional<FrameRange> visible;
    for (std::int64_t number = context.settings.firstFrame; number <= context.settings.lastFrame;
         ++number) {
        const sim::FramePtr frame = playback.frameAt(rate.timeOf(number));
        const geometry::Bounds bounds = drawnBoundsOf(*frame, false);
        if (bounds.empty())
            continue;
        const std::optional<sim::View> camera = sim::cameraView(playback.document(), *frame);
        render::RenderView probe{
            {}, glm::max(glm::ivec2(size * (probeRows / std::max(size.x, size.y))), 1)};
        probe.camera = camera && !fitsCameraToContent(context.job)
                           ? *camera
                           : sim::fitViewToBounds(bounds, camera, probe.aspect());
        if (std::ranges::any_of(renderer.capture(contentOf(*frame, false), probe).pixels,
                                isVisiblePixel))
            visible = {visible ? visible->first : number, number};
    }
    if (!visible)
        context.fail("nothing is visible in any of its frames, so there is nothing to trim to");
    return *visible;
}

} // namespace ember::exports
