#pragma once

#include "algo/procedural/scatter.h"
#include "sim/capabilities.h"
#include "sim/constraints.h"

namespace ember::sim {

/// Settings that name something to scatter points over. An emitter spawns particles at the points,
/// and a gather force pulls particles onto them.
struct PointSourceSettings {
    model::ObjectId mesh{};
    model::ObjectId path{};
    std::string image = "star";
    std::string text = "Text";
    std::string font = "sans";
    double width = 2;
};

/// What a `PointSource` scatters its points over.
enum class PointSourceType { Path, Surface, Vertices, Image, Text };

/// A source of points at one time, in world space. A path or a mesh lies where its object is; an
/// image or text lies in the XY plane of `transform`.
class PointSource {
public:
    PointSource(const model::Document& document, const PointSourceSettings& settings,
                PointSourceType type, const glm::dmat4& transform, Ticks time);

    /// The point for one body, which is the same in every source made from the same data. On a
    /// path, `normal` is the tangent. With nothing to scatter over, the point is the origin.
    procedural::ScatterPoint samplePoint(std::uint64_t owner, std::uint64_t id) const;

    /// The rectangle around an image or text, in the space of `transform`.
    static geometry::Polylines guide(const model::Document& document,
                                     const PointSourceSettings& settings, PointSourceType type);

    /// Whether the source's path or mesh object changes with time.
    static bool isAnimated(const model::Document& document, const PointSourceSettings& settings,
                           PointSourceType type);

private:
    PointSourceType type_;
    glm::dmat4 transform_;
    std::optional<WorldPath> path_;
    std::optional<procedural::MeshScatter> mesh_;
    std::optional<procedural::ImageScatter> image_;
};

} // namespace ember::sim
