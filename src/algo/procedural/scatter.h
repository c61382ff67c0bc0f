#pragma once

#include "algo/geometry/mesh.h"
#include "algo/image/image.h"

/// Random places on meshes and in pictures. Each is a function of a hash, its `key`.
namespace ember {

struct Spot {
    glm::dvec3 position{0};
    glm::dvec3 normal{0, 1, 0};
    glm::vec3 color{1}; ///< Linear light.
};

/// Picks among things in proportion to their weights.
class WeightedChoice {
public:
    void add(double weight) { totals_.push_back(weight + (totals_.empty() ? 0 : totals_.back())); }
    bool empty() const { return totals_.empty() || !(totals_.back() > 0); }
    std::size_t pick(double share) const;

private:
    std::vector<double> totals_;
};

class MeshScatter {
public:
    explicit MeshScatter(MeshPtr mesh);

    /// Even over the surface as `placing` stretches it. A cloud with no triangles gives vertices.
    Spot onSurface(const glm::dmat4& placing, std::uint64_t key) const;

    /// Each place that has a vertex is equally likely.
    Spot atVertex(const glm::dmat4& placing, std::uint64_t key) const;

private:
    struct Tables;

    MeshPtr mesh_;
    std::shared_ptr<const Tables> tables_;
};

class ImageScatter {
public:
    explicit ImageScatter(ImagePtr image);

    /// As likely as the picture is opaque there. It is one unit wide, centred, and faces +Z.
    Spot at(std::uint64_t key) const;

    /// Its width and height in those units.
    static glm::dvec3 extentOf(const Image& image) {
        return {1, 1.0 * image.height / image.width, 0};
    }

private:
    struct Table;

    ImagePtr image_;
    std::shared_ptr<const Table> table_;
};

} // namespace ember
