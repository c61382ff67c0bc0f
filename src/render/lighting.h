#pragma once

#include "render/draw_list.h"
#include "render/render_target.h"

#include <deque>

namespace ember {

class SpritePass;
class SurfacePass;

/// A frame's lights and their shadow maps, for `lighting.glsl`.
class Lighting {
public:
    /// If a scene has more lights or shadows than these limits, the first in scene order are used.
    static constexpr std::size_t mostLights = 16;
    static constexpr std::size_t mostShadows = 4;

    /// Draws the shadow maps.
    void prepare(const DrawList& list, double studioLight, double fineness, SurfacePass& surfaces,
                 SpritePass& sprites);

    std::string defines() const;

    /// Sets the lighting uniforms for drawing from `view`. The program must be in use, and must
    /// have been compiled with `defines()`.
    void apply(const Program& program, const View& view) const;

private:
    struct Shadow {
        glm::dmat4 fromWorld;
        double texel;
    };

    std::vector<PlacedLight> lights_; ///< Shadow-casting lights come first.
    std::vector<Shadow> shadows_;
    std::deque<RenderTarget> maps_;

    double studioLight_ = 1;
};

} // namespace ember
