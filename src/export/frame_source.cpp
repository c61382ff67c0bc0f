#include "export/frame_source.h"

#include "export/framing.h"
#include "export/motion_vectors.h"
#include "export/outputs.h"
#include "export/shutter.h"
#include "render/color_grade.h"
#include "render/tone_map.h"
#include "sim/camera_framing.h"
#include "sim/resolve.h"
#include "sim/seamless_loop.h"

namespace ember::exports {
namespace {

/// A job mostly runs forwards, so it needs few checkpoints.
constexpr std::size_t exportCheckpointBytes = std::size_t{128} << 20U;
constexpr int previewBlurSamples = 4;

} // namespace

FrameSource::FrameSource(JobContext& context)
    : context_(context), rate_(context.job.document->settings().frameRate()),
      simulation_(context.job.document, exportCheckpointBytes),
      size_(frameSizeOf(context.settings)),
      supersample_(static_cast<int>(context.settings.supersample)),
      blurSamples_(context.settings.shutter > 0 ? static_cast<int>(context.settings.blurSamples)
                                                : 1) {
    const model::ExportSettings& settings = context.settings;
    const FrameRange frames = settings.frameRange();
    segments_ = {{settings.segments ? "loop" : "default", settings.output, frames, frames.first}};
    if (!settings.loop || settings.crossFade > 0)
        return;

    const sim::SeamlessLoop loop = sim::makeSeamlessLoop(*context.job.document, frames);
    const std::set<model::ObjectId> cameras = loop.document->settings().cameras();
    const auto affectsOutput = [&](const model::ObjectId& id) {
        return cameras.contains(id) ? !fitsCameraToContent() : context.job.includes(id);
    };
    const auto seams = sim::findSeams(loop.document, affectsOutput, context.observer.isCancelled);
    if (!seams)
        throw JobAborted{};
    seams_ = *seams;
    context.report.warnings.insert(loop.notes.begin(), loop.notes.end());
    simulation_.setDocument(loop.document);

    if (settings.segments)
        segments_ = {{"intro",
                      outputWithSuffix(settings, "intro"),
                      {frames.first - loop.warmUpFrames, frames.first - 1}},
                     segments_.front(),
                     {"outro",
                      outputWithSuffix(settings, "outro"),
                      {frames.last + 1, frames.last + 1 + loop.warmUpFrames}}};
}

image::LinearImage FrameSource::renderColor(std::int64_t frame) {
    const model::ExportSettings& settings = context_.settings;
    image::LinearImage image = renderWithMotionBlur(frame);

    // The loop starts with the frames that follow its end, and cross-fades to its own beginning.
    if (const std::int64_t fadeFrame = frame - settings.firstFrame;
        fadeFrame >= 0 && fadeFrame < settings.crossFade)
        image.mix(renderWithMotionBlur(frame + settings.frameRange().count()),
                  1 - static_cast<float>(fadeFrame) / static_cast<float>(settings.crossFade));
    return image;
}

image::LinearImage FrameSource::renderMotion(std::int64_t frame) {
    const Ticks time = rate_.timeOf(frame);
    const Ticks next = rate_.timeOf(frame + 1);
    const sim::Frame now = context_.frameAt(simulation_, time);
    render::RenderView renderView = renderViewOf(now);
    renderView.camera.lens.aperture = 0;
    const sim::Frame nextFrame = context_.frameAt(simulation_, next);
    // A camera cut is not motion, so the view from before the cut is used for both frames.
    const bool isCut = clipShutterToCuts(simulation_.document(), {time, next}, time).end < next;
    return renderMotionVectors(
        {now, renderView.camera},
        {nextFrame, isCut ? renderView.camera : renderViewOf(nextFrame).camera},
        renderView.aspect(), context_.settings.motionRange, [&](const sim::Frame& encoded) {
            image::LinearImage image = capture(encoded, renderView);
            image.downsample(supersample_);
            return image;
        });
}

glm::dvec2 FrameSource::pivot() {
    const render::RenderView renderView =
        renderViewOf(context_.frameAt(simulation_, rate_.timeOf(context_.settings.firstFrame)));
    return renderView.camera.project(glm::dvec3(0), renderView.aspect()) * glm::dvec2(0.5, -0.5) +
           0.5;
}

void FrameSource::usePreviewQuality(int maxSize) {
    const double scale = std::min(1.0, 1.0 * maxSize / std::max(size_.x, size_.y));
    size_ = glm::max(glm::ivec2(glm::round(glm::dvec2(size_) * scale)), 1);
    supersample_ = 1;
    blurSamples_ = std::min(blurSamples_, previewBlurSamples);
}

image::LinearImage FrameSource::renderWithMotionBlur(std::int64_t frame) {
    const Ticks middle = rate_.timeOf(frame);
    const Ticks halfOpen = toTicks(context_.settings.shutter / 720 / rate_.perSecond());
    Interval open{middle - halfOpen, middle + halfOpen};
    if (halfOpen > 0 && !fitsCameraToContent())
        open = clipShutterToCuts(simulation_.document(), open, middle);
    image::LinearImage image;
    sim::Frame shown;
    const model::ColorGrade grade =
        simulation_.document().scene().settingsAt<model::SceneSettings>(middle).grade;
    for (int i = 0; i < blurSamples_; ++i) {
        shown = context_.frameAt(simulation_, open.slice(i, blurSamples_).middle());
        const render::RenderView renderView = renderViewOf(shown);
        if (i == 0)
            image = capture(shown, renderView);
        else
            image.mix(capture(shown, renderView), 1 / static_cast<float>(i + 1));
    }

    // Motion blur precedes tone mapping, so that a bright spark leaves a bright streak.
    // Downsampling follows it, so that the streak's edge is smooth.
    if (context_.settings.format != model::ExportFormat::Exr)
        render::applyToneMap(image, shown.postProcess.toneMap);
    image.downsample(supersample_);
    // Footage has its own motion blur, so layers are sampled at the frame's exact time.
    if (blurSamples_ > 1 && std::ranges::any_of(shown.objects, &sim::FrameObject::is2d))
        shown = context_.frameAt(simulation_, middle);
    if (shown.hasLayers())
        image = context_.valueOrThrow(renderer_.composite(shown, image));
    else
        render::compositeOver(image, shown.background);
    render::applyGrade(image, grade);
    return image;
}

image::LinearImage FrameSource::capture(const sim::Frame& frame,
                                        const render::RenderView& renderView) {
    if (!glContext_) {
        Result<std::unique_ptr<render::HeadlessContext>> glContext =
            render::HeadlessContext::create();
        if (!glContext)
            context_.fail("cannot be rendered: " + glContext.error().message);
        glContext_ = std::move(*glContext);
    }
    return context_.valueOrThrow(renderer_.captureHdr(frame, renderView));
}

render::RenderView FrameSource::renderViewOf(const sim::Frame& frame) {
    const std::optional<sim::View> camera =
        fitsCameraToContent() ? std::nullopt : sim::cameraView(simulation_.document(), frame);
    return {.camera = camera ? *camera : staticCamera(),
            .size = size_ * supersample_,
            .supersample = supersample_,
            .fadesBloomAtEdges = fitsCameraToContent()};
}

sim::View FrameSource::staticCamera() {
    if (staticCamera_)
        return *staticCamera_;

    const glm::dvec2 size = frameSizeOf(context_.settings);
    if (fitsCameraToContent()) {
        const FrameRange all{segments_.front().frames.first, segments_.back().frames.last};
        const auto frameOf = [this](std::int64_t frame) {
            return context_.frameAt(simulation_, rate_.timeOf(frame));
        };
        staticCamera_ = fitViewTightly(
            all, frameOf,
            [this](const sim::Frame& frame, const render::RenderView& renderView) {
                return capture(frame, renderView);
            },
            sim::cameraView(*sim::resolveDocument(context_.job.document),
                            rate_.timeOf(context_.settings.firstFrame)),
            size.x / size.y);
    } else if (simulation_.document().loop()) {
        sim::SeekableSimulation unlooped(context_.job.document, 0);
        staticCamera_ =
            sim::fitViewToScene(unlooped, size.x / size.y, context_.observer.isCancelled);
    } else {
        staticCamera_ =
            sim::fitViewToScene(simulation_, size.x / size.y, context_.observer.isCancelled);
    }
    if (!staticCamera_)
        throw JobAborted{};
    return *staticCamera_;
}

bool FrameSource::fitsCameraToContent() const {
    return context_.settings.fitCamera ||
           (context_.settings.isSheet() && context_.job.document->settings().cameras().empty());
}

} // namespace ember::exports
