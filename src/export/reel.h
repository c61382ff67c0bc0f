#pragma once

#include "export/job_run.h"
#include "render/headless_context.h"
#include "render/renderer.h"

namespace ember {

/// A run of frames that makes one output.
struct Segment {
    std::string name;
    std::string output;
    FrameRange frames;            ///< In the scene's time; an intro's may be negative.
    std::int64_t firstNumber = 0; ///< As files are numbered.

    std::int64_t numberOf(std::int64_t frame) const { return frame - frames.first + firstNumber; }
};

/// The pictures of an export. Each depends only on the job and its frame, not on which were asked
/// for before. OpenGL starts, and the camera is fitted, only once they are needed.
class Reel {
public:
    explicit Reel(JobRun& run);

    /// In the order in which they play.
    const std::vector<Segment>& segments() const { return segments_; }

    /// What keeps the loop from being seamless.
    const std::vector<std::string>& seams() const { return seams_; }

    /// Over its background. For OpenEXR it is not tone-mapped or clipped.
    LightImage picture(std::int64_t frame);

    /// See `motion_vectors.h`.
    LightImage motion(std::int64_t frame);

    /// Where the world's origin appears, as a share of the picture from its top left.
    glm::dvec2 pivot();

    /// Makes pictures smaller and rougher, but frames them just the same.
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
