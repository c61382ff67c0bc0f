#include "export/reel.h"

#include "export/framing.h"
#include "export/motion_vectors.h"
#include "export/outputs.h"
#include "export/shutter.h"
#include "render/develop.h"
#include "sim/scene_view.h"
#include "sim/seamless.h"

namespace ember {
namespace {

/// A job mostly runs forwards, so it needs few checkpoints.
constexpr std::size_t reelCheckpointBytes = std::size_t{128} << 20U;
constexpr int previewBlurSamples = 4;

} // namespace

Reel::Reel(JobRun& run)
    : run_(run), rate_(run.job.document->settings().frames()),
      simulation_(run.job.document, reelCheckpointBytes), size_(frameSizeOf(run.settings)),
      supersample_(static_cast<int>(run.settings.supersample)),
      blurSamples_(run.settings.shutter > 0 ? static_cast<int>(run.settings.blurSamples) : 1) {
    const ExportSettings& settings = run.settings;
    const FrameRange frames = settings.frames();
    segments_ = {{settings.segments ? "loop" : "default", settings.output, frames, frames.first}};
    if (!settings.loop || settings.crossFade > 0)
        return;

    const SeamlessLoop loop = makeLoop(*run.job.document, frames);
    const ObjectId& camera = loop.document->settings().camera;
    const auto matters = [&](const ObjectId& id) {
        return id == camera ? !fits() : run.job.includes(id);
    };
    const auto seams = findSeams(loop.document, matters, run.observer.cancelled);
    if (!seams)
        throw JobStopped{};
    seams_ = *seams;
    run.report.warnings.insert(loop.notes.begin(), loop.notes.end());
    simulation_.setDocument(loop.document);

    if (settings.segments)
        segments_ = {{"intro",
                      outputWith(settings, "intro"),
                      {frames.first - loop.settlingFrames, frames.first - 1}},
                     segments_.front(),
                     {"outro",
                      outputWith(settings, "outro"),
                      {frames.last + 1, frames.last + 1 + loop.settlingFrames}}};
}

LightImage Reel::picture(std::int64_t frame) {
    const ExportSettings& settings = run_.settings;
    LightImage light = exposed(frame);

    // The loop starts with the frames that follow its end, and cross-fades to its own beginning.
    if (const std::int64_t into = frame - settings.firstFrame;
        into >= 0 && into < settings.crossFade)
        light.mix(exposed(frame + settings.frames().count()),
                  1 - static_cast<float>(into) / static_cast<float>(settings.crossFade));
    return light;
}

LightImage Reel::motion(std::int64_t frame) {
    const Ticks time = rate_.timeOf(frame);
    const Ticks next = rate_.timeOf(frame + 1);
    const Frame now = run_.frameAt(simulation_, time);
    const Shot shot = shotOf(now);
    const Frame then = run_.frameAt(simulation_, next);
    // A camera cut is not motion, so the view from before the cut is used for both frames.
    const bool isCut = withinOneCut(simulation_.document(), {time, next}, time).end < next;
    return motionVectors({now, shot.view}, {then, isCut ? shot.view : shotOf(then).view},
                         shot.aspect(), run_.settings.motionRange, [&](const Frame& painted) {
                             LightImage light = capture(painted, shot);
                             light.shrink(supersample_);
                             return light;
                         });
}

glm::dvec2 Reel::pivot() {
    const Shot shot = shotOf(run_.frameAt(simulation_, rate_.timeOf(run_.settings.firstFrame)));
    return shot.view.project(glm::dvec3(0), shot.aspect()) * glm::dvec2(0.5, -0.5) + 0.5;
}

void Reel::previewWithin(int side) {
    const double share = std::min(1.0, 1.0 * side / std::max(size_.x, size_.y));
    size_ = glm::max(glm::ivec2(glm::round(glm::dvec2(size_) * share)), 1);
    supersample_ = 1;
    blurSamples_ = std::min(blurSamples_, previewBlurSamples);
}

LightImage Reel::exposed(std::int64_t frame) {
    const Ticks middle = rate_.timeOf(frame);
    const Ticks halfOpen = toTicks(run_.settings.shutter / 720 / rate_.perSecond());
    Interval open{middle - halfOpen, middle + halfOpen};
    if (halfOpen > 0 && !fits())
        open = withinOneCut(simulation_.document(), open, middle);
    LightImage light;
    Frame shown;
    for (int i = 0; i < blurSamples_; ++i) {
        shown = run_.frameAt(simulation_, open.slice(i, blurSamples_).middle());
        const Shot shot = shotOf(shown);
        if (i == 0)
            light = capture(shown, shot);
        else
            light.mix(capture(shown, shot), 1 / static_cast<float>(i + 1));
    }

    // Motion blur precedes tone mapping, so that a bright spark leaves a bright streak.
    // Downsampling follows it, so that the streak's edge is smooth.
    if (run_.settings.format != ExportFormat::Exr)
        applyToneMap(light, shown.finish.toneMap);
    light.shrink(supersample_);
    // Footage has its own motion blur, so layers are sampled at the frame's exact time.
    if (blurSamples_ > 1 && std::ranges::any_of(shown.objects, &FrameObject::isFlat))
        shown = run_.frameAt(simulation_, middle);
    if (shown.hasLayers())
        return run_.must(renderer_.composite(shown, light));
    layOver(light, shown.background);
    return light;
}

LightImage Reel::capture(const Frame& frame, const Shot& shot) {
    if (!context_) {
        Result<std::unique_ptr<HeadlessContext>> context = HeadlessContext::create();
        if (!context)
            run_.fail("cannot be rendered: " + context.error().cause);
        context_ = std::move(*context);
    }
    return run_.must(renderer_.captureLight(frame, shot));
}

Shot Reel::shotOf(const Frame& frame) {
    const std::optional<View> camera =
        fits() ? std::nullopt : cameraView(simulation_.document(), frame);
    return {.view = camera ? *camera : stillView(),
            .size = size_ * supersample_,
            .supersample = supersample_,
            .containsGlow = fits()};
}

View Reel::stillView() {
    if (stillView_)
        return *stillView_;

    const glm::dvec2 size = frameSizeOf(run_.settings);
    if (fits()) {
        const FrameRange all{segments_.front().frames.first, segments_.back().frames.last};
        const auto frameOf = [this](std::int64_t frame) {
            return run_.frameAt(simulation_, rate_.timeOf(frame));
        };
        stillView_ = tightView(
            all, frameOf,
            [this](const Frame& frame, const Shot& shot) { return capture(frame, shot); },
            cameraView(*run_.job.document, rate_.timeOf(run_.settings.firstFrame)),
            size.x / size.y);
    } else if (simulation_.document().loop()) {
        Simulation plain(run_.job.document, 0);
        stillView_ = fittedView(plain, size.x / size.y, run_.observer.cancelled);
    } else {
        stillView_ = fittedView(simulation_, size.x / size.y, run_.observer.cancelled);
    }
    if (!stillView_)
        throw JobStopped{};
    return *stillView_;
}

bool Reel::fits() const {
    return run_.settings.fit ||
           (run_.settings.isSheet() && run_.job.document->settings().camera.empty());
}

} // namespace ember
