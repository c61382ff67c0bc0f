#pragma once

#include "algo/image/color.h"
#include "model/assets.h"
#include "model/property_table.h"

namespace ember::sim {

/// Whether a mesh file's own materials are read.
enum class MeshMaterials { Ignore, Use };

/// The material settings that kinds with surfaces share. `surface_settings.cpp` describes each.
struct MaterialSettings {
    enum class Projection { Auto, Box, Sphere, Cylinder, Top };
    enum class AlphaMode { Auto, Opaque, Mask, Blend };

    std::string texture{};
    double metallic = 0;
    double roughness = 1;
    image::Color emissive{0, 0, 0, 1};
    double emissiveStrength = 1;

    std::string normalMap{};
    double normalStrength = 1;
    std::string metallicMap{};
    std::string roughnessMap{};
    std::string occlusionMap{};
    std::string emissiveMap{};
    Projection projection = Projection::Auto;
    glm::dvec2 tiling{1};
    glm::dvec2 offset{0};
    double rotation = 0;
    AlphaMode alphaMode = AlphaMode::Auto;
    double alphaCutoff = 0.5;
    bool doubleSided = true;
    bool unlit = false;
    double translucency = 0;

    bool operator==(const MaterialSettings&) const = default;
};

/// A front that sweeps over a model and removes its surface.
struct DissolveSettings {
    enum class Shape { Off, Noise, Plane, Sphere };

    Shape shape = Shape::Off;
    double amount = 0;
    glm::dvec3 direction{0, -1, 0};
    glm::dvec3 centre{0};
    double noise = 0.25;
    double noiseSize = 0.2;
    double edgeWidth = 0.04;
    image::Color edgeColor{1, 0.55, 0.15, 1};
    double edgeBrightness = 6;
};

/// Two sections of the inspector.
model::table::PropertyTable<MaterialSettings> materialSettingsTable();

model::table::PropertyTable<DissolveSettings> dissolveTable();

template <class Owner>
model::table::PropertyBuilder<Owner> dissolveProperty(DissolveSettings Owner::*member) {
    return model::table::group("dissolve", member, dissolveTable())
        .section("Dissolve")
        .folded()
        .appearanceOnly()
        .keywords("disintegrate, burn away, erode, materialise")
        .help("Eats the surface away along a front with a glowing edge. An emitter can emit from "
              "that edge.");
}

/// The key that `meshFile` must be given.
constexpr const char* meshMaterialsKey = "mesh_materials";

template <class Owner>
model::table::PropertyBuilder<Owner> meshMaterialsProperty(MeshMaterials Owner::*member) {
    return model::table::choice(meshMaterialsKey, member, {"ignore", "use"})
        .label("File's materials")
        .keywords("textures, vertex colours, import")
        .help("Whether a mesh file is drawn with its own materials, textures and vertex colours. "
              "The colour tints them.");
}

model::AssetKey meshAssetKey(const std::string& mesh, MeshMaterials materials);

} // namespace ember::sim
