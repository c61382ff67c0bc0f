#include "io/assets/asset_loader.h"
#include "io/import/import.h"
#include "kinds/all_kinds.h"
#include "tests/support/exports.h"
#include "tests/support/images.h"
#include "tests/support/test_models.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <meshoptimizer.h>
#include <numbers>

namespace ember::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using enum materials::MapSlot;

/// A glTF triangle with UVs and a material, which each test changes.
class ModelImport : public testing::Test {
protected:
    void SetUp() override {
        saveSolidColorImage(scratch, "t.png", {10, 128, 200, 255}, {2, 2});
        gltf["meshes"][0]["primitives"][0]["attributes"] = {
            {"POSITION", addFloats(corners, "VEC3", 3)},
            {"TEXCOORD_0", addFloats({0, 0, 1, 0, 0, 1}, "VEC2", 3)}};
    }

    int addView(const std::string& bytes) {
        const std::string name = fmt::format("{}.bin", gltf["buffers"].size());
        scratch.write(name, bytes);
        gltf["bufferViews"].push_back(
            {{"buffer", gltf["buffers"].size()}, {"byteLength", bytes.size()}});
        gltf["buffers"].push_back({{"uri", name}, {"byteLength", bytes.size()}});
        return static_cast<int>(gltf["bufferViews"].size()) - 1;
    }
    int addFloats(const std::vector<float>& numbers, const char* type, int count) {
        const int view = addView(
            {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
        gltf["accessors"].push_back(
            {{"bufferView", view}, {"componentType", 5126}, {"count", count}, {"type", type}});
        return static_cast<int>(gltf["accessors"].size()) - 1;
    }

    json& primitive() { return gltf["meshes"][0]["primitives"][0]; }
    std::string path() { return scratch.write("a.gltf", gltf.dump()); }
    Result<model::Asset> asset() {
        return io::decodeMesh(gltf.dump(), scratch.path("a.gltf"), true);
    }
    materials::PbrMaterial material() { return *asset()->mesh->submeshes.at(0).material; }

    /// The imported scene with its assets. The import's warnings are kept.
    model::DocumentPtr imported(const std::string& file, bool asHierarchy = false) {
        const Result<io::ImportResult> result = io::importFile(
            file, kinds::allKinds(), {.textureStem = {}, .keepsHierarchy = asHierarchy});
        if (!result)
            throw std::runtime_error(result.error().describe());
        warnings = fmt::format("{}", fmt::join(result->warnings, "\n"));
        return io::AssetLoader(kinds::allKinds()).resolveAssets(model::publish(result->document));
    }

    const std::vector<float> corners{0, 0, 0, 1, 0, 0, 0, 2, 0};
    ScratchDir scratch;
    std::string warnings;
    json gltf =
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"material": 0}]}],
    "materials": [{}], "images": [{"uri": "t.png"}], "textures": [{"source": 0}]})"_json;
};

const json everyMaterialField =
    R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
    "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 1], "metallicFactor": 0.75, "roughnessFactor": 0.5, "metallicRoughnessTexture": {"index": 0},
        "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3], "rotation": 1}}}},
    "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5}, "emissiveTexture": {"index": 0},
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})"_json;

TEST_F(ModelImport, AGltfMaterialIsReadWholeAndExportedAgain) {
    gltf["materials"][0] = everyMaterialField;
    gltf["textures"][0]["sampler"] = 0;
    gltf["samplers"] = R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])"_json;
    const materials::PbrMaterial read = material();
    EXPECT_EQ(read.baseColor, glm::vec4(0.5, 0.25, 1, 1));
    EXPECT_EQ(glm::vec4(read.metallic, read.roughness, read.normalStrength, read.occlusionStrength),
              glm::vec4(0.75, 0.5, 2, 0.5));
    EXPECT_EQ(read.emissive, glm::vec3(4, 2, 0));
    EXPECT_EQ(read.alphaMode, materials::AlphaMode::Mask);
    EXPECT_EQ(read.map(Metallic).channel, 2);
    EXPECT_EQ(read.map(Normal).wrap,
              (std::array{materials::TextureWrap::Clamp, materials::TextureWrap::Mirror}));

    runEmberlineOrThrow({"import", path(), "-o", scratch.path("a.ember.json")});
    runEmberlineOrThrow(
        {"export", scratch.path("a.ember.json"), "-o", scratch.path("out.glb"), "--frames", "0"});
    const Result<geometry::Mesh> again =
        decodeTestMesh(contentsOf(scratch.path("out.glb")), scratch.path("out.glb"), true);
    EXPECT_EQ(again->submeshes.at(0).material->hash(), read.hash());
    EXPECT_EQ(again->submeshes.at(0).material->baseColor, read.baseColor);
    EXPECT_EQ(again->uvs, asset()->mesh->uvs);
}

