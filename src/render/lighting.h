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
    /// Of any more, the first in the scene count.
    static constexpr std::size_t mostLights = 16;
    static constexpr std::size_t mostShadows = 4;

    /// Draws the shadow maps.
    void prepare(const DrawList& list, double studioLight, double fineness, SurfacePass& surfaces,
                 SpritePass& sprites);

    std::string defines() const;

    /// To a program in use that was made with those, and that draws from `view`.
    void apply(const Program& program, const View& view) const;

private:
    struct Shadow {
        glm::dmat4 fromWorld;
        double texel;
    };

    std::vector<PlacedLight> lights_; ///< Those with shadows come first.
    std::vector<Shadow> shadows_;
    std::deque<RenderTarget> maps_;

    double studioLight_ = 1;
};

} // namespace ember
