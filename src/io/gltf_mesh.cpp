#include "io/gltf_mesh.h"

#include "algo/rotation.h"
#include "core/text.h"
#include "io/json_node.h"
#include "io/mesh_file.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <tiny_gltf.h>

#include <cstring>
#include <numeric>

namespace ember {
namespace {

[[noreturn]] void refuseGltf(const std::string& cause) {
    throw ReadFailure({{}, {}, cause});
}

template <class Item>
const Item& gltfEntry(const std::vector<Item>& items, int index, const char* what) {
    if (index < 0 || index >= std::ssize(items))
        refuseGltf(fmt::format("it has no {} {}", what, index));
    return items[index];
}

/// An accessor's elements, each of which must be the size of an `Element`.
template <class Element>
std::vector<Element> elementsOf(const tinygltf::Model& model, const tinygltf::Accessor& accessor) {
    if (accessor.sparse.isSparse || accessor.bufferView < 0)
        refuseGltf("its vertices are sparse or compressed; export it without compression");
    const tinygltf::BufferView& view =
        gltfEntry(model.bufferViews, accessor.bufferView, "buffer view");
    const std::vector<unsigned char>& data = gltfEntry(model.buffers, view.buffer, "buffer").data;
    const std::size_t stride = view.byteStride > 0 ? view.byteStride : sizeof(Element);
    if (accessor.count == 0)
        return {};
    if (std::max({view.byteOffset, accessor.byteOffset, accessor.count}) > data.size() ||
        view.byteOffset + accessor.byteOffset + (accessor.count - 1) * stride + sizeof(Element) >
            data.size())
        refuseGltf("an accessor reaches past the end of its buffer");

    std::vector<Element> elements(accessor.count);
    for (std::size_t i = 0; i < elements.size(); ++i)
        std::memcpy(static_cast<void*>(&elements[i]),
                    &data[view.byteOffset + accessor.byteOffset + i * stride], sizeof(Element));
    return elements;
}

std::vector<glm::vec3> vectorsOf(const tinygltf::Model& model, const tinygltf::Primitive& part,
                                 const char* attribute) {
    const auto found = part.attributes.find(attribute);
    if (found == part.attributes.end())
        return {};
    const tinygltf::Accessor& accessor = gltfEntry(model.accessors, found->second, "accessor");
    if (accessor.type != TINYGLTF_TYPE_VEC3 ||
        accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT)
        refuseGltf(
            fmt::format("its {} is not three floats; export it without quantisation", attribute));
    return elementsOf<glm::vec3>(model, accessor);
}

std::vector<std::uint32_t> cornersOf(const tinygltf::Model& model, const tinygltf::Primitive& part,
                                     std::size_t vertices) {
    if (part.indices < 0) {
        std::vector<std::uint32_t> all(vertices);
        std::iota(all.begin(), all.end(), 0U);
        return all;
    }
    const auto widened = [](const auto& narrow) {
        return std::vector<std::uint32_t>(narrow.begin(), narrow.end());
    };
    const tinygltf::Accessor& accessor = gltfEntry(model.accessors, part.indices, "accessor");
    if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE)
        return widened(elementsOf<std::uint8_t>(model, accessor));
    if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
        return widened(elementsOf<std::uint16_t>(model, accessor));
    return elementsOf<std::uint32_t>(model, accessor);
}

void addPart(const tinygltf::Model& model, const tinygltf::Primitive& part,
             const glm::dmat4& placing, Mesh& mesh) {
    const std::vector<glm::vec3> positions = vectorsOf(model, part, "POSITION");
    const std::vector<glm::vec3> normals = vectorsOf(model, part, "NORMAL");
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    if (first + positions.size() > mostMeshVertices || mesh.indices.size() > 12 * mostMeshVertices)
        refuseGltf(fmt::format("it has more than {} vertices", mostMeshVertices));

    const bool mirrored = glm::determinant(placing) < 0;
    const glm::dmat3 turn = normalMatrix(placing) * (mirrored ? -1.0 : 1.0);
    for (std::size_t i = 0; i < positions.size(); ++i)
        mesh.vertices.push_back(
            {transformPoint(placing, positions[i]),
             i < normals.size() ? turn * glm::dvec3(normals[i]) : glm::dvec3(0)});
    if (part.mode < TINYGLTF_MODE_TRIANGLES)
        return;

    const std::vector<std::uint32_t> corners = cornersOf(model, part, positions.size());
    for (std::size_t i = 0; i + 2 < corners.size();
         i += part.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        const bool reversed = mirrored != (part.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1);
        mesh.indices.insert(mesh.indices.end(),
                            {first + corners[part.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i],
                             first + corners[reversed ? i + 2 : i + 1],
                             first + corners[reversed ? i + 1 : i + 2]});
    }
}

glm::dmat4 placingOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16)
        return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1);
    if (node.translation.size() == 3)
        matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    if (node.rotation.size() == 4)
        matrix *= glm::mat4_cast(fromComponents(glm::make_vec4(node.rotation.data())));
    return node.scale.size() == 3 ? glm::scale(matrix, glm::make_vec3(node.scale.data())) : matrix;
}

Mesh meshOfScene(const tinygltf::Model& model) {
    std::vector<std::pair<int, glm::dmat4>> waiting;
    for (const int root : gltfEntry(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
        waiting.emplace_back(root, 1);

    Mesh mesh;
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        if (waiting.size() > model.nodes.size())
            refuseGltf("its nodes do not form a tree");
        const tinygltf::Node& node = gltfEntry(model.nodes, waiting[i].first, "node");
        const glm::dmat4 placing = waiting[i].second * placingOf(node);
        for (const int child : node.children)
            waiting.emplace_back(child, placing);
        if (node.mesh < 0)
            continue;
        for (const tinygltf::Primitive& part :
             gltfEntry(model.meshes, node.mesh, "mesh").primitives)
            addPart(model, part, placing, mesh);
    }
    return mesh;
}

} // namespace

Result<Mesh> decodeGltfMesh(std::string_view bytes, const std::string& folder) {
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int,
                             const unsigned char*, int, void*) { return true; },
                          nullptr);
    tinygltf::Model model;
    std::string error;
    std::string ignored;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool loaded =
        bytes.starts_with("glTF")
            ? loader.LoadBinaryFromMemory(&model, &error, &ignored,
                                          reinterpret_cast<const unsigned char*>(bytes.data()),
                                          size, folder)
            : loader.LoadASCIIFromString(&model, &error, &ignored, bytes.data(), size, folder);
    if (!loaded)
        return Error{{}, {}, split(error, '\n').front()};
    return attempt([&] { return meshOfScene(model); });
}

} // namespace ember
