#pragma once

#include "algo/geometry/mesh.h"
#include "algo/rigs/rig.h"

#include <fmt/format.h>
#include <tiny_gltf.h>

/// What the readers of glTF share. All of it throws `ReadFailure`.
namespace ember {

[[noreturn]] void refuseGltf(const std::string& cause);

enum class GltfImages { Dropped, Kept };

/// Text or binary. Other files that it needs are found in `folder`, and are listed in
/// `companions` even if it fails.
tinygltf::Model loadGltf(std::string_view bytes, const std::string& folder,
                         GltfImages images = GltfImages::Dropped,
                         std::vector<std::string>* companions = nullptr);

template <class Item>
const Item& gltfEntry(const std::vector<Item>& items, int index, const char* what) {
    if (index < 0 || index >= std::ssize(items))
        refuseGltf(fmt::format("it has no {} {}", what, index));
    return items[index];
}

/// An accessor's elements, of up to four numbers each, or its matrices' columns. Integers are
/// scaled to one if it says so.
std::vector<glm::vec4> numbersIn(const tinygltf::Model& model, int accessor);

/// Empty if it has no such attribute.
std::vector<glm::vec4> attributeOf(const tinygltf::Model& model,
                                   const std::map<std::string, int>& attributes,
                                   const std::string& name);

/// Missing normals are zero.
Mesh meshOf(const tinygltf::Model& model, const tinygltf::Primitive& part);

/// Where each copy of a node's mesh is within the node. There is one, unless it uses GPU
/// instancing.
std::vector<glm::dmat4> instancesOf(const tinygltf::Model& model, const tinygltf::Node& node);

/// A field of an extension's object; a null value if there is no such thing.
tinygltf::Value extensionField(const tinygltf::ExtensionMap& extensions,
                               const std::string& extension, const std::string& field);

/// Every node of the default scene is a joint. Materials and animations are left out.
Rig bareRigOf(const tinygltf::Model& model);

glm::dmat4 placingOf(const tinygltf::Node& node);

} // namespace ember
