#include "render/volume_pass.h"

#include "algo/geometry/primitive.h"
#include "algo/volumes/volume_detail.h"
#include "render/screen_bounds.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::render {
namespace {

constexpr int volumeShadowSize = 128;

glm::ivec4 screenBoundsOfVolume(const volumes::Volume& volume, const RenderView& renderView) {
    const sim::Surface box{geometry::unitMesh(geometry::Primitive::Box),
                           glm::scale(glm::translate(volume.toWorld, volume.bounds.centre()),
                                      volume.bounds.max - volume.bounds.min)};
    return screenBoundsOf({&box, 1}, renderView);
}

void drawInRectangle(const glm::ivec4& rectangle) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(rectangle.x, rectangle.y, rectangle.z, rectangle.w);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace

void VolumePass::prepare(std::span<const volumes::VolumePtr> volumes, const Lighting& lighting,
                         const PreviewQuality& quality) {
    // At reduced resolution, the added detail keeps its noise but not its finer cells.
    const std::size_t maxCells = quality.resolutionScale < 1 ? 0 : volumes::maxDetailedCells;
    textures_.resize(volumes.size());
    for (std::size_t i = 0; i < volumes.size(); ++i)
        textures_[i].update(volumes[i], lighting.volumeLightsAt(volumes[i]->worldBounds().centre()),
                            maxCells);
}

void VolumePass::draw(std::size_t index, const glm::dvec2& depths, const RenderView& renderView,
                      const Lighting& lighting, GLuint sceneDepth) {
    const volumes::Volume& volume = textures_[index].volume();
    const volumes::VolumeShading& shading = volume.shading;
    const ShaderProgram& program =
        programs_.use(lighting.fogDefines() + shaderDefine("FLAMES", volume.hasFlames()) +
                      shaderDefine("TOON", shading.toonSteps > 0));
    lighting.applyFog(program, renderView.camera);
    program.set("sceneDepth", TextureUnit::Second, sceneDepth);
    program.set("hasSceneDepth", sceneDepth != 0 ? 1.0F : 0.0F);
    program.set("depthRange", glm::vec4(depths, renderView.size));
    program.set("stepCells", renderView.quality.resolutionScale < 1
                                 ? 1.25F
                                 : (shading.toonSteps > 0 ? 0.5F : 1));
    program.set("toonShades", glm::vec4(shading.albedo, shading.toonSteps));
    textures_[index].apply(program, renderView.camera, renderView.aspect());

    const bool testedDepth = glIsEnabled(GL_DEPTH_TEST) == GL_TRUE;
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(emptyVertexArray_);
    drawInRectangle(screenBoundsOfVolume(volume, renderView));
    if (testedDepth)
        glEnable(GL_DEPTH_TEST);
}

void VolumePass::drawShadows(const RenderView& fromLight) {
    for (const VolumeTextures& textures : textures_) {
        const volumes::Volume& volume = textures.volume();
        const glm::ivec4 pixels = screenBoundsOfVolume(volume, fromLight);
        if (!volume.shading.castsShadow || pixels.z <= 0 || pixels.w <= 0)
            continue;
        GLint map = 0;
        glm::ivec4 tile(0);
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &map);
        glGetIntegerv(GL_VIEWPORT, &tile.x);

        const glm::vec2 half = glm::vec2(pixels.z, pixels.w) / glm::vec2(fromLight.size);
        const geometry::Bounds bounds = volume.worldBounds();
        const Uniforms placement{
            {"region",
             glm::vec4(2.0F * glm::vec2(pixels) / glm::vec2(fromLight.size) - 1.0F + half, half)},
            {"depthOrigin",
             glm::vec4(fromLight.camera.depthOf(bounds.centre()), bounds.radius(), 0, 0)}};
        glBindVertexArray(emptyVertexArray_);
        glDisable(GL_BLEND);
        shadowMoments_.bind(glm::ivec2(volumeShadowSize));
        const ShaderProgram& marching = shadowPrograms_.use("");
        marching.set(placement);
        textures.apply(marching, fromLight.camera, 1);
        glDrawArrays(GL_TRIANGLES, 0, 3);

        glEnable(GL_BLEND);
        glBindFramebuffer(GL_FRAMEBUFFER, map);
        glViewport(tile.x, tile.y, tile.z, tile.w);
        const ShaderProgram& stretching = shadowPrograms_.use(shaderDefine("STRETCH"));
        stretching.set(placement);
        stretching.set("moments", TextureUnit::Third, shadowMoments_.texture());
        drawInRectangle(pixels + glm::ivec4(tile.x, tile.y, 0, 0));
    }
}

} // namespace ember::render
