#include "sim/effect_material.h"

namespace ember::sim {

void EffectMaterial::addTo(Hasher& hasher) const {
    for (const image::ImagePtr& image : {second.image, distortion.image, erosion.image, mask,
                                         normalMap, sixWayMaps[0], sixWayMaps[1]}) {
        hasher.value(image != nullptr);
        if (image)
            hasher.values(image->pixels);
    }
    for (const TextureLayer* layer : {&second, &distortion, &erosion})
        hasher.value(layer->tiling).value(layer->scroll).value(layer->wrap);
    hasher.value(tiling).value(wrap).value(edgeColor).value(intersectionColor).values(gradientMap);
    hasher.value(sixWayColor).value(sixWayEmissive);
    hasher.value(std::array{polar, swapsUv, smooth, twoSided, writesDepth, addsSecond, erodes,
                            gradientSetsAlpha});
    hasher.value(std::array{secondStrength, erosionSoftness, edgeWidth, fresnel, fresnelPower,
                            intersectionWidth});
}

} // namespace ember::sim
