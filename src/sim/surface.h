#pragma once

#include "algo/geometry/mesh.h"
#include "algo/materials/dissolve_field.h"
#include "algo/noise/procedural_texture.h"

#include <optional>

namespace ember::sim {

/// How a surface is composited with the footage behind the scene.
enum class MatteMode {
    None,
    Holdout,       ///< It stands for a real object: it is not drawn, but hides what is behind it.
    ShadowCatcher, ///< A holdout that also shows how the scene changes the light on it.
};

/// A surface's shading properties, apart from its base colour.
struct SurfaceMaterial : materials::PbrParameters {
    /// If set, the surface also reflects meshes, as a horizontal mirror at this height would.
    std::optional<double> mirrorHeight{};

    /// The sky that it reflects in a scene with no environment, in linear light.
    std::optional<glm::vec3> reflectionColor{};

    std::optional<noise::ProceduralTexture> pattern{};
    glm::vec3 patternScale{1}; ///< From the mesh's space to metres, for the procedural texture.
    MatteMode matteMode = MatteMode::None;
    std::optional<materials::Dissolve> dissolve{};

    /// Whether some of its pixels are left out, in shadows too.
    bool hasHoles() const {
        return alphaMode != materials::AlphaMode::Opaque || (dissolve && dissolve->amount > 0);
    }

    /// Turns a gloss from 0 to 1 into the strength and the roughness of the reflections.
    void applyGloss(double gloss);

    std::uint64_t hash() const;
};

using SurfaceMaterialPtr = std::shared_ptr<const SurfaceMaterial>;

/// A mesh with its world transform, colour and material.
struct Surface {
    geometry::MeshPtr mesh;
    glm::dmat4 world{1};
    glm::vec4 color{1}; ///< Premultiplied linear light.
    bool lit = true;
    bool castsShadow = true;
    SurfaceMaterialPtr material{}; ///< Null for a plain, matte surface.

    /// The same vertices before they were deformed, if that is known. Textures and dissolves follow
    /// it.
    geometry::MeshPtr restMesh{};

    const geometry::MeshPtr& meshAtRest() const { return restMesh ? restMesh : mesh; }
    bool isTranslucent() const {
        return color.a < 1 || (material && material->alphaMode == materials::AlphaMode::Blend);
    }
};

} // namespace ember::sim
