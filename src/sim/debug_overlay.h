#pragma once

#include "algo/geometry/polylines.h"
#include "algo/image/image.h"
#include "model/object.h"

namespace ember::sim {

/// What the debug overlay is about: an object, or one of its instances.
struct DebugFocus {
    model::ObjectId object;
    std::optional<std::uint64_t> instanceId{};

    bool operator==(const DebugFocus&) const = default;
};

/// What the editor draws to explain an object's behaviour. It is not part of a frame.
struct DebugOverlay {
    struct Mark {
        std::string label; ///< For the legend.
        image::Color color;
        geometry::Polylines lines; ///< In world space.
        bool filled = false;
    };

    std::vector<std::string> notes;
    std::vector<Mark> marks;
    image::ImagePtr image; ///< An inset image: what an agent sees, or a sample of a texture.
    std::string caption;
};

/// Colours that are easy to tell apart, for any number of marks.
inline image::Color markColor(std::size_t index) {
    constexpr std::array<image::Color, 8> colors{{{0.98, 0.45, 0.42, 1},
                                                  {0.42, 0.72, 1, 1},
                                                  {0.52, 0.86, 0.5, 1},
                                                  {0.85, 0.55, 1, 1},
                                                  {1, 0.8, 0.35, 1},
                                                  {0.35, 0.88, 0.85, 1},
                                                  {1, 0.58, 0.8, 1},
                                                  {0.78, 0.85, 0.4, 1}}};
    return colors[index % colors.size()];
}

} // namespace ember::sim
