#pragma once

#include "render/lighting.h"

namespace ember::render {

/// Draws the environment and the fog wherever no opaque surface has been drawn.
class BackgroundPass {
public:
    static bool isNeeded(const sim::Frame& frame);

    /// `clearColor` is what the target was cleared to.
    void draw(const sim::Frame& frame, const RenderView& renderView, const Lighting& lighting,
              const glm::vec3& clearColor);

private:
    void setSkyUniforms(const sim::Environment& environment, const lighting::EnvironmentMap& map,
                        const ShaderProgram& program);

    ShaderVariants programs_{"background.vert", "background.frag"};
    GlHandle emptyVertexArray_{GlHandle::Type::VertexArray};
    std::optional<GlHandle> cloudNoise_;
};

} // namespace ember::render
