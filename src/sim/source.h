#pragma once

#include "algo/procedural/scatter.h"
#include "sim/capabilities.h"
#include "sim/constraints.h"

namespace ember {

/// Settings that name something to scatter points over. Emitters start from one, and a force
/// gathers onto one.
struct SourceSettings {
    ObjectId mesh{};
    ObjectId path{};
    std::string image = "star";
    std::string text = "Text";
    std::string font = "sans";
    double width = 2;
};

enum class SourceForm { Path, Surface, Vertices, Picture, Lettering };

/// A source at one time, in world space. Another object lies where that object is; a picture
/// lies in the XY plane of `placing`.
class Source {
public:
    Source(const Document& document, const SourceSettings& settings, SourceForm form,
           const glm::dmat4& placing, Ticks time);

    /// The place of one body, the same in every source made of the same thing. On a path the
    /// `normal` is its tangent. With nothing to scatter over, it is the origin.
    Spot spotOf(std::uint64_t owner, std::uint64_t id) const;

    /// The frame around a picture, in the space of its placing.
    static Outline outline(const Document& document, const SourceSettings& settings,
                           SourceForm form);

    /// Whether the other object that it lies on changes with time.
    static bool varies(const Document& document, const SourceSettings& settings, SourceForm form);

private:
    SourceForm form_;
    glm::dmat4 placing_;
    std::optional<Route> route_;
    std::optional<MeshScatter> mesh_;
    std::optional<ImageScatter> picture_;
};

} // namespace ember
