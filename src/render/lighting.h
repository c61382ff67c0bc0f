#pragma once

#include "render/draw_list.h"
#include "render/render_target.h"

#include <deque>

namespace ember::render {

class BillboardPass;
class MaterialPass;
class SurfacePass;

/// A frame's lights and their shadow maps, for `lighting.glsl`.
class Lighting {
public:
    /// Beyond these limits, the brightest lights are used, and the first shadows in scene order.
    static constexpr std::size_t maxLights = 16;
    static constexpr std::size_t maxShadowMaps = 4;

    /// Draws the shadow maps.
    void prepare(const DrawList& list, double studioLight, double resolutionScale,
                 SurfacePass& surfaces, BillboardPass& billboards, MaterialPass& materials);

    std::string defines() const;

    /// Sets the lighting uniforms for drawing from `view`. The program must be in use, and must
    /// have been compiled with `defines()`.
    void apply(const ShaderProgram& program, const sim::View& view) const;

private:
    struct ShadowProjection {
        glm::dmat4 worldToShadow;
        double texelSize;
    };

    std::vector<LightInstance> lights_; ///< Shadow-casting lights come first.
    std::vector<ShadowProjection> shadows_;
    std::deque<RenderTarget> shadowMaps_;

    double studioLight_ = 1;
};

} // namespace ember::render
