#include "export/frame_source.h"

#include "export/outputs.h"
#include "export/pass_rendering.h"
#include "export/shutter.h"
#include "render/color_grade.h"
#include "render/pixel_art_view.h"
#include "render/tiles.h"
#include "render/tone_map.h"
#include "sim/seamless_loop.h"

namespace ember::exports {
namespace {

constexpr int previewBlurSamples = 4;
constexpr std::int64_t paletteSampleFrames = 24;

} // namespace

FrameSource::FrameSource(JobContext& context)
    : context_(context), timing_(context.job), playback_(context), renderer_(context),
      camera_(context, playback_, renderer_, [this] { return allTimes(); }),
      outputSize_(frameSizeOf(context.settings)),
      pixelSize_(
          static_cast<int>(context.job.document->settings().pixelArt.pixelSizeAt(outputSize_.y))),
      size_((outputSize_ + pixelSize_ - 1) / pixelSize_),
      supersample_(static_cast<int>(context.settings.supersample)),
      blurSamples_(context.settings.shutter > 0 ? static_cast<int>(context.settings.blurSamples)
                                                : 1) {
    const model::ExportSettings& settings = context.settings;
    segments_ = {{settings.segments ? "loop" : "default", settings.output, timing_.frames(),
                  settings.firstFrame}};
    if (context.job.isPixelArt())
        pixelArt_ = render::pixelArtStyleOf(*context.job.document);
    if (settings.loop && settings.crossFade == 0)
        planLoop();
}

image::LinearImage FrameSource::renderColor(std::int64_t frame) {
    if (!pixelArt_)
        return renderSmooth(frame, {{0, 0}, size_});
    const image::PixelArtStyle& style = pixelArtStyle();
    return image::toPixelArt(renderSmooth(frame, {{0, 0}, size_}), style)
        .enlarged(pixelSize_, outputSize_);
}

image::Raster FrameSource::renderEncoded(std::int64_t frame) {
    if (pixelArt_)
        return image::encode(renderColor(frame), context_.settings.encoding());

    // A layer can move any part of the scene to any other, so it needs the whole image.
    const std::vector<image::Region> tiles = render::tilesOf(size_, supersample_);
    if (tiles.size() == 1 ||
        std::ranges::any_of(playback_.frameAt(sampleTimesOf(frame).front())->objects,
                            &sim::FrameObject::is2d))
        return renderEncoded(frame, {{0, 0}, size_});

    image::Raster raster = image::Raster::uninitialised(size_, context_.settings.encoding().bits);
    for (const image::Region& tile : tiles)
        raster.paste(renderEncoded(frame, tile), tile.corner, 0);
    return raster;
}

image::Raster FrameSource::renderPass(std::int64_t frame, SheetPass pass) {
    if (pass == SheetPass::Color)
        return renderEncoded(frame);
    const int bits = context_.settings.encoding().bits;
    const image::LinearImage values = crossFaded(frame, [&](std::int64_t each) {
                                          return renderValues(each, pass);
                                      }).enlarged(pixelSize_, outputSize_);
    return pass == SheetPass::Emissive ? image::encode(values, {bits, image::AlphaEncoding::None})
                                       : image::quantise(values, bits);
}

sim::View FrameSource::firstView() {
    return camera_.viewOf(*playback_.frameAt(timing_.timeOf(context_.settings.firstFrame)));
}

const image::PixelArtStyle& FrameSource::pixelArtStyle() {
    image::PixelArtStyle& style = pixelArt_.value();
    if (!style.palette.empty())
        return style;

    // A sequence can be rendered a few frames at a time, and all of them must agree.
    const model::ExportSettings& settings = context_.settings;
    const FrameRange frames =
        settings.isImageSequence() && !settings.loop && !settings.fitCamera
            ? FrameRange{0, context_.job.document->settings().frameCount() - 1}
            : timing_.frames();

    // The samples are denser near the start, where a short burst would otherwise be missed.
    std::set<std::int64_t> samples;
    for (std::int64_t i = 0; i < paletteSampleFrames; ++i)
        samples.insert(frames.first + std::min(std::max(i, (frames.count() - 1) * i * i /
                                                               ((paletteSampleFrames - 1) *
                                                                (paletteSampleFrames - 1))),
                                               frames.count() - 1));
    image::ColorHistogram histogram;
    for (const std::int64_t frame : samples)
        style.countColors(renderSmooth(frame, {{0, 0}, size_}), histogram);
    style.choosePalette(histogram);
    return style;
}

void FrameSource::usePreviewQuality(int maxSize) {
    const double scale = std::min(1.0, 1.0 * maxSize / std::max(size_.x, size_.y));
    outputSize_ = size_ = glm::max(glm::ivec2(glm::round(glm::dvec2(size_) * scale)), 1);
    pixelSize_ = 1;
    supersample_ = pixelArt_ && scale == 1 ? supersample_ : 1;
    blurSamples_ = std::min(blurSamples_, previewBlurSamples);
}

void FrameSource::planLoop() {
    const model::ExportSettings& settings = context_.settings;
    const sim::SeamlessLoop loop =
        sim::makeSeamlessLoop(*context_.job.document, settings.frameRange());
    const std::set<model::ObjectId> cameras = loop.document->settings().cameras();
    const auto affectsOutput = [&](const model::ObjectId& id) {
        return cameras.contains(id) ? !fitsCameraToContent(context_.job)
                                    : context_.job.includes(id);
    };
    const auto seams = sim::findSeams(loop.document, affectsOutput, context_.observer.isCancelled);
    if (!seams)
        throw JobAborted{};
    seams_ = *seams;
    context_.report.warnings.insert(loop.notes.begin(), loop.notes.end());
    playback_.playLoop(loop.document);

    const FrameRange frames = timing_.frames();
    const std::int64_t warmUp = timing_.imagesIn(loop.warmUpFrames);
    if (settings.segments)
        segments_ = {{"intro",
                      outputWithSuffix(settings, "intro"),
                      {frames.first - warmUp, frames.first - 1}},
                     segments_.front(),
                     {"outro",
                      outputWithSuffix(settings, "outro"),
                      {frames.last + 1, frames.last + 1 + warmUp}}};
}

std::vector<Ticks> FrameSource::allTimes() const {
    std::vector<Ticks> times;
    for (std::int64_t frame = segments_.front().frames.first; frame <= segments_.back().frames.last;
         ++frame)
        times.push_back(timing_.timeOf(frame));
    return times;
}

image::Raster FrameSource::renderEncoded(std::int64_t frame, const image::Region& region) {
    // The GPU finishes the image, unless something needs it in linear light first.
    const image::PixelEncoding encoding = context_.settings.encoding();
    if (encoding.bits == 8 && context_.settings.shutter == 0 && supersample_ == 1 &&
        !isCrossFaded(frame) && render::tilesOf(region.size, 1).size() == 1) {
        const sim::FramePtr shown = playback_.frameAt(timing_.timeOf(frame));
        const render::RenderView renderView = renderViewOf(*shown, region);
        return context_.valueOrThrow(renderer_.get().captureEncoded(*shown, renderView, encoding,
                                                                    simulatingPast(frame, region)));
    }
    return image::encode(renderSmooth(frame, region), encoding);
}

image::LinearImage FrameSource::renderSmooth(std::int64_t frame, const image::Region& region) {
    return crossFaded(frame, [&](std::int64_t each) { return renderWithMotionBlur(each, region); });
}

image::LinearImage FrameSource::renderValues(std::int64_t frame, SheetPass pass) {
    const glm::dvec2 depths = pass == SheetPass::Depth ? depthRange() : glm::dvec2(0);
    const Ticks time = timing_.timeOf(frame);
    const sim::FramePtr now = playback_.frameAt(time);
    render::RenderView renderView = renderViewOf(*now, {{0, 0}, size_});
    if (pass >= SheetPass::Normal)
        renderView.camera.lens.aperture = 0;
    const PassScene scene{*now, renderView, [&](const sim::Frame& changed) {
                              image::LinearImage image = renderer_.capture(changed, renderView);
                              image.downsample(supersample_);
                              return image;
                          }};

    switch (pass) {
    case SheetPass::Emissive:
        return renderEmissivePass(scene);
    case SheetPass::SixWayA:
        return renderSixWayA(scene);
    case SheetPass::SixWayB:
        return renderSixWayB(scene);
    case SheetPass::Normal:
        return renderNormalPass(scene);
    case SheetPass::Depth:
        return renderDepthPass(scene, depths);
    default:
        // A camera cut is not motion, so the view from before the cut is used for both frames.
        const sim::FramePtr next = playback_.frameAt(timing_.timeOf(frame + 1));
        const bool isCut =
            clipShutterToCuts(playback_.document(), {time, next->time}, time).end < next->time;
        return renderMotionPass(scene, *next, isCut ? renderView.camera : camera_.viewOf(*next),
                                context_.settings.motionRange);
    }
}

image::LinearImage
FrameSource::crossFaded(std::int64_t frame,
                        const std::function<image::LinearImage(std::int64_t)>& render) const {
    // The loop starts with the frames that follow its end, and cross-fades to its own beginning.
    const model::ExportSettings& settings = context_.settings;
    image::LinearImage image = render(frame);
    if (isCrossFaded(frame))
        image.mix(render(frame + timing_.frames().count()),
                  1 - static_cast<float>(frame - settings.firstFrame) /
                          static_cast<float>(settings.crossFade));
    return image;
}

image::LinearImage FrameSource::renderWithMotionBlur(std::int64_t frame,
                                                     const image::Region& region) {
    const Ticks middle = timing_.timeOf(frame);
    const std::vector<Ticks> times = sampleTimesOf(frame);
    image::LinearImage image;
    sim::FramePtr shown;
    for (std::size_t i = 0; i < times.size(); ++i) {
        shown = playback_.frameAt(times[i]);
        image::LinearImage sample = renderer_.capture(
            *shown, renderViewOf(*shown, region),
            i + 1 < times.size() ? simulatingUpTo(times[i + 1]) : simulatingPast(frame, region));
        if (i == 0)
            image = std::move(sample);
        else
            image.mix(sample, 1 / static_cast<float>(i + 1));
    }

    // Motion blur precedes tone mapping, so that a bright spark leaves a bright streak.
    // Downsampling follows it, so that the streak's edge is smooth.
    if (context_.settings.format != model::ExportFormat::Exr)
        render::applyToneMap(image, shown->postProcess.toneMap);
    image.downsample(supersample_);
    // Footage has its own motion blur, so layers are sampled at the frame's exact time.
    if (blurSamples_ > 1 && std::ranges::any_of(shown->objects, &sim::FrameObject::is2d))
        shown = playback_.frameAt(middle);
    if (shown->hasLayers())
        image = context_.valueOrThrow(renderer_.get().composite(*shown, image));
    else
        render::compositeOver(image, shown->background);
    render::applyGrade(image,
                       playback_.document().scene().settingsAt<model::SceneSettings>(middle).grade,
                       region.corner, size_);
    return image;
}

std::vector<Ticks> FrameSource::sampleTimesOf(std::int64_t frame) const {
    const Ticks middle = timing_.timeOf(frame);
    const Ticks halfOpen = toTicks(context_.settings.shutter / 720 / timing_.perSecond());
    Interval open{middle - halfOpen, middle + halfOpen};
    if (halfOpen > 0 && !fitsCameraToContent(context_.job))
        open = clipShutterToCuts(playback_.document(), open, middle);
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
    return [this, time] { playback_.simulation().advanceTo(time, context_.observer.isCancelled); };
}

render::Renderer::WhileDrawing FrameSource::simulatingPast(std::int64_t frame,
                                                           const image::Region& region) {
    // Going ahead would be wasted if this frame's time is needed again.
    const std::int64_t next = frame + context_.job.shard.value_or(FrameShard()).count;
    if (region.size != size_ || playback_.keepsFrames() || next > segments_.back().frames.last ||
        isCrossFaded(frame))
        return {};
    return simulatingUpTo(sampleTimesOf(next).front());
}

render::RenderView FrameSource::renderViewOf(const sim::Frame& frame, const image::Region& region) {
    render::RenderView renderView{.camera = camera_.viewOf(frame),
                                  .size = size_ * supersample_,
                                  .supersample = static_cast<double>(supersample_),
                                  .smoothsEdges = !pixelArt_,
                                  .fadesBloomAtEdges = fitsCameraToContent(context_.job)};
    if (region.size != size_)
        renderView.tile = region.scaled(supersample_);
    return renderView;
}

} // namespace ember::exports
