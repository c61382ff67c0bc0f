#include "render/surface_pass.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/data/surface_shading.h"

namespace ember::render {
namespace {

GLenum backFaceOf(const sim::Surface& surface) {
    return isMirrored(surface) ? GL_FRONT : GL_BACK;
}

} // namespace

void SurfacePass::prepare(const RenderView& renderView, const Lighting& lighting,
                          const Inputs& inputs) {
    prepareDepth(renderView, Sides::Visible);
    lighting_ = &lighting;
    inputs_ = inputs;
    frameDefines_ =
        lighting.defines() +
        (inputs.clipHeight
             ? shaderDefine("CLIP_PLANE")
             : lighting.fogDefines() + shaderDefine("SOFT_SHADOWS", lighting.hasSoftShadows()));
}

void SurfacePass::prepareDepth(const RenderView& renderView, Sides sides) {
    sides_ = sides;
    renderView_ = {.camera = renderView.camera, .size = renderView.size, .tile = renderView.tile};
    lighting_ = nullptr;
    inputs_ = {};
    frameDefines_ = shaderDefine("DEPTH_ONLY");
    preparedPrograms_.clear();
}

std::string SurfacePass::colorDefines(const sim::SurfaceMaterial& material) const {
    return shadingDefines(material) +
           shaderDefine("MIRROR", material.mirrorHeight && inputs_.reflection != 0) +
           shaderDefine("AMBIENT_OCCLUSION", inputs_.ambientOcclusion != 0);
}

void SurfacePass::useProgramFor(const sim::SurfaceMaterial& material) {
    const ShaderProgram& program = programs_.use(frameDefines_ + coverageDefines(material) +
                                                 (lighting_ ? colorDefines(material) : ""));
    if (preparedPrograms_.insert(&program).second)
        setFrameUniforms(program);
    setMaterialUniforms(material, program);
}

void SurfacePass::setFrameUniforms(const ShaderProgram& program) const {
    program.set("eyeToClip", renderView_.eyeToClip());
    if (!lighting_)
        return;
    lighting_->apply(program, renderView_.camera);
    lighting_->applyFog(program, renderView_.camera);
    program.set("clipHeight",
                static_cast<float>(inputs_.clipHeight.value_or(0) - renderView_.camera.position.y));
    program.set("clearColor", inputs_.clearColor);
    program.set("viewport", glm::vec4(renderView_.viewport()));
    program.set("ambientOcclusion", TextureUnit::AmbientOcclusion, inputs_.ambientOcclusion);
}

void SurfacePass::setMaterialUniforms(const sim::SurfaceMaterial& material,
                                      const ShaderProgram& program) {
    program.set(coverageUniforms(material));
    if (material.hasMaps())
        textures_.bindMaps(material, program);

    if (!lighting_)
        return;

    program.set(shadingUniforms(material));
    if (reflectsLight(material)) {

        program.set("reflection", TextureUnit::Third, inputs_.reflection);
        textures_.bindBrdfTable(program);
        lighting_->applyEnvironment(program, renderView_.camera);
    }
}

void SurfacePass::draw(std::span<const sim::Surface> surfaces) {
    // Only its holes matter to a surface's depth.
    static const sim::SurfaceMaterial plain;
    const auto materialOf = [&](const sim::Surface& surface) {
        return surface.material && (lighting_ || surface.material->hasHoles())
                   ? surface.material.get()
                   : &plain;
    };
    const auto culledFaceOf = [&](const sim::Surface& surface) -> GLenum {
        return sides_ == Sides::Both || !surface.material || surface.material->isDoubleSided
                   ? GL_NONE
                   : backFaceOf(surface);
    };

    const sim::SurfaceMaterial* current = nullptr;
    for (auto first = surfaces.begin(); first != surfaces.end();) {
        const GLenum culled = culledFaceOf(*first);
        const auto end = std::find_if(first + 1, surfaces.end(), [&](const sim::Surface& other) {
            return other.mesh != first->mesh || materialOf(other) != materialOf(*first) ||
                   culledFaceOf(other) != culled;
        });
        if (std::exchange(current, materialOf(*first)) != materialOf(*first))
            useProgramFor(*current);
        if (culled != GL_NONE) {
            glEnable(GL_CULL_FACE);
            glCullFace(culled);
        }
        drawInstances({first, end});
        glDisable(GL_CULL_FACE);
        first = end;
    }
}

void SurfacePass::drawInstances(std::span<const sim::Surface> surfaces) {
    const glm::dmat4 worldToEye = renderView_.camera.worldToEye();
    std::vector<SurfaceInstance> batch;
    batch.reserve(surfaces.size());
    for (const sim::Surface& surface : surfaces)
        batch.emplace_back(surface, worldToEye);

    const sim::Surface& first = surfaces.front();
    glBindVertexArray(vertexArray_);
    meshes_.bindRestPositions(
        first.material && (first.material->dissolve || first.material->pattern) ? first.meshAtRest()
                                                                                : first.mesh);
    meshes_.bind(first.mesh);
    uploadBuffer(instances_, batch);
    for (GLuint column = 0; column < 4; ++column)
        setFloatAttribute(2 + column, 3, sizeof(SurfaceInstance), column * sizeof(glm::vec3), true);
    setFloatAttribute(6, 4, sizeof(SurfaceInstance), offsetof(SurfaceInstance, color), true);
    setFloatAttribute(7, 1, sizeof(SurfaceInstance), offsetof(SurfaceInstance, lit), true);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(first.mesh->indices.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.size()));
}

void SurfacePass::drawTranslucent(const sim::Surface& surface) {
    // Back faces are drawn first.
    const GLenum back = backFaceOf(surface);
    const GLenum front = back == GL_BACK ? GL_FRONT : GL_BACK;
    for (const GLenum culled : {front, back}) {
        if (culled == front && surface.material && !surface.material->isDoubleSided)
            continue;
        glEnable(GL_CULL_FACE);
        glCullFace(culled);
        draw({&surface, 1});
    }
}

void SurfacePass::releaseUnused() {
    meshes_.releaseUnused();
    textures_.releaseUnused();
}

} // namespace ember::render
