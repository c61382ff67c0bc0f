#include "render/lighting.h"

#include "algo/curves/spline.h"
#include "algo/geometry/primitive.h"
#include "render/billboard_pass.h"
#include "render/material_pass.h"
#include "render/surface_pass.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace ember::render {
namespace {

constexpr int fullDirectionalMapSize = 1024;
constexpr int fullCubeFaceSize = 384;

bool blocksLight(const sim::BillboardMaterial& material) {
    return material.castsShadow && material.blend != sim::BlendMode::Additive &&
           material.blend != sim::BlendMode::Distortion;
}

void addBoundsOf(const BillboardList& list, geometry::Bounds& bounds) {
    for (const sim::InstanceBatch* instances : list.batches) {
        for (std::size_t i = 0; i < instances->count(); ++i)
            bounds.add(instances->positions[i], instances->sizes[i] * instances->reachOf(i));
    }
    for (const sim::Ribbons* ribbons : list.ribbons) {
        for (const sim::Ribbons::Point& point : ribbons->points)
            bounds.add(point.position, point.width);
    }
}

struct ShadowCasters {
    std::vector<sim::Surface> surfaces;
    BillboardList billboards;
    BillboardList materials;

    /// Excludes planes, since a wide floor would waste a directional shadow map's resolution.
    geometry::Bounds bounds;

    explicit ShadowCasters(const DrawList& list)
        : billboards(list.billboards.filtered(blocksLight)),
          materials(list.materials.filtered(blocksLight)) {
        for (const std::vector<sim::Surface>* group : {&list.opaque, &list.translucent})
            std::copy_if(group->begin(), group->end(), std::back_inserter(surfaces),
                         [](const sim::Surface& surface) {
                             return surface.castsShadow && surface.color.a > 0.5F;
                         });

        for (const sim::Surface& surface : surfaces) {
            if (surface.mesh != geometry::unitMesh(geometry::Primitive::Plane))
                bounds.add(geometry::worldBoundsOf(surface.mesh, surface.world));
        }
        addBoundsOf(billboards, bounds);
        addBoundsOf(materials, bounds);
        for (std::size_t i = 0; bounds.empty() && surfaces.size() > 1 && i < surfaces.size(); ++i)
            bounds.add(geometry::worldBoundsOf(surfaces[i].mesh, surfaces[i].world));
    }
};

/// The width is quantised and the centre is snapped to whole texels, so that shadows do not
/// shimmer.
sim::View directionalShadowView(const glm::dquat& orientation, const geometry::Bounds& bounds,
                                int directionalMapSize) {
    const double width = std::exp2(std::ceil(2 * std::log2(2.02 * bounds.radius() + 1e-3)) / 2);
    const double texelSize = width / directionalMapSize;
    const glm::dvec3 snappedCentre =
        glm::round(glm::conjugate(orientation) * bounds.centre() / texelSize) * texelSize;
    return {orientation * (snappedCentre + glm::dvec3(0, 0, 4 * width)),
            orientation,
            {.orthographic = true, .height = width, .near = 0, .far = 8 * width}};
}

/// The faces are ordered +X, +Y, +Z, −X, −Y, −Z, and each uses the next axis as its up vector.
sim::View cubeFaceView(const glm::dvec3& position, int face) {
    const glm::dmat3 axes(1);
    return {position,
            curves::lookRotation(axes[face % 3] * (face < 3 ? 1.0 : -1.0), axes[(face + 1) % 3]),
            {.fov = 90, .near = 0.02, .far = 1e4}};
}

} // namespace

