#pragma once

#include <glm/glm.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ember::rigs {

/// Motion capture markers sampled at a constant frame rate, with the first frame at time 0.
struct MarkerSet {
    struct Cleanup {
        double maxGap = 0;    ///< Seconds. Shorter gaps are filled with a cubic.
        double smoothing = 0; ///< The standard deviation of a Gaussian filter, in seconds.
    };

    std::vector<std::string> names;
    double frameRate = 60;
    double metresPerUnit = 1;
    std::vector<std::optional<glm::vec3>> points{}; ///< Frame by frame; nothing if hidden.

    std::int64_t frameCount() const { return std::ssize(points) / std::ssize(names); }
    double duration() const { return static_cast<double>(frameCount() - 1) / frameRate; }

    /// The axis along which the markers extend furthest, on the frame where most are visible. It
    /// points from the origin towards the markers.
    glm::dvec3 guessUpAxis() const;

    /// The time is clamped to the recording. Returns nothing where the marker is missing.
    std::optional<glm::dvec3> positionAt(std::size_t marker, double seconds, Cleanup cleanup) const;

private:
    std::optional<glm::dvec3> rawSampleAt(std::size_t marker, std::int64_t frame) const;
    std::optional<glm::dvec3> gapFilledAt(std::size_t marker, std::int64_t frame,
                                          double maxGap) const;
    std::optional<glm::dvec3> smoothedAt(std::size_t marker, std::int64_t frame,
                                         Cleanup cleanup) const;
};

using MarkerSetPtr = std::shared_ptr<const MarkerSet>;

} // namespace ember::rigs
