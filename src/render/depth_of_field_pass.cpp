#include "render/depth_of_field_pass.h"

#include "render/data/defocus.h"

#include <fmt/format.h>

namespace ember::render {
namespace {

double nearestOpaqueDepth(const DrawList& list, const sim::View& camera) {
    double nearest = camera.lens.farClip;
    for (const sim::Surface& surface : list.opaque) {
        const geometry::Bounds box = geometry::worldBoundsOf(surface.mesh, surface.world);
        nearest =
            std::min(nearest, camera.depthOf(box.centre()) -
                                  glm::dot(glm::abs(camera.forward()), box.max - box.min) / 2);
    }
    return std::max(nearest, camera.lens.nearClip);
}

} // namespace

void DepthOfFieldPass::draw(RenderTarget& scene, GLuint sceneDepth, const DrawList& list,
                            const RenderView& renderView) {
    const sim::Lens& lens = renderView.camera.lens;
    const glm::ivec2 halfSize = (scene.size() + 1) / 2;
    const int halfHeight = (renderView.size.y + 1) / 2;
    const double farRadius =
        lens.aperture / (4 * lens.halfHeightAt(lens.focusDistance)) * halfHeight;
    const double nearRadius =
        farRadius * (lens.focusDistance / nearestOpaqueDepth(list, renderView.camera) - 1);
    const double maxRadius = std::clamp(std::max(farRadius, std::min(nearRadius, 3 * farRadius)),
                                        1.0, std::max(maxBlurFraction / 2 * halfHeight, 1.0));
    const double tapCount = std::clamp(std::ceil(2.5 * maxRadius * maxRadius), 16.0,
                                       renderView.quality.resolutionScale < 1 ? 40.0 : 400.0);

    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(emptyVertexArray_);
    const auto run = [&](int stage, bool writesRadii, GLuint color, GLuint radii) {
        const ShaderProgram& program = programs_.use(fmt::format("#define STAGE {}\n", stage) +
                                                     shaderDefine("RADII", writesRadii));
        program.set("color", TextureUnit::First, color);
        program.set("sceneDepth", TextureUnit::Second, sceneDepth);
        program.set("radii", TextureUnit::Third, radii);
        program.set("eyeToClip", renderView.eyeToClip());
        program.set("focusDistance", static_cast<float>(lens.focusDistance));
        program.set("farRadius", static_cast<float>(farRadius));
        program.set("maxRadius", static_cast<float>(maxRadius));
        program.set("tapCount",
                    static_cast<float>(writesRadii ? std::min(tapCount, 48.0) : tapCount));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    };
    for (RenderTarget* target : {&halfColor_, &radii_}) {
        target->bind(halfSize);
        run(0, target == &radii_, scene.texture(), 0);
    }
    for (RenderTarget* target : {&blurred_, &coverage_}) {
        target->bind(halfSize);
        run(1, target == &coverage_, halfColor_.texture(), radii_.texture());
    }
    scene.bind(scene.size());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    run(2, false, blurred_.texture(), coverage_.texture());
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
    scene.bind(renderView);
}

} // namespace ember::render
