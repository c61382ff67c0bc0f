#include "tests/support/scenes.h"
#include "tests/support/test_models.h"

#include <QStringEncoder>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/scene.h>

namespace ember::test {
namespace {

using testing::HasSubstr;

/// A 2 × 3 rectangle that faces +Z, as one four-sided face.
const std::string rectangleObj = "v 0 0 1\nv 2 0 1\nv 2 3 1\nv 0 3 1\nf 1 2 3 4\n";
const std::string rectanglePly =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float "
    "z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
    "0 0 1\n2 0 1\n2 3 1\n0 3 1\n4 0 1 2 3\n";

void expectRectangle(const std::string& path, double metresPerUnit = 1) {
    SCOPED_TRACE(path);
    const Result<geometry::Mesh> mesh = decodeTestMesh(contentsOf(path), path);
    ASSERT_TRUE(mesh) << mesh.error().describe();
    ASSERT_EQ(mesh->triangleCount(), 2U);
    const geometry::Bounds bounds =
        geometry::worldBoundsOf(std::make_shared<geometry::Mesh>(*mesh), glm::dmat4(1));
    EXPECT_TRUE(isNear(bounds.min / metresPerUnit, {0, 0, 1}, 1e-5));
    EXPECT_TRUE(isNear(bounds.max / metresPerUnit, {2, 3, 1}, 1e-5));
    for (const geometry::Vertex& vertex : mesh->vertices)
        EXPECT_TRUE(isNear(vertex.normal, {0, 0, 1}, 1e-6));
}

TEST(MeshFiles, TextFormatsTolerateCommonVariations) {
    const ScratchDir scratch;
    for (const auto& [extension, clean] : {std::pair("OBJ", rectangleObj), {"Ply", rectanglePly}}) {
        const std::string name = std::string("maß 形.") + extension;
        const QString text = QString::fromStdString(clean);
        expectRectangle(scratch.write(name, clean));
        expectRectangle(scratch.write(name, "\xEF\xBB\xBF" +
                                                QString(text).replace("\n", "\r\n").toStdString()));
        expectRectangle(scratch.write(name, text.trimmed().replace(" 1\n", "\t1\n").toStdString()));
    }
    const QString pasted = QString::fromStdString(rectanglePly).replace("t face", "t\u00a0face");
    expectRectangle(scratch.write("pasted.ply", pasted.toStdString()));
}

TEST(MeshFiles, OtherFormatsReadAsAssimpWritesThem) {
    const ScratchDir scratch;
    Assimp::Importer importer;
    const aiScene* source = importer.ReadFile(scratch.write("source.obj", rectangleObj), 0);
    for (const auto& [format, name] :
         {std::pair("plyb", "a.ply"), {"gltf2", "b.gltf"}, {"glb2", "c.glb"}, {"fbxa", "d.fbx"}}) {
        ASSERT_EQ(Assimp::Exporter().Export(source, format, scratch.path(name)), aiReturn_SUCCESS);
        expectRectangle(scratch.path(name), format[0] == 'f' ? 0.01 : 1); // FBX is in centimetres.
    }
}

TEST(MeshFiles, TheSampleModelsHaveTheirTriangles) {
    const std::optional<std::string> fox = sharedFile("samples/gltf/Fox/Fox.gltf");
    if (!fox)
        GTEST_SKIP() << "the sample models are not there";
    for (const std::string& path : {*fox, *sharedFile("samples/gltf/BoxAnimated.glb")}) {
        const Result<geometry::Mesh> mesh = decodeTestMesh(contentsOf(path), path);
        ASSERT_TRUE(mesh) << mesh.error().describe();
        Assimp::Importer peer;
        std::size_t faces = 0;
        const aiScene* read = peer.ReadFile(path, 0);
        for (const aiMesh* part : std::span(read->mMeshes, read->mNumMeshes))
            faces += part->mNumFaces;
        EXPECT_EQ(mesh->triangleCount(), faces);
    }
}

TEST(MeshFiles, ABadFileIsReportedWithItsCause) {
    const std::vector<std::array<std::string, 3>> cases{
        {"a.obj", "", "empty"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n", "vertex 3"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "out of range"},
        {"a.ply", rectanglePly.substr(0, rectanglePly.size() - 25), "cut short"},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 2000000000\nproperty float x\nend_header\n1\n",
         "cut short"},
        {"a.gltf", "{", "not a readable mesh"},
        {"a.ply", "ply\nformat ascii 1.0\nend_headers\n1\n", "its header does not end"},
        {"a.ply", "ply\nformat ascii 1.0\n\fend_header\n1\n", "its header does not end"},
        {"a.ply", "ply\nelement face 1\nelement face 2\nend_header\n", "line 3 declares"},
        {"a.ply", "ply\nelement 999999999\nend_header\n", "line 2 should give an element"},
        {"a.ply", "ply\nelement 999999999x 1\nend_header\n", "line 2 should give an element"},
        {"a.ply", "ply\ncomment é\nelement\u2003face 1\nend_header\n", "line 3 has a character"},
        {"a.stl", "solid", ".obj, .ply"}};
    for (const auto& [name, bytes, cause] : cases) {
        const Result<geometry::Mesh> mesh = decodeTestMesh(bytes, name);
        ASSERT_FALSE(mesh) << bytes;
        EXPECT_THAT(mesh.error().describe(), testing::AllOf(HasSubstr(name), HasSubstr(cause)));
    }
}

TEST(MeshFiles, MayBePointClouds) {
    const std::string ply = "ply\rformat ascii 1.0\relement vertex 2\rproperty float x\rproperty "
                            "float y\rproperty float z\rend_header\r0 0 1\r2 3 4\r";
    for (const Result<geometry::Mesh>& cloud :
         {decodeTestMesh("v 0 0 1\nv 2 3 4\n", "cloud.obj"), decodeTestMesh(ply, "cloud.ply")}) {
        ASSERT_TRUE(cloud) << cloud.error().describe();
        ASSERT_EQ(cloud->vertices.size(), 2U);
        EXPECT_EQ(cloud->vertices[1].position, glm::vec3(2, 3, 4));
    }
}

TEST(MeshFiles, APlyCountMustBeAWholeNumberAndCommentsDoNotCount) {
    const auto replaced = [](const char* from, const char* to) {
        return decodeTestMesh(QString::fromStdString(rectanglePly).replace(from, to).toStdString(),
                              "a.ply");
    };
    for (const char* bad : {"vertex 20000000x", "vertex -4"}) {
        const Result<geometry::Mesh> mesh = replaced("vertex 4", bad);
        ASSERT_FALSE(mesh) << bad;
        EXPECT_THAT(mesh.error().message, testing::HasSubstr("count of elements"));
    }
    EXPECT_TRUE(replaced("element vertex", "comment element size 500\nelement vertex"));
}

TEST(MeshFiles, MayBeUtf16) {
    for (const auto& [name, text] : {std::pair("a.obj", rectangleObj), {"a.ply", rectanglePly}}) {
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        const Result<geometry::Mesh> mesh =
            decodeTestMesh(QByteArray(utf16(QString::fromStdString(text))).toStdString(), name);
        ASSERT_TRUE(mesh) << mesh.error().describe();
        const auto position = &geometry::Vertex::position;
        EXPECT_TRUE(std::ranges::equal(mesh->vertices, decodeTestMesh(text, name)->vertices, {},
                                       position, position))
            << name;
    }
}

TEST(MeshFiles, AnUnknownGltfInterpolationIsAnError) {
    QString text =
        QString::fromStdString(contentsOf(sourcePath("tests/fuzz/seeds/gltf/sail.gltf")));
    const Result<model::Asset> rig =
        io::decodeRig(text.replace("STEP", "step").toStdString(), "a.gltf");
    ASSERT_FALSE(rig);
    EXPECT_THAT(rig.error().message, testing::HasSubstr(R"("step", not LINEAR)"));
}

} // namespace
} // namespace ember::test
