#pragma once

#include "algo/geometry/uv_projection.h"
#include "sim/surface.h"
#include "sim/surface_settings.h"

namespace ember::sim {

/// An object's material settings at one time, which it applies to its meshes on top of any
/// materials of their own.
class SurfaceStyle {
public:
    SurfaceStyle() = default;

    /// `projection` is what Auto means for a mesh with no UVs.
    SurfaceStyle(const MaterialSettings& settings, const model::Assets& assets,
                 geometry::UvProjection projection = geometry::UvProjection::Box);

    /// Ignores the materials of meshes, for passes that give every surface a flat colour.
    static SurfaceStyle coverageOnly();

    SurfaceStyle& withGloss(double gloss);
    SurfaceStyle& withPattern(const std::optional<noise::ProceduralTexture>& pattern,
                              const glm::dvec3& scale = glm::dvec3(1));
    SurfaceStyle& withMatte(MatteMode mode);

    /// The front crosses the `rest` meshes, whose units are `scale` metres long.
    SurfaceStyle& withDissolve(const DissolveSettings& settings,
                               std::span<const geometry::MeshPtr> rest,
                               const glm::dvec3& scale = glm::dvec3(1));

    /// Adds a copy of `surface` for each of its mesh's materials.
    void addSurfaces(const Surface& surface, std::vector<Surface>& surfaces) const;

    /// For a mesh with one material, `own`, or with none.
    Surface styled(Surface surface, const materials::PbrMaterial* own = nullptr) const;

    /// How `mesh` must be given UVs, if it must.
    std::optional<geometry::UvProjection> projectionFor(const geometry::Mesh& mesh) const;

    SurfaceMaterial materialFor(const materials::PbrMaterial* own) const;

private:
    /// A setting at its default leaves the model's material as it is.
    materials::PbrParameters withOverrides(materials::PbrParameters own) const;

    SurfaceMaterial material_; ///< For a mesh with no material of its own, before gloss.
    materials::UvTransform uvTransform_;
    float emissiveStrength_ = 1;
    double gloss_ = 0;
    geometry::UvProjection projection_ = geometry::UvProjection::Box;
    bool replacesUvs_ = false;
    bool setsAlphaMode_ = false;
    bool isPlain_ = true;
    bool ignoresMeshMaterials_ = false;
};

} // namespace ember::sim
