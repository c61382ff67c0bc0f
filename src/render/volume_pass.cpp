#include "render/volume_pass.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::render {

void VolumePass::draw(const volumes::Volume& volume, const RenderView& renderView,
                      const Lighting& lighting, GLuint sceneDepth) {
    const ShaderProgram& program = programs_.use(lighting.fogDefines());
    lighting.applyFog(program, renderView.camera);
    program.set("sceneDepth", TextureUnit::Second, sceneDepth);
    program.set("voxels", TextureUnit::Third, 0);
    glBindTexture(GL_TEXTURE_3D, voxels_);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, volume.size.x, volume.size.y, volume.size.z, 0,
                 GL_RGBA, GL_FLOAT,
                 volume.computeLighting(lighting.volumeLightsAt(volume.bounds.centre())).data());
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
