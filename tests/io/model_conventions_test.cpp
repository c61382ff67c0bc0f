#include "algo/rigs/humanoid_map.h"
#include "io/assets/motion_files.h"
#include "tests/support/images.h"
#include "tests/support/test_models.h"

#include <nlohmann/json.hpp>

namespace ember::test {
namespace {

geometry::Bounds boundsOfVertices(const geometry::Mesh& mesh) {
    geometry::Bounds bounds;
    for (const geometry::Vertex& vertex : mesh.vertices)
        bounds.add(vertex.position);
    return bounds;
}

/// One triangle, 1 along X and 3 along Z, whose normal is −Y. It is in metres.
std::string fbxTriangle(const char* axes, const char* scaling) {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
	FBXHeaderVersion: 1003
	FBXVersion: 7400
}}
GlobalSettings: {{
	Properties70: {{
		{}
		P: "UnitScaleFactor", "double", "Number", "",100
	}}
}}
Objects: {{
	Geometry: 1, "Geometry::g", "Mesh" {{
		Vertices: *9 {{ a: 0,0,0,1,0,0,0,0,3 }}
		PolygonVertexIndex: *3 {{ a: 0,1,-3 }}
	}}
	Model: 2, "Model::m", "Mesh" {{
		Version: 232
		Properties70: {{
			P: "Lcl Scaling", "Lcl Scaling", "", "A",{}
		}}
	}}
}}
Connections: {{
	C: "OO",2,0
	C: "OO",1,2
}}
)",
                       axes, scaling);
}

TEST(FbxFiles, ComeWithYUpWhateverTheirAxes) {
    const Result<geometry::Mesh> mesh =
        decodeTestMesh(fbxTriangle(R"(P: "UpAxis", "int", "Integer", "",2
		P: "FrontAxis", "int", "Integer", "",1
		P: "FrontAxisSign", "int", "Integer", "",-1)",
                                   "1,1,1"),
                       "a.fbx");
    ASSERT_TRUE(mesh) << mesh.error().describe();
    EXPECT_TRUE(isNear(boundsOfVertices(*mesh).max, {1, 3, 0}, 1e-6));
    EXPECT_TRUE(isNear(mesh->vertices[0].normal, {0, 0, 1}, 1e-6));
}

TEST(FbxFiles, AMirroredNodeStillFacesOutwards) {
    const Result<geometry::Mesh> mesh = decodeTestMesh(fbxTriangle("", "-1,1,1"), "a.fbx");
    ASSERT_TRUE(mesh) << mesh.error().describe();
    EXPECT_TRUE(isNear(boundsOfVertices(*mesh).min, {-1, 0, 0}, 1e-6));
    EXPECT_TRUE(isNear(mesh->vertices[0].normal, {0, -1, 0}, 1e-6));
}

/// A unit triangle. Accessor 0 is its corners, 1 is zeros for joints and 2 is weights.
class GltfFiles : public testing::Test {
protected:
    void SetUp() override {
        const std::array<float, 24> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0,
                                            1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
        scratch.write("A+b c.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
    }

    Result<geometry::Mesh> mesh() { return decodeTestMesh(gltf.dump(), scratch.path("a.gltf")); }

    ScratchDir scratch;
    nlohmann::json gltf =
        nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 3, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 96}], "buffers": [{"uri": "a+b%20c.bin", "byteLength": 96}]})");
};

TEST_F(GltfFiles, ASkinUsedAsAShapeIsPlacedByItsJointsAndNotByItsNode) {
    gltf["nodes"] =
        R"([{"mesh": 0, "skin": 0, "scale": [100, 100, 100]}, {"translation": [0, 5, 0]}])"_json;
    gltf["scenes"][0]["nodes"] = {0, 1};
    gltf["skins"] = R"([{"joints": [1]}])"_json;
    ASSERT_TRUE(mesh()) << mesh().error().describe();
    EXPECT_TRUE(isNear(boundsOfVertices(*mesh()).max, {1, 6, 0}, 1e-6));
}

