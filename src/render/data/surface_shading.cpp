#include "render/data/surface_shading.h"

namespace ember::render {

bool isMirrored(const sim::Surface& surface) {
    return glm::determinant(glm::dmat3(surface.world)) < 0;
}

bool reflectsLight(const sim::SurfaceMaterial& material) {
    return (material.specular > 0 || material.metallic > 0) && !material.isUnlit &&
           material.matteMode == sim::MatteMode::None;
}

bool holdsColors(materials::MapSlot slot) {
    return slot == materials::MapSlot::BaseColor || slot == materials::MapSlot::Emissive;
}

std::string coverageDefines(const sim::SurfaceMaterial& material) {
    return fmt::format("#define ALPHA_MODE {}\n", static_cast<int>(material.alphaMode)) +
           shaderDefine("MAPS", material.hasMaps()) +
           shaderDefine("BASE_COLOR_MAP",
                        material.map(materials::MapSlot::BaseColor).image != nullptr) +
           shaderDefine("VERTEX_COLORS", material.usesVertexColors) +
           shaderDefine("DISSOLVE", material.dissolve && material.dissolve->amount > 0);
}

Uniforms coverageUniforms(const sim::SurfaceMaterial& material) {
    Uniforms uniforms{{"alphaCutoff", material.alphaMode == materials::AlphaMode::Mask
                                          ? material.alphaCutoff
                                          : 0.5F}};
    for (std::size_t i = 0; i < material.maps.size(); ++i) {
        if (const materials::TextureMap& map = material.maps[i]; map.image)
            uniforms.insert(uniforms.end(),
                            {{uniformElement("mapTransform", i), map.transform.matrix()},
                             {uniformElement("mapUvSet", i), static_cast<float>(map.uvSet)},
                             {uniformElement("mapChannel", i), glm::mat4(1)[map.channel]}});
    }
    if (const std::optional<materials::Dissolve>& dissolve = material.dissolve) {
        const materials::DissolveField& field = dissolve->field;
        uniforms.insert(uniforms.end(),
                        {{"dissolvePlane", field.plane},
                         {"dissolveSphere", glm::vec4(field.centre, field.radialScale)},
                         {"dissolveNoise", glm::vec4(field.noiseScale, field.noise)},
                         {"dissolveMetres", field.metresPerUnit},
                         {"dissolveAmount", dissolve->amount},
                         {"dissolveEdge", glm::vec4(dissolve->edgeColor, dissolve->edgeWidth)}});
    }
    return uniforms;
}

std::string shadingDefines(const sim::SurfaceMaterial& material) {
    constexpr std::array mapNames{"NORMAL_MAP", "METALLIC_MAP", "ROUGHNESS_MAP", "OCCLUSION_MAP",
                                  "EMISSIVE_MAP"};
    std::string defines =
        fmt::format("#define MATTE_MODE {}\n", static_cast<int>(material.matteMode));
    for (std::size_t i = 0; i < mapNames.size(); ++i)
        defines += shaderDefine(mapNames.at(i), material.maps.at(i + 1).image != nullptr);
    return defines + shaderDefine("SPECULAR", reflectsLight(material)) +
           shaderDefine("OWN_SKY", material.reflectionColor.has_value()) +
           shaderDefine("PATTERN", material.pattern.has_value()) +
           shaderDefine("TRANSLUCENCY", material.translucency > 0) +
           shaderDefine("UNLIT", material.isUnlit);
}

Uniforms shadingUniforms(const sim::SurfaceMaterial& material) {
    Uniforms uniforms{{"metallic", material.metallic},
                      {"roughness", material.roughness},
                      {"emissive", material.emissive},
                      {"normalStrength", material.normalStrength},
                      {"occlusionStrength", material.occlusionStrength},
                      {"translucency", material.translucency}};
    if (reflectsLight(material))
        uniforms.insert(uniforms.end(),
                        {{"specularStrength", material.specular},
                         {"ownSky", material.reflectionColor.value_or(glm::vec3(0))}});
    if (const std::optional<noise::ProceduralTexture>& pattern = material.pattern)
        uniforms.insert(uniforms.end(),
                        {{"stretch", material.patternScale / static_cast<float>(pattern->size)},
                         {"patternParams", glm::vec4(pattern->type, pattern->octaves,
                                                     pattern->persistence, pattern->turbulence)},
                         {"drift", glm::vec3(pattern->offset)},
                         {"darkColor", pattern->darkColor},
                         {"paleColor", pattern->lightColor}});
    return uniforms;
}

} // namespace ember::render
