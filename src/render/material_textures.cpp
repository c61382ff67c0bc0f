#include "render/material_textures.h"

#include "core/hash.h"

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

/// Fills the bound texture array, and makes its mipmaps up to `lastLevel`.
void uploadTextureArray(glm::ivec3 size, const std::vector<glm::vec4>& texels, int lastLevel) {
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA16F, size.x, size.y, size.z, 0, GL_RGBA, GL_FLOAT,
                 texels.data());
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, lastLevel);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

} // namespace

void MaterialTextures::bind(const sim::BillboardMaterial& material, const ShaderProgram& program) {
    const sim::EffectMaterial& effect = *material.effect;
    auto unit = static_cast<GLuint>(TextureUnit::FirstOfMaterial);
    const auto takeUnit = [&](const char* sampler, std::array<sim::TextureWrap, 2> wrap,
                              bool smooth) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindSampler(unit, samplerFor(wrap, smooth));
        program.set(sampler, static_cast<TextureUnit>(unit++));
    };
    const auto bindLayer = [&](const char* sampler, const image::ImagePtr& image,
                               std::array<sim::TextureWrap, 2> wrap, Encoding encoding) {
        takeUnit(sampler, wrap, effect.smooth);
        if (image)
            bindImage({image}, encoding);
    };

    takeUnit("mainTexture", effect.wrap, effect.smooth);
    bindImage(material.texture, material.blend == sim::BlendMode::Premultiplied
                                    ? Encoding::PremultipliedColor
                                    : Encoding::Color);
    bindLayer("secondTexture", effect.second.image, effect.second.wrap, Encoding::Color);
    bindLayer("maskTexture", effect.mask, {}, Encoding::Data);
    bindLayer("distortionTexture", effect.distortion.image, effect.distortion.wrap, Encoding::Data);
    bindLayer("erosionTexture", effect.erosion.image, effect.erosion.wrap, Encoding::Data);
    bindLayer("normalMap", effect.normalMap, effect.wrap, Encoding::Data);

    takeUnit("gradientMap", {}, true);
    if (!effect.gradientMap.empty()) {
        const auto [entry, isNew] =
            gradients_.try_emplace(Hasher().values(effect.gradientMap).result());
        entry->second.isUsed = true;
        glBindTexture(GL_TEXTURE_2D_ARRAY, entry->second.handle);
        if (isNew)
            uploadTextureArray({sim::EffectMaterial::gradientSize, 1, 1}, effect.gradientMap, 0);
    }
    glActiveTexture(GL_TEXTURE0);
}

void MaterialTextures::releaseUnused() {
    const auto release = [](auto& textures) {
        std::erase_if(textures, [](const auto& entry) { return !entry.second.isUsed; });
        for (auto& entry : textures)
            entry.second.isUsed = false;
    };
    release(textures_);
    release(gradients_);
}

void MaterialTextures::bindImage(const image::Flipbook& flipbook, Encoding encoding) {
    const auto [entry, isNew] = textures_.try_emplace(
        {flipbook.sheet.get(),
         {flipbook.columns, flipbook.rows, flipbook.frames, flipbook.firstFrame},
         encoding});
    entry->second.isUsed = true;
    glBindTexture(GL_TEXTURE_2D_ARRAY, entry->second.handle);
    if (!isNew)
        return;

    entry->second.sheet = flipbook.sheet;
    std::vector<glm::vec4> texels =
        encoding == Encoding::Data ? premultipliedData(*flipbook.sheet) : std::vector<glm::vec4>();
    for (int frame = 0; encoding != Encoding::Data && frame < flipbook.frames; ++frame) {
        const std::vector<glm::vec4> pixels =
            image::frameToLinear(flipbook, frame, encoding == Encoding::PremultipliedColor);
        texels.insert(texels.end(), pixels.begin(), pixels.end());
    }
    constexpr int allMipLevels = 1000;
    uploadTextureArray({flipbook.wholeFrameSize(), flipbook.frames}, texels, allMipLevels);
}

GLuint MaterialTextures::samplerFor(std::array<sim::TextureWrap, 2> wrap, bool smooth) {
    const auto [entry, isNew] = samplers_.try_emplace({wrap, smooth}, GlHandle::Type::Sampler);
    if (isNew) {
        constexpr std::array modes{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_CLAMP_TO_BORDER};
        glSamplerParameteri(entry->second, GL_TEXTURE_WRAP_S,
                            modes.at(static_cast<std::size_t>(wrap[0])));
        glSamplerParameteri(entry->second, GL_TEXTURE_WRAP_T,
                            modes.at(static_cast<std::size_t>(wrap[1])));
        glSamplerParameteri(entry->second, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        glSamplerParameteri(entry->second, GL_TEXTURE_MIN_FILTER,
                            smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
    }
    return entry->second;
}

} // namespace ember::render
