#pragma once

#include "algo/lighting/environment_map.h"
#include "render/gl_objects.h"

namespace ember::render {

/// An environment map on the GPU, for `environment.glsl`. Each texture is uploaded when it is first
/// bound.
class EnvironmentTextures {
public:
    static std::string defines();

    void bindLevels(const lighting::EnvironmentMapPtr& map, const ShaderProgram& program);
    void bindBackground(const lighting::EnvironmentMapPtr& map, const ShaderProgram& program);

private:
    lighting::EnvironmentMapPtr levelsSource_;
    lighting::EnvironmentMapPtr backgroundSource_;
    GlHandle levels_{GlHandle::Type::Texture};
    GlHandle background_{GlHandle::Type::Texture};
};

} // namespace ember::render
