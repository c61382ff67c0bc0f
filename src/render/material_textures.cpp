#include "render/material_textures.h"

#include "core/hash.h"

namespace ember::render {
namespace {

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

    for (const EffectSampler& sampler : effectSamplers(material)) {
        takeUnit(sampler.name, sampler.wrap, effect.smooth);
        if (sampler.source.flipbook.sheet)
            bindImage(sampler.source);
    }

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

void MaterialTextures::bindImage(const TextureArraySource& source) {
    const auto [entry, isNew] = textures_.try_emplace(source.key());
    entry->second.isUsed = true;
    glBindTexture(GL_TEXTURE_2D_ARRAY, entry->second.handle);
    if (!isNew)
        return;

    entry->second.sheets = {source.flipbook.sheet, source.secondSheet};
    constexpr int allMipLevels = 1000;
    uploadTextureArray(source.size(), source.texels(), allMipLevels);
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
