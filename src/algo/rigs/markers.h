#pragma once

#include <glm/glm.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ember {

/// Motion capture markers sampled at a constant frame rate, with the first frame at time 0.
struct MarkerSet {
    struct Cleaning {
        double longestGap = 0; ///< Seconds. Shorter gaps are filled with a cubic.
        double smoothing = 0;  ///< The standard deviation of a Gaussian filter, in seconds.
    };

    std::vector<std::string> names;
    double rate = 60;
    double metresPerUnit = 1;
    std::vector<std::optional<glm::vec3>> points{}; ///< Frame by frame; nothing if hidden.

    std::int64_t frameCount() const { return std::ssize(points) / std::ssize(names); }
    double duration() const { return static_cast<double>(frameCount() - 1) / rate; }

    /// The axis along which the markers extend furthest, on the frame where most are visible. It
    /// points from the origin towards the markers.
    glm::dvec3 likelyUp() const;

    /// The time is clamped to the recording. Returns nothing where the marker is missing.
    std::optional<glm::dvec3> positionAt(std::size_t marker, double seconds,
                                         Cleaning cleaning) const;

private:
    std::optional<glm::dvec3> seenAt(std::size_t marker, std::int64_t frame) const;
    std::optional<glm::dvec3> bridgedAt(std::size_t marker, std::int64_t frame,
                                        double longestGap) const;
    std::optional<glm::dvec3> smoothedAt(std::size_t marker, std::int64_t frame,
                                         Cleaning cleaning) const;
};

using MarkersPtr = std::shared_ptr<const MarkerSet>;

} // namespace ember
