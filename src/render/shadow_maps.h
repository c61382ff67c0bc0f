#pragma once

#include "render/data/draw_list.h"
#include "render/render_target.h"

#include <deque>

namespace ember::render {

class BillboardPass;
class MaterialPass;
class SurfacePass;
class VolumePass;

/// The passes that draw into a shadow map.
struct CasterPasses {
    SurfacePass& surfaces;
    BillboardPass& billboards;
    MaterialPass& materials;
    VolumePass& volumes;
};

/// The shadow maps of a frame's first few lights, for `shadows.glsl`.
class ShadowMaps {
public:
    static constexpr std::size_t maxCount = 4;

    /// Draws a map for each light, or none if nothing casts a shadow.
    void draw(std::span<const LightInstance> lights, const DrawList& list,
              const RenderView& renderView, const CasterPasses& passes);

    std::string defines() const;
    bool areSoft() const;
    void apply(const ShaderProgram& program, const sim::View& view) const;

private:
    enum class Projection { Directional, Point, Spot };

    /// How one light's map is drawn and read.
    struct Layout {
        Projection projection = Projection::Directional;
        std::vector<sim::View> tiles{};
        int tileSize = 1;
        glm::dmat4 worldToShadow{1};
        std::vector<glm::vec4> cascades{};
        float lightSize = 0;
    };

    static Layout directionalLayout(std::vector<sim::View> cascades, int tileSize);
    static Layout localLayout(const LightInstance& light, double resolutionScale);

    std::vector<Layout> layouts_;
    std::deque<RenderTarget> maps_;
};

} // namespace ember::render
