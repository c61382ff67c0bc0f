#include "render/shadow_maps.h"

#include "algo/curves/spline.h"
#include "algo/geometry/primitive.h"
#include "render/billboard_pass.h"
#include "render/material_pass.h"
#include "render/shadow_cascades.h"
#include "render/surface_pass.h"
#include "render/volume_pass.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::render {
namespace {

constexpr int fullMapSize = 1024;
constexpr int fullCubeFaceSize = 384;
constexpr float widestSingleTileCone = 65;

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

    /// Excludes a plane with nothing under it, since a wide floor would waste a directional shadow
    /// map's resolution.
    geometry::Bounds bounds;
    std::vector<geometry::Bounds> boxes; ///< Of each surface.

    explicit ShadowCasters(const DrawList& list)
        : billboards(list.billboards.filtered(blocksLight)),
          materials(list.materials.filtered(blocksLight)) {
        for (const std::vector<sim::Surface>* group : {&list.opaque, &list.translucent})
            std::copy_if(group->begin(), group->end(), std::back_inserter(surfaces),
                         [](const sim::Surface& surface) {
                             return surface.castsShadow && surface.color.a > 0.5F;
                         });

        double lowest = HUGE_VAL;
        for (const sim::Surface& surface : surfaces)
            lowest = std::min(
                lowest,
                boxes.emplace_back(geometry::worldBoundsOf(surface.mesh, surface.world)).min.y);
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            if (surfaces[i].mesh != geometry::unitMesh(geometry::Primitive::Plane) ||
                boxes[i].max.y > lowest + 0.02 * boxes[i].radius())
                bounds.add(boxes[i]);
        }
        addBoundsOf(billboards, bounds);
        addBoundsOf(materials, bounds);
        for (const volumes::VolumePtr& volume : list.volumes) {
            if (volume->shading.castsShadow)
                bounds.add(volume->worldBounds());
        }
        for (std::size_t i = 0; bounds.empty() && surfaces.size() > 1 && i < surfaces.size(); ++i)
            bounds.add(boxes[i]);
    }

    /// The surfaces that can appear in a tile.
    std::vector<sim::Surface> surfacesIn(const sim::View& tile) const {
        const glm::dmat4 worldToEye = tile.worldToEye();
        std::vector<sim::Surface> inside;
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            const glm::dvec3 centre = geometry::transformPoint(worldToEye, boxes[i].centre());
            const double radius = boxes[i].radius();
            if (std::max(std::abs(centre.x), std::abs(centre.y)) <=
                tile.lens.halfHeightAt(radius - centre.z) + radius)
                inside.push_back(surfaces[i]);
        }
        return inside;
    }
};

/// The faces are ordered +X, +Y, +Z, −X, −Y, −Z, and each uses the next axis as its up vector.
sim::View cubeFaceView(const glm::dvec3& position, int face) {
    const glm::dmat3 axes(1);
    return {position,
            curves::lookRotation(axes[face % 3] * (face < 3 ? 1.0 : -1.0), axes[(face + 1) % 3]),
            {.fov = 90, .nearClip = 0.02, .farClip = 1e4}};
}

} // namespace

ShadowMaps::Layout ShadowMaps::directionalLayout(std::vector<sim::View> cascades, int tileSize) {
    const double widest = cascades.front().lens.height;
    Layout layout{Projection::Directional, std::move(cascades), tileSize};
    layout.worldToShadow =
        glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}), {1 / widest, 1 / widest, -1}) *
        layout.tiles.front().worldToEye();
    for (const sim::View& tile : layout.tiles) {
        const double scale = widest / tile.lens.height;
        const glm::dvec2 centre = geometry::transformPoint(layout.worldToShadow, tile.position);
        layout.cascades.emplace_back(0.5 - centre * scale, scale, tile.lens.height / tileSize);
    }
    return layout;
}

