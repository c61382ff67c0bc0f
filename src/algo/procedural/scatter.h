#pragma once

#include "algo/geometry/mesh.h"
#include "algo/image/image.h"

#include <mutex>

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
    double total() const { return cumulative_.empty() ? 0 : cumulative_.back(); }
    std::size_t sample(double fraction) const;

private:
    std::vector<double> cumulative_;
};

/// A point of a mesh that stays on it as it deforms: a blend of three vertices.
struct MeshLocation {
    std::array<std::uint32_t, 3> vertices{};
    glm::dvec3 weights{1, 0, 0};

    /// Blends a vertex attribute.
    template <class Attribute>
    Attribute blend(const std::vector<Attribute>& values) const {
        const glm::vec3 share = weights;
        return values[vertices[0]] * share[0] + values[vertices[1]] * share[1] +
               values[vertices[2]] * share[2];
    }

    ScatterPoint pointOn(const geometry::Mesh& mesh, const glm::dmat4& transform) const;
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

    /// In proportion to the untransformed area.
    double area() const;

    /// Where the two functions above sample.
    MeshLocation locateOnSurface(const glm::dmat4& transform, std::uint64_t key) const;
    MeshLocation locateVertex(std::uint64_t key) const;

private:
    struct Areas;
    struct Corners;

    /// Sorting the vertices is slow, so it waits until one is sampled.
    struct LazyCorners {
        std::once_flag once;
        std::shared_ptr<const Corners> value;
    };

    const Corners& corners() const;

    geometry::MeshPtr mesh_;
    std::shared_ptr<const Areas> areas_;
    std::shared_ptr<LazyCorners> corners_ = std::make_shared<LazyCorners>();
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
