#pragma once

#include <assimp/Importer.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace ember::io {

/// Parses an OBJ, PLY or FBX file, and owns the scene. The constructor throws `ReadException`.
class AssimpImport {
public:
    /// Without `readsMaterials`, no other file is opened.
    AssimpImport(std::string bytes, const std::string& path, bool readsMaterials);

    const aiScene& scene() const { return *importer_.GetScene(); }

    /// The MTL files that an OBJ names, whether or not they exist.
    const std::vector<std::string>& materialLibraries() const { return libraries_; }

    /// Those that exist, but in which no material can be read.
    const std::vector<std::string>& emptyLibraries() const { return emptyLibraries_; }

    /// Whether the materials scale or offset a texture, which Assimp does not report.
    bool hasTextureTransforms() const { return hasTextureTransforms_; }

private:
    Assimp::Importer importer_;
    std::vector<std::string> libraries_;
    std::vector<std::string> emptyLibraries_;
    bool hasTextureTransforms_ = false;
};

/// The lines of an OBJ file that name its material libraries.
std::vector<std::string_view> materialLibraryLinesOf(std::string_view obj);

} // namespace ember::io
