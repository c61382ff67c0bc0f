#include "render/surface_textures.h"

#include "algo/lighting/brdf_table.h"
#include "render/data/surface_shading.h"

namespace ember::render {

void SurfaceTextures::bindMaps(const materials::PbrParameters& material,
                               const ShaderProgram& program) {
    for (std::size_t i = 0; i < material.maps.size(); ++i) {
        const materials::TextureMap& map = material.maps[i];
        const TextureUnit unit = unitAfter(TextureUnit::FirstOfMaterial, i);
        program.set(uniformElement("maps", i).c_str(), unit);
        if (!map.image)
            continue;
        bindImage(map.image, holdsColors(static_cast<materials::MapSlot>(i)), unit);
        glBindSampler(static_cast<GLuint>(unit), samplerFor(map));
    }
}

void SurfaceTextures::bindBrdfTable(const ShaderProgram& program) {
    const bool isNew = !brdfTable_;
    program.set("brdfTable", TextureUnit::BrdfTable,
                isNew ? brdfTable_.emplace(GlHandle::Type::Texture) : *brdfTable_);
    glBindSampler(static_cast<GLuint>(TextureUnit::BrdfTable), 0);
    if (!isNew)
        return;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, lighting::brdfTableSize, lighting::brdfTableSize, 0,
                 GL_RG, GL_FLOAT, lighting::brdfTable().data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void SurfaceTextures::releaseUnused() {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

void SurfaceTextures::bindImage(const image::ImagePtr& image, bool isSrgb, TextureUnit unit) {
    const auto [known, isNew] = textures_[image].try_emplace(isSrgb, GlHandle::Type::Texture);
    bindTexture(unit, known->second);
    if (!isNew)
        return;
    glTexImage2D(GL_TEXTURE_2D, 0, isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width, image->height,
                 0, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
}

GLuint SurfaceTextures::samplerFor(const materials::TextureMap& map) {
    const auto [entry, isNew] =
        samplers_.try_emplace({map.wrap, map.isSmooth}, GlHandle::Type::Sampler);
    if (isNew) {
        constexpr std::array modes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
        glSamplerParameteri(entry->second, GL_TEXTURE_WRAP_S,
                            modes.at(static_cast<std::size_t>(map.wrap[0])));
        glSamplerParameteri(entry->second, GL_TEXTURE_WRAP_T,
                            modes.at(static_cast<std::size_t>(map.wrap[1])));
        glSamplerParameteri(entry->second, GL_TEXTURE_MAG_FILTER,
                            map.isSmooth ? GL_LINEAR : GL_NEAREST);
        glSamplerParameteri(entry->second, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return entry->second;
}

} // namespace ember::render
