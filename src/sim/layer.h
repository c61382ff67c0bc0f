#pragma once

#include "algo/image/image.h"

#include <optional>

/// Layers lie in *image space*: the output image is 1 unit high, centred on the origin, with Y up.
namespace ember::sim {

/// Makes parts of an image transparent. `shaders/matte.frag` has the formulas.
struct Matte {
    enum class Type { None, ChromaKey, White, Black, Difference, Shadow };

    Type type = Type::None;
    glm::vec3 keyColor{0}; ///< sRGB.
    float tolerance = 0;
    float softness = 0;
    float spill = 0;
    image::ImagePtr cleanPlate{};  ///< The same shot without the subject.
    image::ImagePtr shadowPlate{}; ///< The clean plate, entirely in shadow.
    image::ImagePtr shadowFill{};  ///< What fills a shadow; if null, `shadowColor` does.
    glm::vec4 shadowColor{0};      ///< Premultiplied linear light.

    bool operator==(const Matte&) const = default;
};

/// A layer's image, with its gain and matte.
struct LayerSource {
    image::ImagePtr image{};
    glm::vec3 gain{1}; ///< In linear light.
    Matte matte{};

    bool operator==(const LayerSource&) const = default;
};

/// A closed outline in its layer's space.
struct Mask {
    std::vector<glm::vec2> corners;
    float feather = 0;
    float opacity = 1;
    bool subtracts = false;
};

/// Warps a layer's image and a target image towards the same feature lines, and dissolves between
/// them.
struct ImageMorph {
    image::ImagePtr targetImage;
    float warp = 0;
    float blend = 0;

    /// For each feature line, its two ends in the layer's image and then in the target image. Each
    /// image is 1 unit high.
    std::vector<glm::vec4> lines{};
};

/// One layer of the compositor's stack.
struct Layer {
    enum class Mode { Over, Add, Multiply, Screen, Darken, Lighten, Luminance };

    LayerSource source{}; ///< With no image, the layer shows the 3D scene.
    glm::dvec2 extent{1}; ///< In its object's space.
    Mode mode = Mode::Over;
    float opacity = 1;
    std::vector<Mask> masks{};
    std::optional<ImageMorph> morph{};
    bool showsMatte = false;
    bool isBackdrop = false; ///< A transparent export leaves it out.

    bool isScene() const { return !source.image; }
    std::uint64_t hash() const;
};

} // namespace ember::sim
