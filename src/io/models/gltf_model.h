#pragma once

#include "algo/geometry/mesh.h"

#include <fmt/format.h>
#include <tiny_gltf.h>

/// Helpers shared by the glTF readers. They all throw `ReadException` on invalid data.
namespace ember::io {

[[noreturn]] void failGltf(const std::string& cause);

/// Whether `loadGltf` keeps the encoded bytes of images.
enum class GltfImageMode { Discard, Keep };

/// Text or binary. Compressed geometry is decoded. Other files that it needs are found in `folder`,
/// and are listed in `externalFiles` even if it fails.
tinygltf::Model loadGltf(std::string_view bytes, const std::string& folder,
                         GltfImageMode images = GltfImageMode::Discard,
                         std::vector<std::string>* externalFiles = nullptr);

template <class Item>
const Item& gltfEntry(const std::vector<Item>& items, int index, const char* what) {
    if (index < 0 || index >= std::ssize(items))
        failGltf(fmt::format("it has no {} {}", what, index));
    return items[index];
}

/// Reads an accessor's elements, of up to four components each, or its matrices' columns. Integers
/// are normalised if the accessor asks for that.
std::vector<glm::vec4> readAccessor(const tinygltf::Model& model, int accessor);

/// Reads a vertex attribute. The result is empty if `attributes` has no such name.
std::vector<glm::vec4> readAttribute(const tinygltf::Model& model,
                                     const std::map<std::string, int>& attributes,
                                     const std::string& name);

/// Reads a primitive's vertices and triangles. Missing normals are zero.
geometry::Mesh readPrimitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

/// The transform of each instance of a node's mesh, in the node's space. There is one instance
/// unless the node uses `EXT_mesh_gpu_instancing`.
std::vector<glm::dmat4> readInstanceTransforms(const tinygltf::Model& model,
                                               const tinygltf::Node& node);

/// A field of an extension object, or a null value if the extension or the field is absent.
tinygltf::Value extensionField(const tinygltf::ExtensionMap& extensions,
                               const std::string& extension, const std::string& field);

/// Whether an extension is read.
bool isSupportedGltfExtension(const std::string& name);

glm::dmat4 localTransformOf(const tinygltf::Node& node);

} // namespace ember::io
