#pragma once

#include "algo/geometry/mesh.h"
#include "model/property.h"

#include <bit>

/// The names that a pack's reader and writer share.
namespace ember::io {

static_assert(std::endian::native == std::endian::little,
              "A pack's arrays are copied as they are.");

constexpr const char* packFormatName = "emberline-effect";

/// The media that a pack can hold, with their names.
constexpr std::array packedMedia{model::MediaType::Image, model::MediaType::Font,
                                 model::MediaType::Mesh, model::MediaType::Scene};
inline const std::vector<std::string> packedMediaNames{"image", "text", "mesh", "scene"};

/// In the orders of `Mesh::forEachAttribute`, `MapSlot`, `AlphaMode` and `TextureWrap`.
inline const std::vector<std::string> packedAttributeNames{"uvs", "colors", "second_uvs",
                                                           "tangents"};
inline const std::vector<std::string> packedMapNames{"base_color_map", "normal_map",
                                                     "metallic_map",   "roughness_map",
                                                     "occlusion_map",  "emissive_map"};
inline const std::vector<std::string> packedAlphaModeNames{"opaque", "mask", "blend"};
inline const std::vector<std::string> packedWrapNames{"repeat", "clamp", "mirror"};

/// Calls `visit` with the name of each number, vector and flag of a `PbrMaterial`, and with that
/// member.
template <class Material, class Visit>
void forEachMaterialField(Material& material, Visit visit) {
    visit("base_color", material.baseColor);
    visit("metallic", material.metallic);
    visit("roughness", material.roughness);
    visit("specular", material.specular);
    visit("emissive", material.emissive);
    visit("normal_strength", material.normalStrength);
    visit("occlusion_strength", material.occlusionStrength);
    visit("translucency", material.translucency);
    visit("alpha_cutoff", material.alphaCutoff);
    visit("double_sided", material.isDoubleSided);
    visit("unlit", material.isUnlit);
    visit("vertex_colors", material.usesVertexColors);
}

/// The same for a `TextureMap`.
template <class Map, class Visit>
void forEachMapField(Map& map, Visit visit) {
    visit("offset", map.transform.offset);
    visit("rotation", map.transform.rotation);
    visit("scale", map.transform.scale);
    visit("smooth", map.isSmooth);
}

} // namespace ember::io
