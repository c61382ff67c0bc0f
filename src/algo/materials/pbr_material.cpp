#include "algo/materials/pbr_material.h"

#include "core/hash.h"
#include "core/memoize_derived.h"
#include "core/portable_math.h"

#include <algorithm>

namespace ember::materials {
namespace {

int wrappedTexel(float coordinate, TextureWrap wrap, int size) {
    if (wrap == TextureWrap::Repeat)
        coordinate = glm::fract(coordinate);
    else if (wrap == TextureWrap::Mirror)
        coordinate = 1 - std::abs(glm::mod(coordinate, 2.0F) - 1);
    return coordinate > 0
               ? std::min(static_cast<int>(std::min(coordinate, 1.0F) * static_cast<float>(size)),
                          size - 1)
               : 0;
}

struct ImageContentHash {
    explicit ImageContentHash(const image::Image& image)
        : hash(Hasher().value(image.width).values(image.pixels).result()) {}

    std::uint64_t hash;
};

struct ImageAlphaMode {
    explicit ImageAlphaMode(const image::Image& image) {
        const auto countWithAlpha = [&](int low, int high) {
            return std::ranges::count_if(image.pixels, [=](const glm::u8vec4& pixel) {
                return pixel.a >= low && pixel.a <= high;
            });
        };
        if (countWithAlpha(0, 250) > 0)
            mode = 5 * countWithAlpha(5, 250) < countWithAlpha(251, 255) ? AlphaMode::Mask
                                                                         : AlphaMode::Blend;
    }

    AlphaMode mode = AlphaMode::Opaque;
};

} // namespace

glm::mat3 UvTransform::matrix() const {
    const auto [sin, cos] = portable::sinCosTurns(rotation / (2 * portable::pi));
    return {glm::vec3(cos, -sin, 0) * scale.x, glm::vec3(sin, cos, 0) * scale.y,
            glm::vec3(offset, 1)};
}

glm::vec4 TextureMap::colorAt(const glm::vec2& uv) const {
    const glm::vec3 at = transform.matrix() * glm::vec3(uv, 1);
    return image->linearAt(wrappedTexel(at.x, wrap[0], image->width),
                           wrappedTexel(at.y, wrap[1], image->height));
}

bool PbrParameters::hasMaps() const {
    return std::ranges::any_of(maps, [](const TextureMap& each) { return each.image != nullptr; });
}

std::uint64_t PbrParameters::hash() const {
    Hasher hasher;
    hasher.value(metallic).value(roughness).value(specular).value(emissive).value(normalStrength);
    hasher.value(occlusionStrength).value(translucency).value(alphaMode).value(alphaCutoff);
    hasher.value(isDoubleSided).value(isUnlit).value(usesVertexColors);
    for (const TextureMap& each : maps) {
        hasher.value(each.image ? memoizeDerived<ImageContentHash>(each.image)->hash : 0);
        hasher.value(each.channel)
            .value(each.uvSet)
            .value(each.transform)
            .value(each.wrap)
            .value(each.isSmooth);
    }
    return hasher.result();
}

MaterialPtr makeMatteMaterial(const glm::vec4& baseColor) {
    auto material = std::make_shared<PbrMaterial>();
    material->baseColor = baseColor;
    return material;
}

AlphaMode alphaModeFor(const image::ImagePtr& image) {
    return memoizeDerived<ImageAlphaMode>(image)->mode;
}

} // namespace ember::materials
