#include "render/data/light_shading.h"

#include <algorithm>
#include <bit>

namespace ember::render {

glm::dvec4 placeOf(const LightInstance& each) {
    return each.light.directional ? glm::dvec4(each.pose.orientation * glm::dvec3(0, 0, 1), 0)
                                  : each.pose.matrix[3];
}

glm::dvec4 conePlaneOf(const LightInstance& each) {
    const std::optional<sim::SpotCone>& cone = each.light.cone;
    if (!cone)
        return {0, 0, 0, 1};
    const double outer = std::cos(glm::radians<double>(cone->outer));
    return glm::dvec4(each.pose.orientation * glm::dvec3(0, 0, 1), -outer) /
           std::max(std::cos(glm::radians<double>(cone->inner)) - outer, 1e-5);
}

void keepBrightestLights(std::vector<LightInstance>& lights) {
    if (lights.size() <= maxLights)
        return;
    std::ranges::stable_sort(lights, std::greater(), [](const LightInstance& each) {
        return std::pair(each.light.directional, glm::length(each.light.color));
    });
    lights.resize(maxLights);
}

void padLights(std::vector<LightInstance>& lights) {
    if (!lights.empty())
        lights.resize(std::bit_ceil(lights.size()),
                      {{.directional = true, .color = glm::vec3(0)}, {}});
}

std::string lightDefines(std::span<const LightInstance> lights) {
    return fmt::format("#define LIGHTS {}\n", lights.size()) +
           shaderDefine("SPOT_LIGHTS", std::ranges::any_of(lights, [](const LightInstance& each) {
                            return each.light.cone.has_value();
                        }));
}

Uniforms lightUniforms(std::span<const LightInstance> lights, const sim::View& view,
                       float studioLight) {
    const glm::dmat4 worldToEye = view.worldToEye();
    Uniforms uniforms{{"eyeToWorld", glm::mat3(glm::mat3_cast(view.orientation))},
                      {"studioLight", studioLight}};
    for (std::size_t i = 0; i < lights.size(); ++i) {
        const sim::Light& light = lights[i].light;
        const glm::dvec4 cone = conePlaneOf(lights[i]);
        uniforms.emplace_back(uniformElement("lightPosition", i),
                              glm::vec4(worldToEye * placeOf(lights[i])));
        uniforms.emplace_back(uniformElement("lightColor", i),
                              glm::vec4(light.color, light.isInFootage ? 1 : 0));
        uniforms.emplace_back(uniformElement("lightCone", i),
                              glm::vec4(glm::dmat3(worldToEye) * glm::dvec3(cone), cone.w));
    }
    return uniforms;
}

} // namespace ember::render