TEST_F(GltfFiles, GpuInstancesAreAllThere) {
    gltf["nodes"][0]["extensions"] =
        R"({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})"_json;
    EXPECT_EQ(mesh()->indices.size(), 9U);
    EXPECT_TRUE(isNear(boundsOfVertices(*mesh()).max, {2, 2, 0}, 1e-6));
}

TEST_F(GltfFiles, ATextureIsTransformedAndMayComeByTheWebpExtension) {
    saveSolidColorImage(scratch, "t.png", {1, 2, 3, 255});
    gltf["images"] = R"([{"uri": "t.png"}])"_json;
    gltf["textures"] = R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])"_json;
    gltf["materials"] = R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions":
        {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 2], "rotation": 1.5707963}}}}}])"_json;
    gltf["meshes"][0]["primitives"][0].update(
        R"({"material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 3}})"_json);
    const Result<model::Asset> asset = io::decodeRig(gltf.dump(), scratch.path("a.gltf"));
    ASSERT_TRUE(baseColorImageOf(asset->rig->parts.at(0)));
    const rigs::SkinnedMesh& part = asset->rig->parts[0];
    const glm::mat3 transform =
        part.material->map(materials::MapSlot::BaseColor).transform.matrix();
    EXPECT_TRUE(isNear(transform * glm::vec3(part.mesh.uvs.at(0), 1), {0.5, -2, 1}, 1e-5));
}

TEST_F(GltfFiles, ARequiredExtensionThatIsUnsupportedIsRejectedByName) {
    gltf["extensionsRequired"] = {"KHR_mesh_quantization", "KHR_texture_basisu"};
    EXPECT_THAT(mesh().error().message,
                testing::HasSubstr(R"(the extension "KHR_texture_basisu",)"));
    EXPECT_THAT(io::decodeRig(gltf.dump(), scratch.path("a.gltf")).error().message,
                testing::HasSubstr("KHR_texture_basisu"));
}

TEST(MeshLimit, CountsVerticesAndNotTheCornersOfFaces) {
    std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (std::size_t corners = 0; corners <= io::maxMeshVertices; corners += 3)
        obj += "f 1 2 3\n";
    const Result<geometry::Mesh> mesh = decodeTestMesh(obj, "a.obj");
    ASSERT_TRUE(mesh) << mesh.error().describe();
    EXPECT_GT(mesh->indices.size(), io::maxMeshVertices);
}

TEST(UprightRigs, AControlThatIsNamedLikeABoneIsNotMistakenForTheBone) {
    rigs::Skeleton skeleton;
    skeleton.add({"rig", std::nullopt, {}});
    skeleton.add({"HEAD", 0, {{0, 1.6, 2}}});
    skeleton.add({"HIPS", 0, {{0, 0, -4}}});
    skeleton.add({"hips", 0, {{0, 1, 0}}});
    skeleton.add({"head", 3, {{0, 0.6, 0}}});
    skeleton.add({"thigh.L", 3, {{-0.1, 0, 0}}});
    skeleton.add({"thigh.R", 3, {{0.1, 0, 0}}});
    EXPECT_EQ(rigs::uprightTransformOf(skeleton).eulerDegrees, glm::dvec3(0));
}

/// One marker, in frames of eight bytes, padded to a whole block.
TEST(LongC3d, HasNoFramesFromItsPadding) {
    constexpr std::size_t frames = 70'001;
    std::string header(512, '\0');
    const auto put = [&](std::size_t at, auto number) {
        std::memcpy(&header[at], &number, sizeof number);
    };
    put(0, std::array<std::uint16_t, 5>{0x5002, 1, 0, 1, 65'535});
    put(12, 1.0F);
    put(16, std::uint16_t{3});
    put(20, 100.0F);
    std::string parameters("\x01\x50\x01\x54", 4);
    parameters.resize(512);
    std::string data(8 * frames, '\x01');
    data.resize((data.size() + 511) / 512 * 512);
    EXPECT_EQ(io::decodeC3d(header + parameters + data)->markers->points.size(), frames);
}

} // namespace
} // namespace ember::test
