#include "render/lighting.h"

#include "algo/curves/spline.h"
#include "algo/geometry/primitive.h"
#include "render/sprite_pass.h"
#include "render/surface_pass.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace ember {
namespace {

constexpr int fullSunMapSide = 1024;
constexpr int fullCubeFaceSide = 384;

struct Casters {
    std::vector<Surface> surfaces;
    SpriteList sprites;

    /// Excludes planes, since a wide floor would waste a directional shadow map's resolution.
    Bounds bounds;

    explicit Casters(const DrawList& list)
        : sprites(list.sprites.those([](const Material& material) {
              return material.castsShadow && material.blend != Blend::Add &&
                     material.blend != Blend::Haze;
          })) {
        for (const std::vector<Surface>* group : {&list.opaque, &list.translucent})
            std::copy_if(group->begin(), group->end(), std::back_inserter(surfaces),
                         [](const Surface& surface) {
                             return surface.castsShadow && surface.color.a > 0.5F;
                         });

        for (const Surface& surface : surfaces) {
            if (surface.mesh != unitMesh(Primitive::Plane))
                bounds.add(boundsOf(surface.mesh, surface.world));
        }
        for (const Population* many : sprites.populations) {
            for (std::size_t i = 0; i < many->count(); ++i)
                bounds.add(many->positions[i], many->sizes[i]);
        }
        for (const Ribbons* ribbons : sprites.ribbons) {
            for (const Ribbons::Point& point : ribbons->points)
                bounds.add(point.position, point.width);
        }
        for (std::size_t i = 0; bounds.empty() && surfaces.size() > 1 && i < surfaces.size(); ++i)
            bounds.add(boundsOf(surfaces[i].mesh, surfaces[i].world));
    }
};

/// The width is quantised and the centre is snapped to whole texels, so that shadows do not
/// shimmer.
View sunView(const glm::dquat& orientation, const Bounds& bounds, int sunMapSide) {
    const double width = std::exp2(std::ceil(2 * std::log2(2.02 * bounds.radius() + 1e-3)) / 2);
    const double texel = width / sunMapSide;
    const glm::dvec3 middle =
        glm::round(glm::conjugate(orientation) * bounds.centre() / texel) * texel;
    return {orientation * (middle + glm::dvec3(0, 0, 4 * width)),
            orientation,
            {.orthographic = true, .height = width, .near = 0, .far = 8 * width}};
}

/// The faces are ordered +X, +Y, +Z, −X, −Y, −Z, and each uses the next axis as its up vector.
View cubeFaceView(const glm::dvec3& position, int face) {
    const glm::dmat3 axes(1);
    return {position,
            facing(axes[face % 3] * (face < 3 ? 1.0 : -1.0), axes[(face + 1) % 3]),
            {.fov = 90, .near = 0.02, .far = 1e4}};
}

} // namespace

void Lighting::prepare(const DrawList& list, double studioLight, double fineness,
                       SurfacePass& surfaces, SpritePass& sprites) {
    const auto sunMapSide = static_cast<int>(fullSunMapSide * fineness);
    const auto cubeFaceSide = static_cast<int>(fullCubeFaceSide * fineness);

    studioLight_ = studioLight;
    shadows_.clear();
    lights_ = list.lights;
    lights_.resize(std::min(lights_.size(), mostLights));
    const auto shadowless =
        std::stable_partition(lights_.begin(), lights_.end(),
                              [](const PlacedLight& each) { return each.light.castsShadows; });
    const std::size_t count = std::min<std::size_t>(shadowless - lights_.begin(), mostShadows);
    if (count == 0)
        return;
    const Casters casters(list);
    if (casters.bounds.empty())
        return;

    // Depths blend by minimum and optical depth by addition, so the draw order does not matter.
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_ADD);
    const auto drawTile = [&](const View& view, glm::ivec2 tile, int side) {
        const Shot fromLight{view, glm::ivec2(side)};
        glViewport(tile.x * side, tile.y * side, side, side);
        surfaces.prepareShadows(fromLight);
        surfaces.draw(casters.surfaces);
        sprites.drawShadows(casters.sprites, fromLight);
    };

    while (maps_.size() < count)
        maps_.emplace_back(RenderTarget::Format::Floats);
    for (std::size_t i = 0; i < count; ++i) {
        const auto& [light, pose] = lights_[i];
        maps_[i].bind(light.directional ? glm::ivec2(sunMapSide) : glm::ivec2(3, 2) * cubeFaceSide);
        maps_[i].clear({1e30F, 1e30F, 1e30F, 0});
        if (light.directional) {
            const View view = sunView(pose.orientation, casters.bounds, sunMapSide);
            const double width = view.lens.height;
            drawTile(view, {0, 0}, sunMapSide);
            const glm::dmat4 toTile = glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}),
                                                 {1 / width, 1 / width, -1});
            shadows_.push_back({toTile * view.worldToEye(), width / sunMapSide});
            continue;
        }
        for (int face = 0; face < 6; ++face)
            drawTile(cubeFaceView(pose.position(), face), {face % 3, face / 3}, cubeFaceSide);
        shadows_.push_back({glm::translate(glm::dmat4(1), -pose.position()), 2.0 / cubeFaceSide});
    }
    glBlendEquation(GL_FUNC_ADD);
}

std::string Lighting::defines() const {
    return fmt::format("#define LIGHTS {}\n#define SHADOWS {}\n", lights_.size(), shadows_.size());
}

void Lighting::apply(const Program& program, const View& view) const {
    const auto entry = [](const char* array, std::size_t i) {
        return fmt::format("{}[{}]", array, i);
    };
    const glm::dmat4 worldToEye = view.worldToEye();
    program.set("eyeToWorld", glm::mat3(glm::mat3_cast(view.orientation)));
    program.set("studioLight", static_cast<float>(studioLight_));
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        const auto& [light, pose] = lights_[i];
        const glm::dvec4 place = light.directional
                                     ? glm::dvec4(pose.orientation * glm::dvec3(0, 0, 1), 0)
                                     : pose.matrix[3];
        program.set(entry("lightPosition", i).c_str(), glm::vec4(worldToEye * place));
        program.set(entry("lightColor", i).c_str(), light.color);
        program.set(entry("isInFootage", i).c_str(), light.isReal ? 1.0F : 0.0F);
    }
    for (std::size_t i = 0; i < shadows_.size(); ++i) {
        const auto unit =
            static_cast<TextureUnit>(static_cast<std::size_t>(TextureUnit::FirstShadow) + i);
        program.set(entry("shadowMap", i).c_str(), unit, maps_[i].texture());
        program.set(entry("eyeToShadow", i).c_str(),
                    glm::mat4(shadows_[i].fromWorld * glm::inverse(worldToEye)));
        program.set(entry("shadowTexelSize", i).c_str(), static_cast<float>(shadows_[i].texel));
    }
}

} // namespace ember
