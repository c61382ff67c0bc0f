#pragma once

#include "export/job_run.h"
#include "render/headless_context.h"
#include "render/renderer.h"

namespace ember {

/// A range of frames that makes one output, such as an intro, a loop or an outro.
struct Segment {
    std::string name;
    std::string output;
    FrameRange frames;            ///< In scene frames; an intro's may be negative.
    std::int64_t firstNumber = 0; ///< The number in the first frame's file name.

    std::int64_t numberOf(std::int64_t frame) const { return frame - frames.first + firstNumber; }
};

/// Renders the images of an export. Each image depends only on the job and its frame number, not on
/// the order of requests. OpenGL is started and the camera is fitted only when first needed.
class Reel {
public:
    explicit Reel(JobRun& run);

    /// In playback order.
    const std::vector<Segment>& segments() const { return segments_; }

    /// The reasons why the loop is not seamless, if any.
    const std::vector<std::string>& seams() const { return seams_; }

    /// Renders a frame over its background. For OpenEXR, it is neither tone-mapped nor clamped.
    LightImage picture(std::int64_t frame);

    /// Renders a frame's motion vectors; see `motion_vectors.h`.
    LightImage motion(std::int64_t frame);

    /// Where the world origin appears, as a fraction of the image from its top left.
    glm::dvec2 pivot();

    /// Lowers the resolution and the sample counts, but keeps the framing.
    void previewWithin(int side);

private:
    LightImage exposed(std::int64_t frame);
    LightImage capture(const Frame& frame, const Shot& shot);
    Shot shotOf(const Frame& frame);
    View stillView();
    bool fits() const;

    JobRun& run_;
    Rate rate_;
    Simulation simulation_;
    std::vector<Segment> segments_;
    std::vector<std::string> seams_;
    std::optional<View> stillView_;

    glm::ivec2 size_;
    int supersample_;
    int blurSamples_;

    std::unique_ptr<HeadlessContext> context_;
    Renderer renderer_;
};

} // namespace ember
