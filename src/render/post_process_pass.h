#pragma once

#include "algo/image/raster.h"
#include "model/scene_settings.h"
#include "render/render_target.h"

#include <deque>

namespace ember::render {

/// Turns the HDR scene colour into the final image: distortion, exposure, bloom, tone mapping and
/// sRGB encoding.
class PostProcessPass {
public:
    /// Where the pass stops: before tone mapping, after it, or after adding the background and
    /// encoding as sRGB.
    enum class Stage { Hdr, ToneMapped, Srgb };

    /// What the pass needs besides the scene colour and the scene's settings.
    struct Inputs {
        GLuint distortion = 0; ///< The texture of distortion offsets, or 0 if there is none.

        /// Added last, so that a transparent render composited over this colour later looks the
        /// same.
        glm::vec4 background{0};
        glm::vec3 clearColor{0}; ///< The colour that `sceneColor` was cleared to.
        bool fadesBloomAtEdges = false;
        Stage stage = Stage::Srgb;

        /// The last stage grades the image, and then puts it over the backdrop.
        model::ColorGrade grade{};
        glm::vec4 backdrop{0};
        glm::vec2 frameFraction{1};      ///< How much of the view the output frame fills.
        image::PixelEncoding encoding{}; ///< Always to eight bits.
    };

    /// Downsamples and then upsamples the bright parts of the whole view, which can be of any size.
    void buildBloom(const RenderTarget& sceneColor, const model::PostProcess& settings);

    /// If `settings` has bloom, `buildBloom` must come first.
    void draw(const RenderTarget& sceneColor, const Inputs& inputs,
              const model::PostProcess& settings, GLuint framebuffer);

private:
    void resample(const RenderTarget& source, float gain, float threshold) const;

    ShaderVariants programs_{"fullscreen.vert", "post_process.frag"};
    std::optional<ShaderProgram> bloomProgram_;
    std::deque<RenderTarget> bloomLevels_; ///< Each level is half the size of the one before.
    GlHandle emptyVertexArray_{GlHandle::Type::VertexArray};
};

} // namespace ember::render
