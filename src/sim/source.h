#pragma once

#include "algo/procedural/scatter.h"
#include "sim/capabilities.h"
#include "sim/constraints.h"

namespace ember {

/// Settings that name something to scatter points over. An emitter spawns particles at the points,
/// and a gather force pulls particles onto them.
struct SourceSettings {
    ObjectId mesh{};
    ObjectId path{};
    std::string image = "star";
    std::string text = "Text";
    std::string font = "sans";
    double width = 2;
};

/// What a `PointSource` scatters its points over.
enum class SourceForm { Path, Surface, Vertices, Picture, Lettering };

/// A source of points at one time, in world space. A path or a mesh lies where its object is; an
/// image or text lies in the XY plane of `transform`.
class Source {
public:
    Source(const Document& document, const SourceSettings& settings, SourceForm form,
           const glm::dmat4& placing, Ticks time);

    /// The point for one body, which is the same in every source made from the same data. On a
    /// path, `normal` is the tangent. With nothing to scatter over, the point is the origin.
    Spot spotOf(std::uint64_t owner, std::uint64_t id) const;

    /// The rectangle around an image or text, in the space of `transform`.
    static Outline outline(const Document& document, const SourceSettings& settings,
                           SourceForm form);

    /// Whether the source's path or mesh object changes with time.
    static bool varies(const Document& document, const SourceSettings& settings, SourceForm form);

private:
    SourceForm form_;
    glm::dmat4 placing_;
    std::optional<Route> route_;
    std::optional<MeshScatter> mesh_;
    std::optional<ImageScatter> picture_;
};

} // namespace ember