void Lighting::prepare(const DrawList& list, double studioLight, double resolutionScale,
                       SurfacePass& surfaces, BillboardPass& billboards, MaterialPass& materials) {
    const auto directionalMapSize = static_cast<int>(fullDirectionalMapSize * resolutionScale);
    const auto cubeFaceSize = static_cast<int>(fullCubeFaceSize * resolutionScale);

    studioLight_ = studioLight;
    shadows_.clear();
    lights_ = list.lights;
    if (lights_.size() > maxLights) {
        std::ranges::stable_sort(lights_, std::greater(), [](const LightInstance& each) {
            return std::pair(each.light.directional, glm::length(each.light.color));
        });
        lights_.resize(maxLights);
    }
    const auto shadowless =
        std::stable_partition(lights_.begin(), lights_.end(),
                              [](const LightInstance& each) { return each.light.castsShadows; });
    const std::size_t count = std::min<std::size_t>(shadowless - lights_.begin(), maxShadowMaps);
    if (count == 0)
        return;
    const ShadowCasters casters(list);
    if (casters.bounds.empty())
        return;

    // Depths blend by minimum and optical depth by addition, so the draw order does not matter.
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_ADD);
    const auto drawTile = [&](const sim::View& view, glm::ivec2 tile, int side) {
        const RenderView fromLight{view, glm::ivec2(side)};
        glViewport(tile.x * side, tile.y * side, side, side);
        surfaces.prepareShadows(fromLight);
        surfaces.draw(casters.surfaces);
        billboards.drawShadows(casters.billboards, fromLight);
        materials.drawShadows(casters.materials, fromLight);
    };

    while (shadowMaps_.size() < count)
        shadowMaps_.emplace_back(RenderTarget::Format::Rgba32f);
    for (std::size_t i = 0; i < count; ++i) {
        const auto& [light, pose] = lights_[i];
        shadowMaps_[i].bind(light.directional ? glm::ivec2(directionalMapSize)
                                              : glm::ivec2(3, 2) * cubeFaceSize);
        shadowMaps_[i].clear({1e30F, 1e30F, 1e30F, 0});
        if (light.directional) {
            const sim::View view =
                directionalShadowView(pose.orientation, casters.bounds, directionalMapSize);
            const double width = view.lens.height;
            drawTile(view, {0, 0}, directionalMapSize);
            const glm::dmat4 toTile = glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}),
                                                 {1 / width, 1 / width, -1});
            shadows_.push_back({toTile * view.worldToEye(), width / directionalMapSize});
            continue;
        }
        for (int face = 0; face < 6; ++face)
            drawTile(cubeFaceView(pose.position(), face), {face % 3, face / 3}, cubeFaceSize);
        shadows_.push_back({glm::translate(glm::dmat4(1), -pose.position()), 2.0 / cubeFaceSize});
    }
    glBlendEquation(GL_FUNC_ADD);
}

std::string Lighting::defines() const {
    return fmt::format("#define LIGHTS {}\n#define SHADOWS {}\n", lights_.size(), shadows_.size());
}

void Lighting::apply(const ShaderProgram& program, const sim::View& view) const {
    const auto entry = [](const char* array, std::size_t i) {
        return fmt::format("{}[{}]", array, i);
    };
    const glm::dmat4 worldToEye = view.worldToEye();
    program.set("eyeToWorld", glm::mat3(glm::mat3_cast(view.orientation)));
    program.set("studioLight", static_cast<float>(studioLight_));
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        const auto& [light, pose] = lights_[i];
        const glm::dvec4 positionOrDirection =
            light.directional ? glm::dvec4(pose.orientation * glm::dvec3(0, 0, 1), 0)
                              : pose.matrix[3];
        program.set(entry("lightPosition", i).c_str(), glm::vec4(worldToEye * positionOrDirection));
        program.set(entry("lightColor", i).c_str(), light.color);
        program.set(entry("isInFootage", i).c_str(), light.isInFootage ? 1.0F : 0.0F);
    }
    for (std::size_t i = 0; i < shadows_.size(); ++i) {
        const auto unit =
            static_cast<TextureUnit>(static_cast<std::size_t>(TextureUnit::FirstShadowMap) + i);
        program.set(entry("shadowMap", i).c_str(), unit, shadowMaps_[i].texture());
        program.set(entry("eyeToShadow", i).c_str(),
                    glm::mat4(shadows_[i].worldToShadow * glm::inverse(worldToEye)));
        program.set(entry("shadowTexelSize", i).c_str(), static_cast<float>(shadows_[i].texelSize));
    }
}

} // namespace ember::render
