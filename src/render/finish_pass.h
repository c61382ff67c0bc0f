#pragma once

#include "model/scene_settings.h"
#include "render/render_target.h"

#include <deque>

namespace ember {

/// Turns the HDR scene colour into the final image: distortion, exposure, bloom, tone mapping and
/// sRGB encoding.
class FinishPass {
public:
    /// Where the pass stops: before tone mapping, after it, or after adding the background and
    /// encoding as sRGB.
    enum class Stage { Light, Developed, Encoded };

    /// What the pass needs besides the scene colour and the scene's settings.
    struct Inputs {
        GLuint shifts = 0; ///< The texture of distortion offsets, or 0 if there is none.

        /// Added last, so that a transparent render composited over this colour later looks the
        /// same.
        glm::vec4 background{0};
        glm::vec3 underlay{0}; ///< The colour that `sceneColor` was cleared to.
        bool containsGlow = false;
        Stage stage = Stage::Encoded;
    };

    void draw(const RenderTarget& light, const Inputs& inputs, const Finish& finish,
              GLuint framebuffer);

private:
    /// Downsamples and then upsamples the bright parts, leaving the bloom in `bloomLevels_[0]`.
    void spreadGlow(const RenderTarget& light, const Finish& finish);
    void resample(const RenderTarget& source, float gain, float threshold) const;

    ProgramVariants encoders_{"fullscreen.vert", "post_process.frag"};
    std::optional<Program> resampler_;
    std::deque<RenderTarget> levels_; ///< Each level is half the size of the one before.
    GlName noVertices_{GlName::Type::VertexArray};
};

} // namespace ember
