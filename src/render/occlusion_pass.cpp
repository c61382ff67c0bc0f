#include "render/occlusion_pass.h"
#include "render/tiles.h"

namespace ember::render {

GLuint OcclusionPass::draw(const DrawList& list, const RenderView& renderView,
                           const model::PostProcess& settings, SurfacePass& surfaces) {
    if (settings.ambientOcclusion == 0 || list.opaque.empty() ||
        renderView.quality.resolutionScale < 1)
        return 0;
    const glm::ivec2 size = wholeViewPassSize(renderView, 2);
    depths_.bind(size);
    depths_.clear(glm::vec4(1e30F));
    surfaces.prepareDepth(renderView, SurfacePass::Sides::Visible);
    surfaces.draw(list.opaque);

    glBindVertexArray(emptyVertexArray_);
    for (RenderTarget* target : {&noisy_, &blurred_}) {
        target->bind(size);
        const ShaderProgram& program = programs_.use(shaderDefine("BLUR", target == &blurred_));
        program.set("depths", TextureUnit::Second, depths_.texture());
        program.set("occlusion", TextureUnit::Third, target == &blurred_ ? noisy_.texture() : 0);
        program.set("eyeToClip", renderView.eyeToClip());
        program.set("radius", static_cast<float>(settings.occlusionRadius));
        program.set("strength", static_cast<float>(settings.ambientOcclusion));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    return blurred_.texture();
}

} // namespace ember::render
