#include "render/surface_pass.h"

#include <fmt/format.h>

namespace ember::render {
namespace {

struct SurfaceInstance {
    glm::mat4x3 objectToEye;
    glm::vec4 color;
    float lit;
};

} // namespace

void SurfacePass::prepare(const RenderView& renderView, const Lighting& lighting, GLuint reflection,
                          const glm::vec3& clearColor) {
    prepareShadows(renderView);
    lighting_ = &lighting;
    reflection_ = reflection;
    clearColor_ = clearColor;
}

void SurfacePass::prepareReflection(const RenderView& renderView, const Lighting& lighting,
                                    double height) {
    prepare(renderView, lighting);
    clipHeight_ = height;
}

void SurfacePass::prepareShadows(const RenderView& renderView) {
    renderView_ = {renderView.camera, renderView.size};
    lighting_ = nullptr;
    clipHeight_.reset();
}

void SurfacePass::useProgramFor(const sim::SurfaceMaterial* material) {
    const bool isMirror = material && material->mirrorHeight && reflection_ != 0;
    const ShaderProgram& program = programs_.use(
        !lighting_ ? shaderDefine("SHADOW_MAP")
                   : lighting_->defines() + shaderDefine("GLOSS", material && material->gloss > 0) +
                         shaderDefine("MIRROR", isMirror) +
                         shaderDefine("PATTERN", material && material->pattern) +
                         shaderDefine("TEXTURE", material && material->texture) +
                         shaderDefine("CLIP_PLANE", clipHeight_.has_value()) +
                         fmt::format("#define MATTE_MODE {}\n",
                                     static_cast<int>(material ? material->matteMode
                                                               : sim::MatteMode::None)));
    program.set("eyeToClip", renderView_.eyeToClip());
    if (!lighting_)
        return;
    lighting_->apply(program, renderView_.camera);
    program.set("clipHeight",
                static_cast<float>(clipHeight_.value_or(0) - renderView_.camera.position.y));
    if (!material)
        return;

    program.set("gloss", material->gloss);
    program.set("sky", material->reflectionColor);
    program.set("clearColor", clearColor_);
    if (material->texture)
        program.set("baseColorTexture", TextureUnit::Third, textureOf(material->texture));
    if (isMirror)
        program.set("reflection", TextureUnit::Third, reflection_);
    if (const std::optional<noise::ProceduralTexture>& pattern = material->pattern) {
        program.set("stretch", material->patternScale / static_cast<float>(pattern->size));
        program.set("patternParams", glm::vec4(pattern->type, pattern->octaves,
                                               pattern->persistence, pattern->turbulence));
        program.set("drift", glm::vec3(pattern->offset));
        program.set("darkColor", pattern->darkColor);
        program.set("paleColor", pattern->lightColor);
    }
}

GLuint SurfacePass::textureOf(const image::ImagePtr& image) {
    const auto [known, isNew] = textures_.try_emplace(image, GlHandle::Type::Texture);
    if (isNew) {
        bindTexture(TextureUnit::Third, known->second);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image->width, image->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image->pixels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return known->second;
}

void SurfacePass::draw(std::span<const sim::Surface> surfaces) {
    const glm::dmat4 worldToEye = renderView_.camera.worldToEye();
    std::vector<SurfaceInstance> batch;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const sim::Surface& surface = surfaces[i];
        if (i == 0 || (lighting_ && surface.material != surfaces[i - 1].material))
            useProgramFor(surface.material.get());
        batch.push_back(
            {glm::mat4(worldToEye * surface.world), surface.color, surface.lit ? 1.F : 0.F});
        if (i + 1 < surfaces.size() && surfaces[i + 1].mesh == surface.mesh &&
            surfaces[i + 1].material == surface.material)
            continue;

        glBindVertexArray(vertexArray_);
        meshes_.bind(surface.mesh);
        uploadBuffer(instances_, batch);
        for (GLuint column = 0; column < 4; ++column)
            setFloatAttribute(2 + column, 3, sizeof(SurfaceInstance), column * sizeof(glm::vec3),
                              true);
        setFloatAttribute(6, 4, sizeof(SurfaceInstance), offsetof(SurfaceInstance, color), true);
        setFloatAttribute(7, 1, sizeof(SurfaceInstance), offsetof(SurfaceInstance, lit), true);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(surface.mesh->indices.size()),
                                GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.size()));
        batch.clear();
    }
}

void SurfacePass::drawTranslucent(const sim::Surface& surface) {
    // Back faces are drawn first. A mirroring transform swaps front and back.
    const bool mirrored = glm::determinant(surface.world) < 0;
    glEnable(GL_CULL_FACE);
    for (const bool backFaces : {true, false}) {
        glCullFace(backFaces != mirrored ? GL_FRONT : GL_BACK);
        draw({&surface, 1});
    }
    glDisable(GL_CULL_FACE);
}

void SurfacePass::releaseUnused() {
    meshes_.releaseUnused();
    std::erase_if(textures_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

} // namespace ember::render
