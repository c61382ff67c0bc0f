#include "render/volume_pass.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::render {
namespace {

constexpr std::size_t maxVolumeLights = 4;

/// Returns the studio key and sky lights, as in `lighting.glsl`, then the scene's first few lights.
std::vector<volumes::VolumeLightSource> gatherVolumeLights(std::span<const LightInstance> lights,
                                                           double studioLight) {
    const glm::vec3 studio(static_cast<float>(studioLight));
    std::vector<volumes::VolumeLightSource> volumeLights{{{0.424, 0.742, 0.519, 0}, 0.7F * studio},
                                                         {{0, 0, 0, 0}, 0.2F * studio}};
    for (const auto& [light, pose] : lights.first(std::min(lights.size(), maxVolumeLights)))
        volumeLights.push_back({light.directional
                                    ? glm::dvec4(pose.orientation * glm::dvec3(0, 0, 1), 0)
                                    : pose.matrix[3],
                                0.7F * light.color});
    return volumeLights;
}

} // namespace

void VolumePass::draw(const volumes::Volume& volume, const RenderView& renderView,
                      std::span<const LightInstance> lights, double studioLight,
                      GLuint sceneDepth) {
    const ShaderProgram& program = programs_.use({});
    program.set("sceneDepth", TextureUnit::Second, sceneDepth);
    program.set("voxels", TextureUnit::Third, 0);
    glBindTexture(GL_TEXTURE_3D, voxels_);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, volume.size.x, volume.size.y, volume.size.z, 0,
                 GL_RGBA, GL_FLOAT,
                 volume.computeLighting(gatherVolumeLights(lights, studioLight)).data());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_3D, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(GL_TEXTURE_3D, wrap, GL_CLAMP_TO_EDGE);

    const geometry::Bounds& box = volume.bounds;
    const glm::dmat4 boxToWorld =
        glm::scale(glm::translate(glm::dmat4(1), box.min), box.max - box.min);
    program.set("eyeToBox", glm::mat4(glm::inverse(renderView.camera.worldToEye() * boxToWorld)));
    program.set("clipToEye",
                glm::mat4(glm::inverse(renderView.camera.eyeToClip(renderView.aspect()))));
    program.set("hasSceneDepth", sceneDepth != 0 ? 1.0F : 0.0F);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(emptyVertexArray_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
}

} // namespace ember::render
