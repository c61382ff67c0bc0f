#include "render/background_pass.h"

#include "algo/procedural/sprites.h"

namespace ember::render {
namespace {

float backgroundFogOpacity(const sim::Frame& frame) {
    return frame.fog.density > 0
               ? std::max(frame.environment.value_or(sim::Environment()).backgroundOpacity,
                          frame.background.a)
               : 0;
}

} // namespace

bool BackgroundPass::isNeeded(const sim::Frame& frame) {
    const bool hidesFootage =
        std::ranges::any_of(frame.objects, [](const sim::FrameObject& object) {
            return object.visible && object.layer && object.layer->isBackdrop;
        });
    return !hidesFootage && (frame.environment.value_or(sim::Environment()).backgroundOpacity > 0 ||
                             backgroundFogOpacity(frame) > 0);
}

void BackgroundPass::draw(const sim::Frame& frame, const RenderView& renderView,
                          const Lighting& lighting, const glm::vec3& clearColor) {
    if (!isNeeded(frame))
        return;
    const sim::Environment environment = frame.environment.value_or(sim::Environment());
    const bool showsEnvironment = environment.backgroundOpacity > 0;

    const ShaderProgram& program =
        programs_.use(lighting.fogDefines() +
                      (showsEnvironment ? EnvironmentTextures::defines() +
                                              shaderDefine("SKY", !environment.image) +
                                              shaderDefine("BLUR", environment.backgroundBlur > 0)
                                        : ""));

    // Parallel rays would all see one point of the environment.
    sim::View view = renderView.camera;
    if (view.lens.orthographic)
        view.lens = {};
    program.set("clipToEye", glm::mat4(glm::inverse(view.eyeToClip(renderView.aspect()))));
    program.set("opacity", environment.backgroundOpacity);
    program.set("fogOpacity", backgroundFogOpacity(frame));
    program.set("clearColor", clearColor);
    lighting.applyFog(program, view);
    if (showsEnvironment) {
        lighting.applyEnvironment(program, view);
        lighting.environmentTextures().bindBackground(lighting.environmentMap(), program);
        program.set("blur", environment.backgroundBlur);
        if (!environment.image)
            setSkyUniforms(environment, *lighting.environmentMap(), program);
    }
    glDepthMask(GL_FALSE);
    glBindVertexArray(emptyVertexArray_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthMask(GL_TRUE);
}

void BackgroundPass::setSkyUniforms(const sim::Environment& environment,
                                    const lighting::EnvironmentMap& map,
                                    const ShaderProgram& program) {
    const lighting::Sun sun = map.sun.value_or(lighting::Sun());
    program.set("clouds", environment.clouds);
    program.set("toSun", sun.direction);
    program.set("sunColor", sun.color * environment.strength);
    program.set("horizonColor", map.horizon * environment.strength);

    // The clouds stay where they are as the sun turns.
    program.set("environmentToWorld",
                glm::mat3(glm::rotate(glm::mat4(1), environment.rotation, {0, 1, 0})));

    const bool isNew = !cloudNoise_;
    program.set("cloudNoise", TextureUnit::Second,
                isNew ? cloudNoise_.emplace(GlHandle::Type::Texture) : *cloudNoise_);
    if (!isNew)
        return;
    const image::Image& noise = *procedural::builtInSprite("clouds")->sheet;
    std::vector<float> values(noise.pixels.size());
    std::ranges::transform(noise.pixels, values.begin(), [](const glm::u8vec4& pixel) {
        return static_cast<float>(pixel.r * pixel.a) / (255 * 255);
    });
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, noise.width, noise.height, 0, GL_RED, GL_FLOAT,
                 values.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

} // namespace ember::render
