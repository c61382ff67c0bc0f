#pragma once

#include "render/data/draw_list.h"
#include "render/data/uniforms.h"

/// What `lighting.glsl` needs to know about lights, apart from their shadows and the environment.
namespace ember::render {

constexpr std::size_t maxLights = 16;

/// A position with a W of 1, or the direction towards the light with a W of 0.
glm::dvec4 placeOf(const LightInstance& each);

/// Of the direction towards the light, this gives 0 at the outer cone and 1 at the inner.
glm::dvec4 conePlaneOf(const LightInstance& each);

/// Keeps at most `maxLights`: the directional ones, and then the brightest.
void keepBrightestLights(std::vector<LightInstance>& lights);

/// Each count is a shader variant, and particles' lights come and go. So black ones are added, up
/// to a power of two.
void padLights(std::vector<LightInstance>& lights);

std::string lightDefines(std::span<const LightInstance> lights);
Uniforms lightUniforms(std::span<const LightInstance> lights, const sim::View& view,
                       float studioLight);

} // namespace ember::render