TEST_F(ModelImport, AShapesSettingsActOnTheFilesMaterialOnlyIfThatIsUsed) {
    gltf["materials"][0] = everyMaterialField;
    const model::DocumentPtr document =
        withAll(imported(path()),
                {"mesh.roughness=0.5", "mesh.emissive_strength=2", "mesh.uv_tiling=[2, 2]"});
    const sim::SurfaceMaterial shown = *frameAt(document, 0).objects[0].surfaces.at(0).material;
    EXPECT_EQ(shown.roughness, 0.25);
    EXPECT_EQ(shown.emissive, glm::vec3(8, 4, 0));
    EXPECT_EQ(shown.map(BaseColor).transform, (materials::UvTransform{{1, 0}, 1, {4, 6}}));

    // A scene from release 0.1 keeps its colour, and does not need the textures.
    gltf["images"][0]["uri"] = "gone.png";
    const model::DocumentPtr old = scene(fmt::format(
        R"({{"id": "m", "kind": "shape", "shape": "mesh", "mesh": "{}", "color": [1, 0, 0, 1]}})",
        path()));
    EXPECT_EQ(frameAt(old, 0).objects[0].surfaces.at(0).color, glm::vec4(1, 0, 0, 1));
    EXPECT_TRUE(io::findPlaybackErrors(old).empty());
}

TEST_F(ModelImport, SpecularGlossinessBecomesTheMetallicRoughnessThatItStandsFor) {
    json& source = gltf["materials"][0]["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    for (const float metallic : {0.0F, 0.4F, 1.0F}) {
        const float specular = glm::mix(0.04F, 0.6F, metallic);
        const float diffuse = 0.6F * 0.96F * (1 - metallic) / (1 - specular);
        source = {{"diffuseFactor", {diffuse, diffuse, diffuse, 1}},
                  {"specularFactor", {specular, specular, specular}},
                  {"glossinessFactor", 0.75}};
        EXPECT_NEAR(material().metallic, metallic, 1e-3);
        EXPECT_NEAR(material().baseColor.g, 0.6, 1e-3);
        EXPECT_EQ(material().roughness, 0.25);
    }
    source =
        R"({"diffuseFactor": [0, 0, 0, 1], "glossinessFactor": 0.6, "specularGlossinessTexture": {"index": 0}})"_json;
    EXPECT_TRUE(
        isNear(glm::vec4(material().map(BaseColor).image->at(0, 0)), {10, 128, 200, 255}, 1.5));
    EXPECT_EQ(glm::ivec4(material().map(Roughness).image->at(0, 0)),
              glm::ivec4(255, 102, 255, 255));
}

TEST_F(ModelImport, MeshoptDataIsDecodedAndDamageIsNamed) {
    std::string packed(meshopt_encodeVertexBufferBound(3, 12), '\0');
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()),
                                             packed.size(), corners.data(), 3, 12));
    const int view = addView(packed);
    gltf["buffers"][0] =
        R"({"byteLength": 36, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})"_json;
    json& extension = gltf["bufferViews"][0]["extensions"]["EXT_meshopt_compression"];
    extension = {{"buffer", view},
                 {"byteLength", packed.size()},
                 {"byteStride", 12},
                 {"count", 3},
                 {"mode", "ATTRIBUTES"}};
    EXPECT_EQ(asset()->mesh->vertices.at(2).position, glm::vec3(0, 2, 0));
    extension["byteLength"] = packed.size() - 1;
    EXPECT_THAT(asset().error().message, HasSubstr("the meshopt data of buffer view 0 is damaged"));
}

TEST_F(ModelImport, DracoDataIsDecodedAndDamageIsNamed) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), corners.data(), &corners[3],
                                      &corners[6]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    const int view = addView({packed.data(), packed.size()});
    gltf["accessors"] =
        R"([{"componentType": 5126, "count": 3, "type": "VEC3"}, {"componentType": 5123, "count": 3, "type": "SCALAR"}])"_json;
    primitive() = {{"attributes", {{"POSITION", 0}}},
                   {"indices", 1},
                   {"extensions",
                    {{"KHR_draco_mesh_compression",
                      {{"bufferView", view}, {"attributes", {{"POSITION", id}}}}}}}};
    EXPECT_TRUE(isNear(geometry::areaVectorOf(asset()->mesh->triangle(0)),
                       geometry::areaVectorOf({{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}}), 1e-6));
    gltf["bufferViews"][view]["byteLength"] = packed.size() / 2;
    EXPECT_THAT(asset().error().message, HasSubstr("the Draco data of buffer view 2 is damaged"));
}

