#pragma once

#include <glm/glm.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ember {

/// Points tracked at an even rate, the first frame at time 0.
struct MarkerSet {
    struct Cleaning {
        double longestGap = 0; ///< Seconds. Shorter gaps are bridged by a cubic.
        double smoothing = 0;  ///< The standard deviation of a Gaussian filter, in seconds.
    };

    std::vector<std::string> names;
    double rate = 60;
    double metresPerUnit = 1;
    std::vector<std::optional<glm::vec3>> points{}; ///< Frame by frame; nothing where unseen.

    std::int64_t frameCount() const { return std::ssize(points) / std::ssize(names); }
    double duration() const { return static_cast<double>(frameCount() - 1) / rate; }

    /// The axis along which it is tallest in its fullest frame, pointing away from the origin.
    glm::dvec3 likelyUp() const;

    /// It holds beyond the ends.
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
