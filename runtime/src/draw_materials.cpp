#include "draw_materials.h"

#include "render/data/surface_shading.h"

namespace ember::runtime {
namespace {

EmberBlend blendOf(sim::BlendMode blend) {
    if (blend == sim::BlendMode::Distortion)
        return EmberBlendDistortion;
    return blend == sim::BlendMode::Multiply ? EmberBlendMultiply : EmberBlendOver;
}

EmberWrap wrapOf(materials::TextureWrap wrap) {
    constexpr std::array modes{EmberWrapRepeat, EmberWrapClamp, EmberWrapMirror};
    return modes.at(static_cast<std::size_t>(wrap));
}

bool isSameSampler(const EmberSampler& a, const EmberSampler& b) {
    return std::tie(a.name, a.texture, a.wrap[0], a.wrap[1], a.isSmooth) ==
           std::tie(b.name, b.texture, b.wrap[0], b.wrap[1], b.isSmooth);
}

} // namespace

std::vector<EmberUniform> describeUniforms(const render::Uniforms& uniforms) {
    std::vector<EmberUniform> described(uniforms.size());
    std::ranges::transform(uniforms, described.begin(), [](const render::Uniform& uniform) {
        return EmberUniform{uniform.name.c_str(), static_cast<std::uint32_t>(uniform.count),
                            uniform.values.data()};
    });
    return described;
}

std::uint32_t DrawMaterials::addPlain(const render::BillboardList& billboards, EmberBlend blend) {
    bool isLit = false;
    bool isSoft = false;
    bool blendsFrames = false;
    for (const sim::BillboardMaterial* material : billboards.materials()) {
        isLit |= material->lit && blend != EmberBlendDistortion;
        isSoft |= hasSceneDepth_ && render::needsSceneDepth(*material);
        blendsFrames |= material->blendsFrames && material->texture.frames > 1;
    }
    return add({EmberProgramBillboard,
                blend,
                false,
                isSoft,
                (isLit ? lightDefines_ + render::shaderDefine("LIT") : "") +
                    render::shaderDefine("SOFT", isSoft) +
                    render::shaderDefine("BLEND_FRAMES", blendsFrames) +
                    render::shaderDefine("DISTORTION", blend == EmberBlendDistortion),
                {{"atlasSide", static_cast<float>(resources_.atlas().side())}},
                {{"atlas", &resources_.atlasTexture(), {EmberWrapClamp, EmberWrapClamp}, true}}});
}

std::uint32_t DrawMaterials::addEffect(const render::MaterialSource& source,
                                       const geometry::Mesh* mesh) {
    const sim::BillboardMaterial& shading = *source.material;
    const sim::EffectMaterial& effect = *shading.effect;
    const EmberBlend blend = blendOf(shading.blend);
    const bool isColor = blend != EmberBlendDistortion;
    const bool readsSceneDepth = hasSceneDepth_ && render::needsSceneDepth(shading);

    Material material{mesh ? EmberProgramMaterialMesh : EmberProgramMaterialQuad,
                      blend,
                      isColor && effect.writesDepth,
                      readsSceneDepth,
                      (isColor && shading.lit ? lightDefines_ + render::shaderDefine("LIT") : "") +
                          render::shaderDefine("DISTORTION", !isColor) +
                          render::shaderDefine("SCENE_DEPTH", readsSceneDepth) +
                          render::effectDefines(shading, mesh),
                      render::effectUniforms(source, mesh != nullptr, lens_)};
    for (const auto& [name, texture, wrap] : render::effectSamplers(shading)) {
        if (texture.flipbook.sheet)
            material.samplers.push_back(
                {name,
                 &resources_.textureArray(texture),
                 {static_cast<EmberWrap>(wrap[0]), static_cast<EmberWrap>(wrap[1])},
                 effect.smooth});
    }
    if (!effect.gradientMap.empty())
        material.samplers.push_back({"gradientMap",
                                     &resources_.gradient(effect.gradientMap),
                                     {EmberWrapClamp, EmberWrapClamp},
                                     true});
    return add(std::move(material));
}

std::uint32_t DrawMaterials::addSurface(const sim::Surface& surface) {
    static constexpr std::array<const char*, materials::mapSlotCount> mapNames{
        "maps[0]", "maps[1]", "maps[2]", "maps[3]", "maps[4]", "maps[5]"};
    static const sim::SurfaceMaterial plain;
    const sim::SurfaceMaterial& shading = surface.material ? *surface.material : plain;

    Material material{EmberProgramSurface,
                      EmberBlendOver,
                      !surface.isTranslucent(),
                      false,
                      lightDefines_ + render::coverageDefines(shading) +
                          render::shadingDefines(shading),
                      render::coverageUniforms(shading)};
    std::ranges::move(render::shadingUniforms(shading), std::back_inserter(material.uniforms));
    for (std::size_t slot = 0; slot < shading.maps.size(); ++slot) {
        if (const materials::TextureMap& map = shading.maps[slot]; map.image)
            material.samplers.push_back(
                {mapNames.at(slot),
                 &resources_.surfaceMap(map.image,
                                        render::holdsColors(static_cast<materials::MapSlot>(slot))),
                 {wrapOf(map.wrap[0]), wrapOf(map.wrap[1])},
                 map.isSmooth});
    }
    if (render::reflectsLight(shading))
        material.samplers.push_back(
            {"brdfTable", &resources_.brdfTable(), {EmberWrapClamp, EmberWrapClamp}, true});
    return add(std::move(material));
}

std::uint32_t DrawMaterials::add(Material material) {
    const auto settingsOf = [](const Material& each) {
        return std::tie(each.program, each.blend, each.writesDepth, each.defines, each.uniforms);
    };
    const auto same = std::ranges::find_if(materials_, [&](const Material& known) {
        return std::ranges::equal(known.samplers, material.samplers, isSameSampler) &&
               settingsOf(known) == settingsOf(material);
    });
    if (same != materials_.end())
        return static_cast<std::uint32_t>(same - materials_.begin());

    Material& kept = materials_.emplace_back(std::move(material));
    kept.describedUniforms = describeUniforms(kept.uniforms);
    described_.push_back({kept.program, kept.defines.c_str(), kept.describedUniforms.data(),
                          static_cast<std::uint32_t>(kept.uniforms.size()), kept.samplers.data(),
                          static_cast<std::uint32_t>(kept.samplers.size()), kept.blend,
                          kept.writesDepth, kept.readsSceneDepth});
    return static_cast<std::uint32_t>(described_.size() - 1);
}

} // namespace ember::runtime
