#pragma once

#include "model/scene_settings.h"
#include "render/target.h"

#include <deque>

namespace ember {

/// Makes a picture of the scene's light: haze, exposure, bloom, tone mapping and sRGB.
class FinishPass {
public:
    /// `shifts` is the haze's texture, or 0 if there is none.
    void draw(const Target& light, GLuint shifts, const Finish& finish, GLuint framebuffer);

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