TEST_F(ModelImport, AHierarchyKeepsItsNodesKeysCamerasAndLights) {
    gltf["nodes"] =
        R"([{"name": "Arm 1", "children": [1, 2, 3]}, {"name": "Arm 1", "mesh": 0, "translation": [2, 0, 0]}, {"name": "Eye", "camera": 0},
    {"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}])"_json;
    gltf["cameras"] =
        R"([{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}])"_json;
    gltf["extensions"] =
        R"({"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 6830, "spot": {"outerConeAngle": 0.25}}]}})"_json;
    const int times = addFloats({0, 2}, "SCALAR", 2);
    const int turns = addFloats({0, 0, 0, 1, 0, 0, std::sqrt(0.5F), std::sqrt(0.5F)}, "VEC4", 2);
    gltf["animations"] =
        R"([{"channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}])"_json;
    gltf["animations"][0]["samplers"][0] = {{"input", times}, {"output", turns}};

    const model::DocumentPtr document = imported(path(), true);
    const sim::Frame frame = frameAt(document, 1);
    EXPECT_EQ(warnings, "");
    EXPECT_EQ(document->settings().camera, "eye");
    EXPECT_TRUE(
        isNear(frame.find("arm-1-1")->pose.position(), {std::sqrt(2), std::sqrt(2), 0}, 1e-5));
    EXPECT_EQ(frame.find("arm-1-1")->surfaces.at(0).mesh->vertices.at(1).position,
              glm::vec3(1, 0, 0));
    EXPECT_NEAR(frame.find("eye")->lens.value().fov, glm::degrees(0.5), 1e-4);
    EXPECT_NEAR(frame.find("lamp")->light.value().color.r, 10 / std::numbers::pi, 1e-4);
    EXPECT_NEAR(frame.find("lamp")->light.value().cone.value().outer, glm::degrees(0.25), 1e-4);

    gltf.erase("animations");
    const sim::Frame merged = frameAt(imported(path()), 0);
    EXPECT_EQ(merged.find("mesh")->surfaces.at(0).mesh->vertices.at(1).position,
              glm::vec3(3, 0, 0));
    EXPECT_TRUE(merged.find("eye")->lens && merged.find("lamp")->light);
}

