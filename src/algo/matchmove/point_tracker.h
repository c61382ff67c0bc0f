#pragma once

#include "algo/image/image.h"

#include <optional>

namespace ember::matchmove {

/// Tracks points through a sequence of images with OpenCV. Pyramidal Lucas–Kanade finds each point,
/// then an affine match against its reference patch prevents drift. Positions are in pixels from
/// the top left corner.
class PointTracker {
public:
    /// `patternSize` is the width of the matched patch, in pixels.
    explicit PointTracker(int patternSize);
    ~PointTracker();
    PointTracker(const PointTracker&) = delete;
    PointTracker& operator=(const PointTracker&) = delete;

    /// Tracks every point into the next image. Call this at least once before the other methods.
    void advance(const image::Image& image);

    /// Finds corners away from the points already being tracked, the strongest first.
    std::vector<glm::dvec2> findCorners(int count) const;

    /// Points are numbered in the order in which they are added.
    void add(const glm::dvec2& position);

    /// Returns nothing once the point is lost.
    std::optional<glm::dvec2> positionOf(std::size_t point) const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace ember::matchmove
