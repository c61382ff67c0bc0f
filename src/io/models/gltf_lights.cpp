#include "io/models/gltf_lights.h"

#include "io/models/gltf_units.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace ember::io {
namespace {

sim::Lens lensOfGltf(const tinygltf::Camera& camera) {
    if (camera.type == "orthographic")
        return {.orthographic = true,
                .height = 2 * camera.orthographic.ymag,
                .nearClip = camera.orthographic.znear,
                .farClip = camera.orthographic.zfar};
    return {.fov = glm::degrees(camera.perspective.yfov),
            .nearClip = camera.perspective.znear,
            .farClip = camera.perspective.zfar > 0 ? camera.perspective.zfar : sim::Lens().farClip};
}

/// The intensity that is a light of 1 here. glTF leaves the exposure open: Blender and our export
/// write real lux and candela, at 683 to the watt, and most others write numbers near 1.
double unitIntensityOf(const tinygltf::Model& model) {
    constexpr double brightestUnitless = 200;
    const bool isPhotometric = model.asset.generator == "Emberline" ||
                               std::ranges::any_of(model.lights, [](const tinygltf::Light& light) {
                                   return light.intensity > brightestUnitless;
                               });
    return glm::pi<double>() * (isPhotometric ? lumensPerWatt : 1);
}

} // namespace

void readGltfAttachments(const tinygltf::Model& model, const tinygltf::Node& node,
                         std::size_t joint, ModelFile& file) {
    if (node.camera >= 0)
        file.attachments.push_back(
            {joint, lensOfGltf(gltfEntry(model.cameras, node.camera, "camera"))});
    const tinygltf::Value index = extensionField(node.extensions, "KHR_lights_punctual", "light");
    if (!index.IsNumber())
        return;

    const tinygltf::Light& source = gltfEntry(model.lights, index.GetNumberAsInt(), "light");
    const glm::dvec3 color =
        source.color.size() == 3 ? glm::make_vec3(source.color.data()) : glm::dvec3(1);
    sim::Light light{source.type == "directional",
                     color * source.intensity / unitIntensityOf(model)};
    if (source.type == "spot")
        light.cone = {static_cast<float>(glm::degrees(source.spot.innerConeAngle)),
                      static_cast<float>(glm::degrees(source.spot.outerConeAngle))};
    if (source.range > 0)
        file.omissions.insert("the ranges of its lights are left out");
    file.attachments.push_back({joint, std::nullopt, light});
}

} // namespace ember::io