ShadowMaps::Layout ShadowMaps::localLayout(const LightInstance& light, double resolutionScale) {
    const glm::dvec3 position = light.pose.position();
    const std::optional<sim::SpotCone>& cone = light.light.cone;
    if (cone && cone->outer <= widestSingleTileCone) {
        const sim::View view{position,
                             light.pose.orientation,
                             {.fov = 2.05 * cone->outer, .nearClip = 0.02, .farClip = 1e4}};
        const double slope = view.lens.halfHeightAt(1);
        const auto tileSize = static_cast<int>(fullMapSize * resolutionScale);
        return {Projection::Spot,
                {view},
                tileSize,
                glm::scale(glm::dmat4(1), {1 / slope, 1 / slope, -1}) * view.worldToEye(),
                {{0, 0, 1, 2 * slope / tileSize}}};
    }
    const auto tileSize = static_cast<int>(fullCubeFaceSize * resolutionScale);
    Layout layout{Projection::Point,
                  {},
                  tileSize,
                  glm::translate(glm::dmat4(1), -position),
                  {{0, 0, 1, 2.0 / tileSize}}};
    for (int face = 0; face < 6; ++face)
        layout.tiles.push_back(cubeFaceView(position, face));
    return layout;
}

void ShadowMaps::draw(std::span<const LightInstance> lights, const DrawList& list,
                      const RenderView& renderView, const CasterPasses& passes) {
    layouts_.clear();
    if (lights.empty())
        return;
    const ShadowCasters casters(list);
    if (casters.bounds.empty())
        return;

    // Depths blend by minimum and optical depth by addition, so the draw order does not matter.
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_ADD);
    const double scale = renderView.quality.resolutionScale;
    for (const LightInstance& each : lights) {
        const auto mapSize = static_cast<int>(fullMapSize * scale);
        Layout& layout = layouts_.emplace_back(
            each.light.directional
                ? directionalLayout(fitShadowCascades(each.pose.orientation, casters.bounds,
                                                      casters.boxes, renderView.camera,
                                                      renderView.aspect(), mapSize),
                                    mapSize)
                : localLayout(each, scale));
        if (scale == 1)
            layout.lightSize = each.light.directional ? std::tan(glm::radians(each.light.size / 2))
                                                      : each.light.size;

        if (maps_.size() < layouts_.size())
            maps_.emplace_back(RenderTarget::Format::Rgba32f);
        const auto count = static_cast<int>(layout.tiles.size());
        const int columns = layout.projection == Projection::Point ? 3 : count;
        maps_[layouts_.size() - 1].bind(glm::ivec2(columns, count / columns) * layout.tileSize);
        maps_[layouts_.size() - 1].clear({1e30F, 1e30F, 1e30F, 0});
        for (int i = 0; i < count; ++i) {
            const RenderView fromLight{layout.tiles[i], glm::ivec2(layout.tileSize)};
            glViewport(i % columns * layout.tileSize, i / columns * layout.tileSize,
                       layout.tileSize, layout.tileSize);
            passes.surfaces.prepareDepth(fromLight, SurfacePass::Sides::Both);
            passes.surfaces.draw(casters.surfacesIn(fromLight.camera));
            passes.billboards.drawShadows(casters.billboards, fromLight);
            passes.materials.drawShadows(casters.materials, fromLight);
            passes.volumes.drawShadows(fromLight);
        }
    }
    glBlendEquation(GL_FUNC_ADD);
}

std::string ShadowMaps::defines() const {
    std::vector<std::string> entries;
    entries.reserve(layouts_.size());
    for (const Layout& layout : layouts_)
        entries.push_back(fmt::format("ivec3({}, {}, {:d})", static_cast<int>(layout.projection),
                                      layout.cascades.size(), layout.lightSize > 0));
    return fmt::format("#define SHADOWS {}\n#define SHADOW_LAYOUTS {}\n", layouts_.size(),
                       fmt::join(entries, ", "));
}

bool ShadowMaps::areSoft() const {
    return std::ranges::any_of(layouts_, [](const Layout& layout) { return layout.lightSize > 0; });
}

void ShadowMaps::apply(const ShaderProgram& program, const sim::View& view) const {
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
        const Layout& layout = layouts_[i];
        program.set(uniformElement("shadowMap", i).c_str(),
                    unitAfter(TextureUnit::FirstShadowMap, i), maps_[i].texture());
        program.set(uniformElement("eyeToShadow", i).c_str(),
                    glm::mat4(layout.worldToShadow * glm::inverse(view.worldToEye())));
        program.set(uniformElement("lightSize", i).c_str(), layout.lightSize);
        for (std::size_t k = 0; k < layout.cascades.size(); ++k)
            program.set(uniformElement("shadowCascade", i * maxShadowCascades + k).c_str(),
                        layout.cascades[k]);
    }
}

} // namespace ember::render
