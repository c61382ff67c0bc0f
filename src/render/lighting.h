#pragma once

#include "algo/volumes/volume_light.h"
#include "render/environment_textures.h"
#include "render/shadow_maps.h"

namespace ember::render {

/// A frame's lights, shadows, environment and fog, for `lighting.glsl` and `fog.glsl`.
class Lighting {
public:
    void prepare(const sim::Frame& frame, const DrawList& list);

    /// The first lights in scene order get them. This must follow `prepare`.
    void drawShadowMaps(const DrawList& list, const RenderView& renderView,
                        const CasterPasses& passes);

    /// Each `apply` sets uniforms for drawing from `view`. The program must be in use, and must
    /// have been compiled with the matching defines.
    std::string defines() const;
    void apply(const ShaderProgram& program, const sim::View& view) const;

    std::string fogDefines() const { return shaderDefine("FOG", fog_.density > 0); }
    void applyFog(const ShaderProgram& program, const sim::View& view) const;

    /// For the shaders that read the environment map. Without one, this does nothing.
    void applyEnvironment(const ShaderProgram& program, const sim::View& view) const;

    bool hasSoftShadows() const { return shadows_.areSoft(); }

    /// The few strongest sources, for a volume that is centred on `point`.
    std::vector<volumes::VolumeLightSource> volumeLightsAt(const glm::dvec3& point) const;

    /// Null if the frame has no environment, or nothing needs it.
    const lighting::EnvironmentMapPtr& environmentMap() const { return map_; }
    EnvironmentTextures& environmentTextures() const { return textures_; }

private:
    void prepareEnvironment(const sim::Environment& environment);

    std::vector<LightInstance> lights_; ///< Shadow-casting lights come first.
    ShadowMaps shadows_;
    float studioLight_ = 1;

    lighting::EnvironmentMapPtr map_;
    mutable EnvironmentTextures textures_;
    glm::dquat environmentRotation_ = geometry::identityRotation;
    float environmentStrength_ = 1;

    sim::Fog fog_;
    lighting::Sun fogGlow_; ///< What is added to the fog's colour towards the sun.
};

} // namespace ember::render
