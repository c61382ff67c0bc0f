#pragma once

#include "algo/geometry/mesh.h"
#include "algo/image/image.h"

/// Random points on meshes and images. Each point is a pure function of a hash, `key`.
namespace ember::procedural {

/// A sampled point, with the surface's normal and colour there.
struct ScatterPoint {
    glm::dvec3 position{0};
    glm::dvec3 normal{0, 1, 0};
    glm::vec3 color{1}; ///< Linear light.
};

/// Samples indices with probabilities proportional to their weights.
class DiscreteDistribution {
public:
    void add(double weight) {
        cumulative_.push_back(weight + (cumulative_.empty() ? 0 : cumulative_.back()));
    }
    bool empty() const { return cumulative_.empty() || !(cumulative_.back() > 0); }
    std::size_t sample(double fraction) const;

private:
    std::vector<double> cumulative_;
};

/// Samples random points on a mesh.
class MeshScatter {
public:
    explicit MeshScatter(geometry::MeshPtr mesh);

    /// Samples the surface uniformly by its area after `transform`. A point cloud with no triangles
    /// is sampled at its vertices.
    ScatterPoint sampleSurface(const glm::dmat4& transform, std::uint64_t key) const;

    /// Each distinct vertex position is equally likely.
    ScatterPoint sampleVertex(const glm::dmat4& transform, std::uint64_t key) const;

private:
    struct Tables;

    geometry::MeshPtr mesh_;
    std::shared_ptr<const Tables> tables_;
};

/// Samples random points on an image.
class ImageScatter {
public:
    explicit ImageScatter(image::ImagePtr image);

    /// Samples in proportion to opacity. The image is one unit wide, centred, and faces +Z.
    ScatterPoint sample(std::uint64_t key) const;

    /// The image's width and height in the units of `sample`.
    static glm::dvec3 extentOf(const image::Image& image) {
        return {1, 1.0 * image.height / image.width, 0};
    }

private:
    struct Table;

    image::ImagePtr image_;
    std::shared_ptr<const Table> table_;
};

} // namespace ember::procedural
