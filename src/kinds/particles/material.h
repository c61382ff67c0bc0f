#pragma once

#include "model/property_table.h"

namespace ember::particles {

enum class MaterialWrap { Repeat, Once };
enum class MaterialFilter { Smooth, Nearest };
enum class SecondTextureBlend { Multiply, Add };

/// The settings of an effect material. The property table in `material.cpp` describes each member.
struct Material {
    glm::dvec2 tiling{1};
    glm::dvec2 scroll{0};
    glm::dvec2 offset{0};
    curves::LifeCurve offsetUOverLife{curves::UnitCurve(0)};
    curves::LifeCurve offsetVOverLife{curves::UnitCurve(0)};
    glm::dvec2 randomOffset{0};
    MaterialWrap wrap = MaterialWrap::Repeat;
    bool polar = false;
    bool swapsUv = false;

    std::string secondTexture;
    SecondTextureBlend secondBlend = SecondTextureBlend::Multiply;
    double secondStrength = 1;
    glm::dvec2 secondTiling{1};
    glm::dvec2 secondScroll{0};

    std::string maskTexture;

    std::string distortionTexture;
    double distortion = 0.1;
    curves::LifeCurve distortionOverLife;
    glm::dvec2 distortionTiling{1};
    glm::dvec2 distortionScroll{0};

    std::string erosionTexture;
    curves::LifeCurve erosionOverLife{curves::UnitCurve(0)};
    double erosion = 0;
    double erosionSoftness = 0;
    glm::dvec2 erosionTiling{1};
    glm::dvec2 erosionScroll{0};
    double edgeWidth = 0;
    image::Color edgeColor{1, 0.6, 0.2, 1};
    double edgeEmissive = 4;

    curves::Gradient gradientMap;
    bool gradientSetsAlpha = false;

    double fresnel = 0;
    double fresnelPower = 2;

    double intersectionWidth = 0;
    image::Color intersectionColor{1};
    double intersectionEmissive = 2;

    std::string normalMap;
    std::string sixWayA;
    std::string sixWayB;
    image::Color sixWayColor{1};
    double sixWayEmissive = 1;
    MaterialFilter filter = MaterialFilter::Smooth;
    bool twoSided = true;
    bool writesDepth = false;

    bool operator==(const Material&) const = default;

    /// Whether every setting has its default.
    bool isPlain() const;
};

model::table::PropertyTable<Material> materialTable();

/// The `material` property of a kind.
template <class Owner>
model::table::PropertyBuilder<Owner> materialProperty(Material Owner::*member) {
    return model::table::group("material", member, materialTable())
        .section("Material")
        .appearanceOnly()
        .keywords("shader, UV, dissolve")
        .help("Scrolls, distorts, masks and erodes the texture. A part that is not used costs "
              "nothing.");
}

} // namespace ember::particles
