#pragma once

#include "model/scene_settings.h"
#include "render/render_target.h"

#include <deque>

namespace ember {

/// Makes a picture of the scene's light: haze, exposure, bloom, tone mapping and sRGB.
class FinishPass {
public:
    /// How far it goes: up to the tone map, through it, or on to the background and sRGB.
    enum class Stage { Light, Developed, Encoded };

    struct Inputs {
        GLuint shifts = 0; ///< The haze's texture, if there is any.

        /// It goes in last, so a picture made without it and laid over it later looks the same.
        glm::vec4 background{0};
        glm::vec3 underlay{0}; ///< What `light` was drawn over.
        bool containsGlow = false;
        Stage stage = Stage::Encoded;
    };

    void draw(const RenderTarget& light, const Inputs& inputs, const Finish& finish,
              GLuint framebuffer);

private:
    /// Leaves the glow in the first level.
    void spreadGlow(const RenderTarget& light, const Finish& finish);
    void resample(const RenderTarget& source, float gain, float threshold) const;

    ProgramVariants encoders_{"screen.vert", "encode.frag"};
    std::optional<Program> resampler_;
    std::deque<RenderTarget> levels_; ///< Each is half the size of the last.
    GlName noVertices_{GlName::Type::VertexArray};
};

} // namespace ember
