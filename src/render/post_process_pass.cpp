#include "render/post_process_pass.h"

#include "render/color_grade.h"

#include <fmt/format.h>

namespace ember::render {
namespace {

/// The tightest halo comes from a bloom level this many texels high, whatever the image's size.
constexpr double finestBloomHeight = 360;
constexpr int coarsestBloomHeight = 8;

} // namespace

void PostProcessPass::draw(const RenderTarget& sceneColor, const Inputs& inputs,
                           const model::PostProcess& settings, GLuint framebuffer) {
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(emptyVertexArray_);
    const bool hasBloom = settings.bloom > 0;

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const glm::ivec4 viewport = sceneColor.viewport();
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    const bool isGraded = inputs.stage == Stage::Srgb && !inputs.grade.isNeutral();
    const ShaderProgram& program = programs_.use(
        fmt::format("#define TONE_MAP {}\n#define STAGE {}\n#define ALPHA {}\n",
                    static_cast<int>(settings.toneMap), static_cast<int>(inputs.stage),
                    static_cast<int>(inputs.encoding.alpha)) +
        shaderDefine("SRGB_BLENDING", inputs.encoding.space == image::BlendSpace::Srgb) +
        shaderDefine("DISTORTION", inputs.distortion != 0) + shaderDefine("BLOOM", hasBloom) +
        shaderDefine("GRADE", isGraded) +
        shaderDefine("FADE_BLOOM_AT_EDGES", inputs.fadesBloomAtEdges));
    program.set("background",
                inputs.background +
                    (isGraded ? glm::vec4(0) : inputs.backdrop * (1 - inputs.background.a)));
    if (isGraded) {
        const model::ColorGrade& grade = inputs.grade;
        program.set("whiteBalance", whiteBalanceOf(grade));
        program.set("grade", glm::vec3(grade.contrast, grade.saturation, grade.vignette));
        program.set("fadeColor", image::toPremultipliedLinear(grade.fadeColor));
        program.set("fade", static_cast<float>(grade.fade));
        program.set("frameScale", glm::vec4(1.0F / inputs.frameFraction, 0, 0));
        program.set("backdrop", inputs.backdrop);
    }
    program.set("clearColor", inputs.clearColor);
    program.set("distortion", TextureUnit::Second, inputs.distortion);
    program.set("bloom", TextureUnit::Third, hasBloom ? bloomLevels_[0].texture() : 0);
    program.set("sceneColor", TextureUnit::First, sceneColor.texture());
    program.set("gain", static_cast<float>(std::exp2(settings.exposure)));
    program.set("bloomGain", static_cast<float>(settings.bloom));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void PostProcessPass::buildBloom(const RenderTarget& sceneColor,
                                 const model::PostProcess& settings) {
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(emptyVertexArray_);
    if (!bloomProgram_)
        bloomProgram_.emplace("fullscreen.vert", "bloom.frag");
    bloomProgram_->use();

    // The two tap offsets, here and below, make the filter a B-spline, which is nearly round.
    bloomProgram_->set("tapOffset", 0.75F);
    std::vector<float> weights;
    float total = 0;
    for (glm::ivec2 size = sceneColor.size(); weights.size() < 2 || size.y > coarsestBloomHeight;) {
        size = (size + 1) / 2;
        const std::size_t level = weights.size();
        if (bloomLevels_.size() == level)
            bloomLevels_.emplace_back(RenderTarget::Format::Rgba16f);
        bloomLevels_[level].bind(size);
        if (level == 0)
            resample(sceneColor, static_cast<float>(std::exp2(settings.exposure)),
                     static_cast<float>(settings.bloomThreshold));
        else
            resample(bloomLevels_[level - 1], 1, 0);

        const double coarseness = std::log2(finestBloomHeight / size.y);
        weights.push_back(
            static_cast<float>(std::clamp(coarseness + 1, 0.0, 1.0) *
                               std::pow(0.35 + 0.9 * settings.bloomSpread, coarseness)));
        total += weights.back();
    }

    // While upsampling, each level is weighted as the wider levels are added to it.
    bloomProgram_->set("tapOffset", 0.33F);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    for (std::size_t level = weights.size() - 1; level-- > 0;) {
        bloomLevels_[level].bind(bloomLevels_[level].size());
        glBlendColor(0, 0, 0, weights[level] / total);
        resample(bloomLevels_[level + 1], level + 2 == weights.size() ? weights.back() / total : 1,
                 0);
    }
    glDisable(GL_BLEND);
}

void PostProcessPass::resample(const RenderTarget& source, float gain, float threshold) const {
    bloomProgram_->set("source", TextureUnit::First, source.texture());
    bloomProgram_->set("gain", gain);
    bloomProgram_->set("threshold", threshold);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace ember::render
