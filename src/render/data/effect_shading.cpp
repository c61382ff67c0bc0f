#include "render/data/effect_shading.h"

namespace ember::render {
namespace {

std::vector<glm::vec4> premultipliedData(const image::Image& image) {
    std::vector<glm::vec4> texels(image.pixels.size());
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const glm::vec4 straight = glm::vec4(image.pixels[i]) / 255.0F;
        texels[i] = glm::vec4(glm::vec3(straight), 1) *
                    (image.preciseAlphas.empty() ? straight.a : image.preciseAlphas[i]);
    }
    return texels;
}

/// Appends each frame of `sheet`, which is divided as `flipbook` is, at the flipbook's size.
void appendChannels(const image::Flipbook& flipbook, const image::Image& sheet,
                    std::vector<glm::vec4>& texels) {
    const glm::ivec2 size = flipbook.wholeFrameSize();
    const glm::ivec2 sheetSize(sheet.width, sheet.height);
    const glm::dvec2 cellSize = glm::dvec2(sheetSize) / glm::dvec2(flipbook.columns, flipbook.rows);
    for (int cell = flipbook.firstFrame; cell < flipbook.firstFrame + flipbook.frames; ++cell) {
        const glm::ivec2 place(cell % flipbook.columns, cell / flipbook.columns);
        for (int i = 0; i < size.x * size.y; ++i) {
            const glm::dvec2 within =
                (glm::dvec2(glm::ivec2(i % size.x, i / size.x)) + 0.5) / glm::dvec2(size);
            const glm::ivec2 at =
                glm::min(glm::ivec2((glm::dvec2(place) + within) * cellSize), sheetSize - 1);
            texels.push_back(glm::vec4(sheet.at(at.x, at.y)) / 255.0F);
        }
    }
}

EffectSampler lightingSamplerOf(const sim::BillboardMaterial& material) {
    const sim::EffectMaterial& effect = *material.effect;
    if (!effect.sixWayMaps[0])
        return {"normalMap", {{effect.normalMap}, TextureArraySource::Encoding::Data}, effect.wrap};
    image::Flipbook frames = material.texture;
    frames.sheet = effect.sixWayMaps[0];
    return {"sixWayMaps",
            {frames, TextureArraySource::Encoding::Channels, effect.sixWayMaps[1]},
            effect.wrap};
}

std::string texturingDefinesOf(const sim::EffectMaterial& effect) {
    return shaderDefine("POLAR", effect.polar) + shaderDefine("SWAP_UV", effect.swapsUv) +
           shaderDefine("UV_DISTORTION", effect.distortion.image != nullptr) +
           shaderDefine(effect.addsSecond ? "SECOND_ADDS" : "SECOND_MULTIPLIES",
                        effect.second.image != nullptr) +
           shaderDefine("MASK", effect.mask != nullptr) + shaderDefine("EROSION", effect.erodes) +
           shaderDefine("EROSION_TEXTURE", effect.erosion.image != nullptr) +
           shaderDefine("GRADIENT_MAP", !effect.gradientMap.empty()) +
           shaderDefine("GRADIENT_SETS_ALPHA", effect.gradientSetsAlpha) +
           shaderDefine("FRESNEL", effect.fresnel != 0) +
           shaderDefine("SIX_WAY", effect.sixWayMaps[0] != nullptr) +
           shaderDefine("NORMAL_MAP", effect.normalMap && !effect.sixWayMaps[0]);
}

} // namespace

std::vector<glm::vec4> TextureArraySource::texels() const {
    if (encoding == Encoding::Data)
        return premultipliedData(*flipbook.sheet);
    std::vector<glm::vec4> all;
    if (encoding == Encoding::Channels) {
        appendChannels(flipbook, *flipbook.sheet, all);
        appendChannels(flipbook, *secondSheet, all);
        return all;
    }
    for (int frame = 0; frame < flipbook.frames; ++frame) {
        const std::vector<glm::vec4> pixels =
            image::frameToLinear(flipbook, frame, encoding == Encoding::PremultipliedColor);
        all.insert(all.end(), pixels.begin(), pixels.end());
    }
    return all;
}

std::array<EffectSampler, 6> effectSamplers(const sim::BillboardMaterial& material) {
    using enum TextureArraySource::Encoding;
    const sim::EffectMaterial& effect = *material.effect;
    return {{{"mainTexture",
              {material.texture,
               material.blend == sim::BlendMode::Premultiplied ? PremultipliedColor : Color},
              effect.wrap},
             {"secondTexture", {{effect.second.image}, Color}, effect.second.wrap},
             {"maskTexture", {{effect.mask}, Data}, {}},
             {"distortionTexture", {{effect.distortion.image}, Data}, effect.distortion.wrap},
             {"erosionTexture", {{effect.erosion.image}, Data}, effect.erosion.wrap},
             lightingSamplerOf(material)}};
}

bool needsSceneDepth(const sim::BillboardMaterial& material) {
    return material.softParticleDistance > 0 || material.blend == sim::BlendMode::Distortion ||
           (material.effect && material.effect->intersectionWidth > 0);
}

std::string effectDefines(const sim::BillboardMaterial& material, const geometry::Mesh* mesh) {
    return shaderDefine("DEPTH_WRITE", material.effect->writesDepth) +
           shaderDefine("BOX_MAPPING", mesh && mesh->uvs.size() != mesh->vertices.size()) +
           shaderDefine("BLEND_FRAMES", material.blendsFrames && material.texture.frames > 1) +
           texturingDefinesOf(*material.effect);
}

Uniforms effectUniforms(const MaterialSource& source, bool isMesh, const sim::Lens& lens) {
    const sim::BillboardMaterial& material = *source.material;
    const sim::EffectMaterial& effect = *material.effect;
    const auto mappingOf = [](const sim::TextureLayer& layer) {
        return glm::vec4(layer.tiling, layer.scroll);
    };
    const glm::vec2 roundness =
        effect.swapsUv ? glm::vec2(source.roundness.y, source.roundness.x) : source.roundness;
    return {{"isOrthographic", lens.orthographic ? 1.0F : 0.0F},
            {"frameCount", static_cast<float>(material.texture.frames)},
            {"mainMapping", glm::vec4(effect.tiling, 0, 0)},
            {"secondMapping", mappingOf(effect.second)},
            {"distortionMapping", mappingOf(effect.distortion)},
            {"erosionMapping", mappingOf(effect.erosion)},
            {"secondStrength", effect.secondStrength},
            {"erosionSoftness", effect.erosionSoftness},
            {"edgeGlow",
             effect.edgeWidth > 0 ? glm::vec4(effect.edgeColor, effect.edgeWidth) : glm::vec4(0)},
            {"intersectionGlow", glm::vec4(effect.intersectionColor, effect.intersectionWidth)},
            {"softDistance", std::max(material.softParticleDistance,
                                      material.blend == sim::BlendMode::Distortion ? 1e-3F : 0)},
            {"sixWayColor", glm::vec4(effect.sixWayColor, effect.sixWayEmissive)},
            {"sixWayFrames", static_cast<float>(material.texture.frames)},
            {"fresnel", effect.fresnel},
            {"fresnelPower", effect.fresnelPower},
            {"roundness", glm::vec3(roundness, isMesh || effect.normalMap ? 0 : 0.8F)}};
}

bool drawsSidesInTurn(const sim::BillboardMaterial& material) {
    return material.effect->twoSided && !material.effect->writesDepth &&
           material.blend != sim::BlendMode::Additive &&
           material.blend != sim::BlendMode::Distortion;
}

} // namespace ember::render