TEST_F(ModelImport, WhatIsLeftOutOrFaultyIsNamed) {
    gltf["materials"][0] = everyMaterialField;
    primitive()["attributes"]["NORMAL"] = addFloats({0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3", 3);
    saveSolidColorImage(scratch, "huge.png", glm::ivec4(255), {8192, 2});
    const int flat = addFloats(std::vector<float>(12), "VEC4", 3);
    const int broken = addFloats(std::vector<float>(12, NAN), "VEC4", 3);
    const json whole = gltf;
    for (const auto& [pointer, value, expected] :
         std::vector<std::tuple<std::string, json, std::string>>{
             {"/extensionsUsed/0", "KHR_materials_sheen", "KHR_materials_sheen is left out"},
             {"/images/0/uri", "gone.png", R"("gone.png", that is missing)"},
             {"/images/0/uri", "huge.png", "is 8192×2, and is reduced"},
             {"/materials/0/normalTexture/index", 7, "texture 7 names no image"},
             {"/materials/0/normalTexture/texCoord", 1, "no TEXCOORD_1"},
             {"/meshes/0/primitives/0/attributes/TANGENT", flat, "a degenerate tangent in mesh 0"},
             {"/meshes/0/primitives/0/attributes/TANGENT", broken, "not finite"}}) {
        gltf = whole;
        gltf[json::json_pointer(pointer)] = value;
        imported(path());
        EXPECT_THAT(warnings, HasSubstr(expected));
    }
    primitive()["material"] = 3;
    EXPECT_THAT(asset().error().message, HasSubstr("it has no material 3"));
}

TEST_F(ModelImport, ATransformThatIsNotNumbersIsRefused) {
    for (const json& translation : {json{1, "n/a", 3}, json{1, nullptr, 3}, json{1, 2}}) {
        gltf["nodes"][0]["translation"] = translation;
        ASSERT_FALSE(asset());
        EXPECT_THAT(asset().error().describe(), HasSubstr("/nodes/0/translation"));
    }
}

TEST_F(ModelImport, AnObjKeepsItsMaterialsAndItsFilesAreCollectedAndProtected) {
    const std::string texture = saveSolidColorImage(scratch, "maps/Wood grain.png", {9, 9, 9, 255});
    scratch.write("Set.MTL", "\xEF\xBB\xBFnewmtl paint\r\nKd 1 0.5 0\r\nNs 250\r\nd 0.5\r\naniso "
                             "0.0\r\nnewmtl wood\r\nmap_Kd C:\\art\\maps\\wood grain.png\r\n");
    const std::string obj =
        scratch.write("set.obj", "mtllib set.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl "
                                 "paint\nf 1/1 2/1 3/1\nusemtl wood\nf 3/1 2/1 1/1\n");
    const std::vector<sim::Surface> surfaces = frameAt(imported(obj), 0).objects[0].surfaces;
    EXPECT_EQ(warnings, "");
    ASSERT_EQ(surfaces.size(), 2U);
    EXPECT_EQ(surfaces[0].color, glm::vec4(0.5, 0.25, 0, 0.5));
    EXPECT_NEAR(surfaces[0].material->roughness, 1 - std::sqrt(0.25), 1e-6);
    EXPECT_EQ(surfaces[1].material->map(BaseColor).image->at(0, 0).r, 9);

    const std::string file = scratch.path("set.ember.json");
    runEmberlineOrThrow({"import", obj, "-o", file});
    runEmberlineOrThrow({"collect", file, "-o", scratch.path("collected")});
    EXPECT_EQ(filesUnder(scratch.path("collected")).size(), 4U);
    backdate(texture);
    EXPECT_NE(runEmberline({"render", file, "-o", texture}).status, 0);
    EXPECT_FALSE(wasRewritten(texture));
}

TEST_F(ModelImport, AnObjIgnoresWhatComesBeforeItsFirstMaterial) {
    scratch.write("a.mtl", "map_Kd -s 2 2 1 wood.png\nKd 0 0 1\nNEWMTL paint\nKd 1 0 0\n");
    const std::string obj =
        scratch.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n");
    EXPECT_EQ(frameAt(imported(obj), 0).objects[0].surfaces.at(0).color, glm::vec4(1, 0, 0, 1));
}

TEST_F(ModelImport, AMaterialLibraryWithNoMaterialGivesAWarning) {
    const std::string obj =
        scratch.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n");
    for (const char* library : {"", "# Kd 1 0 0\n"}) {
        scratch.write("a.mtl", library);
        imported(obj);
        EXPECT_THAT(warnings, HasSubstr(R"("a.mtl", with no material that can be read)"));
    }
    scratch.write("a.mtl", "newmtl paint\n");
    imported(obj);
    EXPECT_EQ(warnings, "");
}

TEST_F(ModelImport, AnObjIsNeverReadAsItsOwnMaterialLibrary) {
    for (const std::string library : {"missing.mtl", "$$$___magic___$$$.obj"}) {
        const std::string obj =
            "mtllib " + library + "\nmap_Kd -s 2 2 1 a.png\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        EXPECT_TRUE(io::decodeMesh(obj, scratch.path("a.obj"), true)) << library;
    }
}

TEST_F(ModelImport, ARiggedFbxBecomesACharacterWithBlendersJoints) {
    const std::optional<std::string> file =
        sharedFile("samples/models/maya_kenney_character_7700_binary.fbx");
    if (!file)
        GTEST_SKIP() << "the samples are not there";

    // From Blender 3.4.1, at frame 9 of 24 a second. The figure is over 3 m high.
    const sim::SkeletonInstance skeleton =
        frameAt(imported(*file), 9.0 / 24).objects[0].skeletons.at(0);
    for (const auto& [joint, expected] :
         std::map<std::string, glm::dvec3>{{"Head", {0.02104, 2.53954, 0.35573}},
                                           {"LeftHand", {0.61429, 1.4562, -0.29215}},
                                           {"RightFoot", {-0.15804, 0.6847, -0.48012}}})
        EXPECT_TRUE(isNear(
            glm::dvec3(skeleton.jointMatrices().at(skeleton.rig->skeleton.find(joint).value())[3]),
            expected, 1e-3))
            << joint;
}

} // namespace
} // namespace ember::test
