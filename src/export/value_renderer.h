#pragma once

#include "export/pass_frames.h"

namespace ember::exports {

/// A number for a point of the scene, from where it is in one frame and in the next.
using PointValue = std::function<double(const glm::dvec3& from, const glm::dvec3& to)>;

/// Finds the mean of a `PointValue` over what each pixel shows, weighted by visibility.
///
/// The scene is drawn in greys that stand for the value, and once more in white, which divides out
/// the textures. A particle has only one colour, but the value across it is linear in the pixel's
/// position. Blending is linear too, so the constant and the two slopes are drawn in turn.
class ValueRenderer {
public:
    /// The arguments must outlive this. `next` may be the scene's own frame.
    ValueRenderer(const PassScene& scene, const sim::Frame& next);

    /// Pixels that show nothing get `background`. Each grey is clamped to ±16.
    std::vector<float> render(const PointValue& value, float background) const;

    glm::ivec2 size() const { return weights_.size; }

private:
    image::LinearImage renderTerm(const PointValue& value, int term) const;

    const PassScene& scene_;
    const sim::Frame& next_;
    image::LinearImage weights_;
};

} // namespace ember::exports
