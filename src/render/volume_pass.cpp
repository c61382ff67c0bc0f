#include "render/volume_pass.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

constexpr std::size_t mostVolumeLamps = 4;

/// Returns the studio key and sky lights, as in `lighting.glsl`, then the scene's first few lights.
std::vector<VolumeLamp> lampsFor(std::span<const PlacedLight> lights, double studioLight) {
    const glm::vec3 studio(static_cast<float>(studioLight));
    std::vector<VolumeLamp> lamps{{{0.424, 0.742, 0.519, 0}, 0.7F * studio},
                                  {{0, 0, 0, 0}, 0.2F * studio}};
    for (const auto& [light, pose] : lights.first(std::min(lights.size(), mostVolumeLamps)))
        lamps.push_back({light.directional ? glm::dvec4(pose.orientation * glm::dvec3(0, 0, 1), 0)
                                           : pose.matrix[3],
                         0.7F * light.color});
    return lamps;
}

} // namespace

void VolumePass::draw(const Volume& volume, const Shot& shot, std::span<const PlacedLight> lights,
                      double studioLight, GLuint solidDepths) {
    const Program& program = programs_.use({});
    program.set("sceneDepth", TextureUnit::Second, solidDepths);
    program.set("voxels", TextureUnit::Third, 0);
    glBindTexture(GL_TEXTURE_3D, cells_);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, volume.size.x, volume.size.y, volume.size.z, 0,
                 GL_RGBA, GL_FLOAT, volume.litBy(lampsFor(lights, studioLight)).data());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_3D, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(GL_TEXTURE_3D, wrap, GL_CLAMP_TO_EDGE);

    const Bounds& box = volume.bounds;
    const glm::dmat4 boxToWorld =
        glm::scale(glm::translate(glm::dmat4(1), box.low), box.high - box.low);
    program.set("eyeToBox", glm::mat4(glm::inverse(shot.view.worldToEye() * boxToWorld)));
    program.set("clipToEye", glm::mat4(glm::inverse(shot.view.eyeToClip(shot.aspect()))));
    program.set("hasSceneDepth", solidDepths != 0 ? 1.0F : 0.0F);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(layout_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
}

} // namespace ember
