#include "render/lighting.h"

#include "algo/curves/spline.h"
#include "render/data/light_shading.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::render {
namespace {

bool castsShadows(const LightInstance& each) {
    return each.light.castsShadows;
}

} // namespace

void Lighting::prepare(const sim::Frame& frame, const DrawList& list) {
    studioLight_ = static_cast<float>(frame.postProcess.studioLight);
    fog_ = frame.fog;
    fogGlow_ = {};
    lights_.clear();
    map_.reset();
    const bool isLit = list.needsLighting();
    if (frame.environment &&
        (isLit || fog_.density > 0 || frame.environment->backgroundOpacity > 0))
        prepareEnvironment(*frame.environment);

    lights_.insert(lights_.end(), list.lights.begin(), list.lights.end());
    keepBrightestLights(lights_);
    std::stable_partition(lights_.begin(), lights_.end(), castsShadows);
    padLights(lights_);
}

void Lighting::drawShadowMaps(const DrawList& list, const RenderView& renderView,
                              const CasterPasses& passes) {
    // A volume shades itself, so it needs no map.
    const bool hasReceivers =
        !list.opaque.empty() || !list.translucent.empty() ||
        list.uses([](const sim::BillboardMaterial& material) { return material.lit; });
    const std::size_t count =
        std::min<std::size_t>(std::ranges::count_if(lights_, castsShadows), ShadowMaps::maxCount);
    shadows_.draw(std::span(lights_).first(hasReceivers ? count : 0), list, renderView, passes);
}

void Lighting::prepareEnvironment(const sim::Environment& environment) {
    map_ = environment.map();
    environmentStrength_ = environment.strength;
    environmentRotation_ = glm::angleAxis(double{environment.rotation}, glm::dvec3(0, 1, 0));
    glm::vec3 horizon = map_->horizon;
    if (const std::optional<lighting::Sun>& sun = map_->sun) {
        const glm::dvec3 toSun = environmentRotation_ * glm::dvec3(sun->direction);
        if (const glm::vec3 color = sun->color * environment.strength * environment.sunStrength;
            color != glm::vec3(0))
            lights_.push_back({{.directional = true,
                                .color = color,
                                .castsShadows = true,
                                .isInFootage = true,
                                .size = environment.sunSize},
                               {glm::dmat4(1), curves::lookRotation(-toSun, {0, 1, 0})}});

        // The glow's lobe has a mean of 0.273 round the horizon.
        const glm::vec3 glow = glm::clamp((map_->horizonAt(sun->direction) - horizon) / 0.727F,
                                          glm::vec3(0), 3.0F * horizon);
        fogGlow_ = {geometry::normalizeOr(toSun * glm::dvec3(1, 0, 1), {0, 0, -1}),
                    glow * fog_.color * environment.strength};
        horizon -= 0.273F * glow;
    }
    fog_.color *= horizon * environment.strength;
}

std::string Lighting::defines() const {
    return lightDefines(lights_) + shadows_.defines() +
           (map_ ? EnvironmentTextures::defines() : "");
}

void Lighting::apply(const ShaderProgram& program, const sim::View& view) const {
    program.set(lightUniforms(lights_, view, studioLight_));
    shadows_.apply(program, view);
    if (!map_)
        return;
    program.set("eyeToEnvironment",
                glm::mat3(glm::mat3_cast(glm::conjugate(environmentRotation_) * view.orientation)));
    for (std::size_t i = 0; i < map_->irradiance.size(); ++i)
        program.set(uniformElement("irradiance", i).c_str(),
                    map_->irradiance.at(i) * environmentStrength_);
}

void Lighting::applyFog(const ShaderProgram& program, const sim::View& view) const {
    if (fog_.density == 0)
        return;
    const glm::dquat toEye = glm::conjugate(view.orientation);
    program.set("fogPlane",
                glm::vec4(toEye * glm::dvec3(0, 1, 0), view.position.y - fog_.base) / fog_.height);
    program.set("fogDensity", fog_.density);
    program.set("fogStart", fog_.start);
    program.set("fogColor", fog_.color);
    program.set("fogSunColor", fogGlow_.color);
    program.set("fogSunDirection", glm::vec3(toEye * glm::dvec3(fogGlow_.direction)));
    program.set("fogIsOrthographic", view.lens.orthographic ? 1.0F : 0.0F);
}

void Lighting::applyEnvironment(const ShaderProgram& program, const sim::View& view) const {
    if (!map_)
        return;
    program.set("eyeToEnvironment",
                glm::mat3(glm::mat3_cast(glm::conjugate(environmentRotation_) * view.orientation)));
    program.set("environmentStrength", environmentStrength_);
    textures_.bindLevels(map_, program);
}

std::vector<volumes::VolumeLightSource> Lighting::volumeLightsAt(const glm::dvec3& point) const {
    constexpr std::size_t maxVolumeLights = 4;
    using Sources = std::vector<volumes::VolumeLightSource>;

    // The studio's key and sky lights are those of `lighting.glsl`.
    const glm::vec3 studio(studioLight_);
    Sources sources =
        map_ ? Sources{{{0, 0, 0, 0}, map_->irradiance.front() * environmentStrength_}}
             : Sources{{{0.424, 0.742, 0.519, 0}, 0.7F * studio}, {{0, 0, 0, 0}, 0.2F * studio}};
    const std::size_t most = sources.size() + maxVolumeLights;
    for (const LightInstance& each : lights_) {
        if (!each.light.lightsVolumes || each.light.color == glm::vec3(0) || sources.size() == most)
            continue;
        const glm::dvec4 toLight(geometry::normalizeOr(each.pose.position() - point, {0, 1, 0}), 1);
        sources.push_back(
            {placeOf(each),
             each.light.color *
                 static_cast<float>(
                     0.7 * glm::smoothstep(0.0, 1.0, glm::dot(conePlaneOf(each), toLight)))});
    }
    return sources;
}

} // namespace ember::render
