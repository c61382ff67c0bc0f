#pragma once

#include "model/scene_settings.h"
#include "render/target.h"

#include <deque>

namespace ember {

/// Makes a picture of the scene's light: haze, exposure, bloom, tone mapping and sRGB.
class FinishPass {
public:
    struct Inputs {
        GLuint shifts = 0; ///< The haze's texture, if there is any.

        /// It goes in last, so a picture made without it and laid over it later looks the same.
        glm::vec4 background{0};
        glm::vec3 underlay{0}; ///< What `light` was drawn over.
        bool containsGlow = false;
        bool keepsLight = false; ///< Leaves out the tone map, the background and sRGB.
    };

    void draw(const Target& light, const Inputs& inputs, const Finish& finish, GLuint framebuffer);

private:
    /// Leaves the glow in the first level.
    void spreadGlow(const Target& light, const Finish& finish);
    void resample(const Target& source, float gain, float threshold) const;

    ProgramVariants encoders_{"screen.vert", "encode.frag"};
    std::optional<Program> resampler_;
    std::deque<Target> levels_; ///< Each is half the size of the last.
    GlName noVertices_{GlName::Type::VertexArray};
};

} // namespace ember
