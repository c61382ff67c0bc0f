#pragma once

#include "export/job_context.h"
#include "render/headless_context.h"
#include "render/renderer.h"

namespace ember::exports {

/// A range of frames that makes one output, such as an intro, a loop or an outro.
struct OutputSegment {
    std::string name;
    std::string output;
    FrameRange frames;            ///< In scene frames; an intro's may be negative.
    std::int64_t firstNumber = 0; ///< The number in the first frame's file name.

    std::int64_t fileNumberOf(std::int64_t frame) const {
        return frame - frames.first + firstNumber;
    }
};

/// Renders the images of an export. Each image depends only on the job and its frame number, not on
/// the order of requests. OpenGL is started and the camera is fitted only when first needed.
class FrameSource {
public:
    explicit FrameSource(JobContext& context);

    /// In playback order.
    const std::vector<OutputSegment>& segments() const { return segments_; }

    /// The reasons why the loop is not seamless, if any.
    const std::vector<std::string>& seams() const { return seams_; }

    /// Renders a frame over its background. For OpenEXR, it is neither tone-mapped nor clamped.
    image::LinearImage renderColor(std::int64_t frame);

    /// The same in the job's pixel encoding.
    image::Raster renderEncoded(std::int64_t frame);

    /// Renders a frame's motion vectors; see `motion_vectors.h`.
    image::LinearImage renderMotion(std::int64_t frame);

    /// Where the world origin appears, as a fraction of the image from its top left.
    glm::dvec2 pivot();

    /// Lowers the resolution and the sample counts, but keeps the framing.
    void usePreviewQuality(int maxSize);

private:
    image::Raster renderEncoded(std::int64_t frame, const image::Region& region);
    image::LinearImage renderColor(std::int64_t frame, const image::Region& region);
    image::LinearImage renderWithMotionBlur(std::int64_t frame, const image::Region& region);

    /// The times of a frame's motion blur samples.
    std::vector<Ticks> sampleTimesOf(std::int64_t frame) const;
    bool isCrossFaded(std::int64_t frame) const;

    /// Work for while the GPU draws: simulating up to a time, or up to the job's next frame.
    render::Renderer::WhileDrawing simulatingUpTo(Ticks time);
    render::Renderer::WhileDrawing simulatingPast(std::int64_t frame, const image::Region& region);

    /// Draws a large view in tiles, and joins them.
    image::LinearImage capture(const sim::Frame& frame, render::RenderView renderView,
                               const render::Renderer::WhileDrawing& whileDrawing = {});
    render::Renderer& renderer();
    render::RenderView renderViewOf(const sim::Frame& frame, const image::Region& region);
    render::RenderView renderViewOf(const sim::Frame& frame);
    sim::View staticCamera();
    bool fitsCameraToContent() const;

    JobContext& context_;
    Rate rate_;
    sim::SeekableSimulation simulation_;
    std::vector<OutputSegment> segments_;
    std::vector<std::string> seams_;
    std::optional<sim::View> staticCamera_;

    glm::ivec2 size_;
    int supersample_;
    int blurSamples_;

    std::unique_ptr<render::HeadlessContext> glContext_;
    render::Renderer renderer_;
};

} // namespace ember::exports
