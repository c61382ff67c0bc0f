#pragma once

#include "algo/image/image.h"

#include <optional>

namespace ember {

/// Follows points from picture to picture, by OpenCV. Pyramidal Lucas–Kanade finds each, and an
/// affine match with how it first looked then keeps it from drifting. Places are in pixels from the
/// top left corner.
class PointTracker {
public:
    /// `pattern` is the width of what it matches.
    explicit PointTracker(int pattern);
    ~PointTracker();
    PointTracker(const PointTracker&) = delete;
    PointTracker& operator=(const PointTracker&) = delete;

    /// Moves every point on into the next picture. The rest need one to have been shown.
    void show(const Image& picture);

    /// Corners that are clear of the points that it has, the best first.
    std::vector<glm::dvec2> findCorners(int count) const;

    /// Points are numbered in the order in which they are added.
    void add(const glm::dvec2& place);

    /// Nothing once it is lost.
    std::optional<glm::dvec2> placeOf(std::size_t point) const;

private:
    struct Own;
    std::unique_ptr<Own> own_;
};

} // namespace ember
