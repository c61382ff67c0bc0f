#pragma once

#include "export/job_camera.h"
#include "export/sheet_pass.h"

namespace ember::exports {

/// A range of frames that makes one output, such as an intro, a loop or an outro.
struct OutputSegment {
    std::string name;
    std::string output;
    FrameRange frames;            ///< Numbered as `FrameTiming` does; an intro's may be negative.
    std::int64_t firstNumber = 0; ///< The number in the first frame's file name.

    std::int64_t fileNumberOf(std::int64_t frame) const {
        return frame - frames.first + firstNumber;
    }
};

/// Renders the images of an export. Each image depends only on the job and its frame number, not on
/// the order of requests.
class FrameSource {
public:
    explicit FrameSource(JobContext& context);

    /// In playback order.
    const std::vector<OutputSegment>& segments() const { return segments_; }
    const FrameTiming& timing() const { return timing_; }

    /// The reasons why the loop is not seamless, if any.
    const std::vector<std::string>& seams() const { return seams_; }

    /// Renders a frame over its background. For OpenEXR, it is neither tone-mapped nor clamped.
    image::LinearImage renderColor(std::int64_t frame);

    /// The same in the job's pixel encoding.
    image::Raster renderEncoded(std::int64_t frame);

    /// Any pass but the packed one, as its file holds it.
    image::Raster renderPass(std::int64_t frame, SheetPass pass);

    /// The view of the first frame.
    sim::View firstView();
    glm::dvec2 depthRange() { return camera_.depthRange(); }

    bool isPixelArt() const { return pixelArt_.has_value(); }

    /// For pixel art only. The palette is chosen from frames spread over the animation.
    const image::PixelArtStyle& pixelArtStyle();

    /// Lowers the resolution and the sample counts, but keeps the framing.
    void usePreviewQuality(int maxSize);

private:
    void planLoop();
    std::vector<Ticks> allTimes() const;
    image::Raster renderEncoded(std::int64_t frame, const image::Region& region);
    image::LinearImage renderSmooth(std::int64_t frame, const image::Region& region);
    image::LinearImage renderWithMotionBlur(std::int64_t frame, const image::Region& region);
    image::LinearImage renderValues(std::int64_t frame, SheetPass pass);

    /// Applies any cross-fade to the images that `render` makes.
    image::LinearImage
    crossFaded(std::int64_t frame,
               const std::function<image::LinearImage(std::int64_t)>& render) const;
    bool isCrossFaded(std::int64_t frame) const;

    /// The times of a frame's motion blur samples.
    std::vector<Ticks> sampleTimesOf(std::int64_t frame) const;

    /// Work for while the GPU draws: simulating up to a time, or up to the job's next frame.
    render::Renderer::WhileDrawing simulatingUpTo(Ticks time);
    render::Renderer::WhileDrawing simulatingPast(std::int64_t frame, const image::Region& region);

    render::RenderView renderViewOf(const sim::Frame& frame, const image::Region& region);

    JobContext& context_;
    FrameTiming timing_;
    JobPlayback playback_;
    JobRenderer renderer_;
    JobCamera camera_;
    std::vector<OutputSegment> segments_;
    std::vector<std::string> seams_;
    std::optional<image::PixelArtStyle> pixelArt_;
    glm::ivec2 outputSize_;
    int pixelSize_;   ///< How many times each rendered pixel is repeated in the output.
    glm::ivec2 size_; ///< As rendered.
    int supersample_;
    int blurSamples_;
};

} // namespace ember::exports
