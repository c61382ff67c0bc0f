#pragma once

#include "algo/geometry/mesh.h"
#include "algo/image/image.h"

/// Random points on meshes and images. Each point is a pure function of a hash, `key`.
namespace ember {

/// A sampled point, with the surface's normal and colour there.
struct Spot {
    glm::dvec3 position{0};
    glm::dvec3 normal{0, 1, 0};
    glm::vec3 color{1}; ///< Linear light.
};

/// Samples indices with probabilities proportional to their weights.
class WeightedChoice {
public:
    void add(double weight) { totals_.push_back(weight + (totals_.empty() ? 0 : totals_.back())); }
    bool empty() const { return totals_.empty() || !(totals_.back() > 0); }
    std::size_t pick(double share) const;

private:
    std::vector<double> totals_;
};

/// Samples random points on a mesh.
class MeshScatter {
public:
    explicit MeshScatter(MeshPtr mesh);

    /// Samples the surface uniformly by its area after `transform`. A point cloud with no triangles
    /// is sampled at its vertices.
    Spot onSurface(const glm::dmat4& placing, std::uint64_t key) const;

    /// Each distinct vertex position is equally likely.
    Spot atVertex(const glm::dmat4& placing, std::uint64_t key) const;

private:
    struct Tables;

    MeshPtr mesh_;
    std::shared_ptr<const Tables> tables_;
};

/// Samples random points on an image.
class ImageScatter {
public:
    explicit ImageScatter(ImagePtr image);

    /// Samples in proportion to opacity. The image is one unit wide, centred, and faces +Z.
    Spot at(std::uint64_t key) const;

    /// The image's width and height in the units of `sample`.
    static glm::dvec3 extentOf(const Image& image) {
        return {1, 1.0 * image.height / image.width, 0};
    }

private:
    struct Table;

    ImagePtr image_;
    std::shared_ptr<const Table> table_;
};

} // namespace ember
