#pragma once

#include "algo/image/image.h"

#include <optional>

/// Layers lie in *picture space*: the scene's picture is 1 high about the origin, with Y up.
namespace ember {

/// What makes parts of a picture clear. `shaders/matte.frag` has the formulas.
struct Matte {
    enum class Type { None, Keyed, White, Black, Difference, Shadow };

    Type type = Type::None;
    glm::vec3 key{0}; ///< sRGB.
    float tolerance = 0;
    float softness = 0;
    float spill = 0;
    ImagePtr clean{};    ///< The same view with nothing in it.
    ImagePtr shadowed{}; ///< That again, all in shadow.
    ImagePtr fill{};     ///< What a shadow is made of; with none, `shade`.
    glm::vec4 shade{0};  ///< Premultiplied linear light.

    bool operator==(const Matte&) const = default;
};

struct Cutout {
    ImagePtr picture{};
    glm::vec3 gain{1}; ///< In linear light.
    Matte matte{};

    bool operator==(const Cutout&) const = default;
};

/// A closed outline in its layer's space.
struct Mask {
    std::vector<glm::vec2> corners;
    float feather = 0;
    float opacity = 1;
    bool subtracts = false;
};

/// Warps a layer's picture and another towards the same lines, and dissolves between them.
struct Morphing {
    ImagePtr other;
    float warp = 0;
    float blend = 0;

    /// For each feature, its two ends in the first picture and then in the other. Each is 1 high.
    std::vector<glm::vec4> lines{};
};

struct Layer {
    enum class Mode { Over, Add, Multiply, Screen, Darken, Lighten, Luminance };

    Cutout cutout{};      ///< With no picture, the layer is the 3D scene.
    glm::dvec2 extent{1}; ///< In its object's space.
    Mode mode = Mode::Over;
    float opacity = 1;
    std::vector<Mask> masks{};
    std::optional<Morphing> morphing{};
    bool showsMatte = false;
    bool isBackdrop = false; ///< A transparent export leaves it out.

    bool isScene() const { return !cutout.picture; }
    std::uint64_t hash() const;
};

} // namespace ember
