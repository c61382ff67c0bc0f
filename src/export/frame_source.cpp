#include "export/frame_source.h"

#include "export/framing.h"
#include "export/motion_vectors.h"
#include "export/outputs.h"
#include "export/shutter.h"
#include "render/color_grade.h"
#include "render/tiles.h"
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
    return renderColor(frame, {{0, 0}, size_});
}

image::Raster FrameSource::renderEncoded(std::int64_t frame) {
    // A layer can move any part of the scene to any other, so it needs the whole image.
    const std::vector<image::Region> tiles = render::tilesOf(size_, supersample_);
    if (tiles.size() == 1 ||
        std::ranges::any_of(context_.frameAt(simulation_, sampleTimesOf(frame).front()).objects,
                            &sim::FrameObject::is2d))
        return renderEncoded(frame, {{0, 0}, size_});

    image::Raster raster = image::Raster::uninitialised(size_, context_.settings.encoding().bits);
    for (const image::Region& tile : tiles)
        raster.paste(renderEncoded(frame, tile), tile.corner, 0);
    return raster;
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

image::Raster FrameSource::renderEncoded(std::int64_t frame, const image::Region& region) {
    // The GPU finishes the image, unless something needs it in linear light first.
    const image::PixelEncoding encoding = context_.settings.encoding();
    if (encoding.bits == 8 && context_.settings.shutter == 0 && supersample_ == 1 &&
        !isCrossFaded(frame) && render::tilesOf(region.size, 1).size() == 1) {
        const sim::Frame shown = context_.frameAt(simulation_, rate_.timeOf(frame));
        const render::RenderView renderView = renderViewOf(shown, region);
        return context_.valueOrThrow(
            renderer().captureEncoded(shown, renderView, encoding, simulatingPast(frame, region)));
    }
    return image::encode(renderColor(frame, region), encoding);
}

image::LinearImage FrameSource::renderColor(std::int64_t frame, const image::Region& region) {
    const model::ExportSettings& settings = context_.settings;
    image::LinearImage image = renderWithMotionBlur(frame, region);

    // The loop starts with the frames that follow its end, and cross-fades to its own beginning.
    if (isCrossFaded(frame))
        image.mix(renderWithMotionBlur(frame + settings.frameRange().count(), region),
                  1 - static_cast<float>(frame - settings.firstFrame) /
                          static_cast<float>(settings.crossFade));
    return image;
}

image::LinearImage FrameSource::renderWithMotionBlur(std::int64_t frame,
                                                     const image::Region& region) {
    const Ticks middle = rate_.timeOf(frame);
    const std::vector<Ticks> times = sampleTimesOf(frame);
    image::LinearImage image;
    sim::Frame shown;
    for (std::size_t i = 0; i < times.size(); ++i) {
        shown = context_.frameAt(simulation_, times[i]);
        image::LinearImage sample = capture(shown, renderViewOf(shown, region),
                                            i + 1 < times.size() ? simulatingUpTo(times[i + 1])
                                                                 : simulatingPast(frame, region));
        if (i == 0)
            image = std::move(sample);
        else
            image.mix(sample, 1 / static_cast<float>(i + 1));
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
    render::applyGrade(
        image, simulation_.document().scene().settingsAt<model::SceneSettings>(middle).grade,
        region.corner, size_);
    return image;
}

std::vector<Ticks> FrameSource::sampleTimesOf(std::int64_t frame) const {
    const Ticks middle = rate_.timeOf(frame);
    const Ticks halfOpen = toTicks(context_.settings.shutter / 720 / rate_.perSecond());
    Interval open{middle - halfOpen, middle + halfOpen};
    if (halfOpen > 0 && !fitsCameraToContent())
        open = clipShutterToCuts(simulation_.document(), open, middle);
    std::vector<Ticks> times(blurSamples_);
    for (int i = 0; i < blurSamples_; ++i)
        times[i] = open.slice(i, blurSamples_).middle();
    return times;
}

bool FrameSource::isCrossFaded(std::int64_t frame) const {
    const std::int64_t fadeFrame = frame - context_.settings.firstFrame;
    return fadeFrame >= 0 && fadeFrame < context_.settings.crossFade;
}

render::Renderer::WhileDrawing FrameSource::simulatingUpTo(Ticks time) {
    return [this, time] { simulation_.advanceTo(time, context_.observer.isCancelled); };
}

render::Renderer::WhileDrawing FrameSource::simulatingPast(std::int64_t frame,
                                                           const image::Region& region) {
    // Going ahead would be wasted if this frame's time is needed again.
    const std::int64_t next = frame + context_.job.shard.value_or(FrameShard()).count;
    if (region.size != size_ || next > segments_.back().frames.last ||
        context_.settings.motionVectors || isCrossFaded(frame))
        return {};
    return simulatingUpTo(sampleTimesOf(next).front());
}

image::LinearImage FrameSource::capture(const sim::Frame& frame, render::RenderView renderView,
                                        const render::Renderer::WhileDrawing& whileDrawing) {
    const std::vector<image::Region> tiles = render::tilesOf(renderView.region().size, 1);
    if (tiles.size() == 1)
        return context_.valueOrThrow(renderer().captureHdr(frame, renderView, whileDrawing));

    image::LinearImage image = image::LinearImage::transparent(renderView.size);
    for (const image::Region& tile : tiles) {
        context_.throwIfCancelled();
        renderView.tile = tile;
        image.paste(context_.valueOrThrow(renderer().captureHdr(frame, renderView)), tile.corner);
    }
    return image;
}

render::Renderer& FrameSource::renderer() {
    if (!glContext_) {
        Result<std::unique_ptr<render::HeadlessContext>> glContext =
            render::HeadlessContext::create();
        if (!glContext)
            context_.fail("cannot be rendered: " + glContext.error().message);
        glContext_ = std::move(*glContext);
    }
    return renderer_;
}

render::RenderView FrameSource::renderViewOf(const sim::Frame& frame, const image::Region& region) {
    render::RenderView renderView = renderViewOf(frame);
    if (region.size != size_)
        renderView.tile = region.scaled(supersample_);
    return renderView;
}

render::RenderView FrameSource::renderViewOf(const sim::Frame& frame) {
    const std::optional<sim::View> camera =
        fitsCameraToContent() ? std::nullopt : sim::cameraView(simulation_.document(), frame);
    return {.camera = camera ? *camera : staticCamera(),
            .size = size_ * supersample_,
            .supersample = static_cast<double>(supersample_),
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
