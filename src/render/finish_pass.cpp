#include "render/finish_pass.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// The tightest halo comes from a bloom level this many texels high, whatever the image's size.
constexpr double finestGlowHeight = 360;
constexpr int coarsestGlowHeight = 8;

} // namespace

void FinishPass::draw(const RenderTarget& light, const Inputs& inputs, const Finish& finish,
                      GLuint framebuffer) {
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(noVertices_);
    const bool blooms = finish.bloom > 0;
    if (blooms)
        spreadGlow(light, finish);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, light.size().x, light.size().y);
    const Program& encoder = encoders_.use(
        fmt::format("#define TONE_MAP {}\n#define STAGE {}\n", static_cast<int>(finish.toneMap),
                    static_cast<int>(inputs.stage)) +
        define("DISTORTION", inputs.shifts != 0) + define("BLOOM", blooms) +
        define("FADE_BLOOM_AT_EDGES", inputs.containsGlow));
    encoder.set("background", inputs.background);
    encoder.set("clearColor", inputs.underlay);
    encoder.set("distortion", TextureUnit::Second, inputs.shifts);
    encoder.set("bloom", TextureUnit::Third, blooms ? levels_[0].texture() : 0);
    encoder.set("sceneColor", TextureUnit::Picture, light.texture());
    encoder.set("gain", static_cast<float>(std::exp2(finish.exposure)));
    encoder.set("bloomGain", static_cast<float>(finish.bloom));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void FinishPass::spreadGlow(const RenderTarget& light, const Finish& finish) {
    if (!resampler_)
        resampler_.emplace("fullscreen.vert", "bloom.frag");
    resampler_->use();

    // The two tap offsets, here and below, make the filter a B-spline, which is nearly round.
    resampler_->set("tapOffset", 0.75F);
    std::vector<float> weights;
    float total = 0;
    for (glm::ivec2 size = light.size(); weights.size() < 2 || size.y > coarsestGlowHeight;) {
        size = (size + 1) / 2;
        const std::size_t level = weights.size();
        if (levels_.size() == level)
            levels_.emplace_back(RenderTarget::Format::Glow);
        levels_[level].bind(size);
        if (level == 0)
            resample(light, static_cast<float>(std::exp2(finish.exposure)),
                     static_cast<float>(finish.bloomThreshold));
        else
            resample(levels_[level - 1], 1, 0);

        const double coarseness = std::log2(finestGlowHeight / size.y);
        weights.push_back(
            static_cast<float>(std::clamp(coarseness + 1, 0.0, 1.0) *
                               std::pow(0.35 + 0.9 * finish.bloomSpread, coarseness)));
        total += weights.back();
    }

    // While upsampling, each level is weighted as the wider levels are added to it.
    resampler_->set("tapOffset", 0.33F);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    for (std::size_t level = weights.size() - 1; level-- > 0;) {
        levels_[level].bind(levels_[level].size());
        glBlendColor(0, 0, 0, weights[level] / total);
        resample(levels_[level + 1], level + 2 == weights.size() ? weights.back() / total : 1, 0);
    }
    glDisable(GL_BLEND);
}

void FinishPass::resample(const RenderTarget& source, float gain, float threshold) const {
    resampler_->set("source", TextureUnit::Picture, source.texture());
    resampler_->set("gain", gain);
    resampler_->set("threshold", threshold);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace ember
