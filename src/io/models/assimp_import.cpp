#include "io/models/assimp_import.h"

#include "core/text.h"
#include "io/files/files.h"
#include "io/files/text_lines.h"
#include "io/json/json_node.h"
#include "io/models/assimp_materials.h"
#include "io/models/ply_header.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>

namespace ember::io {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view libraryKeyword = "mtllib";

/// A line names one file whose name has spaces, or else several files.
std::vector<std::string> findMaterialLibraries(std::string_view obj, const std::string& path) {
    std::vector<std::string> found;
    for (const std::string_view line : materialLibraryLinesOf(obj)) {
        const std::string names(trimmed(line.substr(libraryKeyword.size())));
        const std::string whole = findModelTexture(names, path);
        if (fileExists(whole) || lowercase(names).find(".mtl ") == std::string::npos) {
            found.push_back(whole);
            continue;
        }
        for (const std::string& name : split(names, ' '))
            found.push_back(findModelTexture(name, path));
    }
    return found;
}

/// Assimp fails on some statements that are not needed here, such as Blender's `aniso`. It crashes
/// on a texture that comes before any material, and reports a roughness of 0 for a material that
/// has none.
std::string readableMaterialLines(const std::string& library) {
    constexpr std::array needed{"kd", "ke", "ns", "d", "tr", "pr", "pm", "bump", "norm", "disp"};
    std::string kept;
    for (const std::string_view whole : splitLines(library)) {
        const std::string_view line = trimmed(whole);
        const std::string keyword = lowercase(line.substr(0, line.find_first_of(" \t")));
        if (kept.empty() && keyword != "newmtl")
            continue;
        if (keyword == "newmtl")
            kept.append(keyword).append(line.substr(keyword.size())) += '\n';
        else if (keyword == "pr" && parseNumber(trimmed(line.substr(2))) == 0.0)
            kept += "Pr 0.001\n";
        else if (keyword.starts_with("map_") || std::ranges::count(needed, keyword) > 0)
            kept.append(line) += '\n';
    }
    return kept;
}

/// Gives Assimp the same text for any file that it opens, so that it reads nothing from disk. No
/// file is ever missing, or Assimp would read the model itself as the material library.
class MaterialLibraryFiles : public Assimp::IOSystem {
public:
    explicit MaterialLibraryFiles(std::string text)
        : text_(std::move(text) + "# Assimp refuses a very short file.\n") {}

    bool Exists(const char* /*path*/) const override { return true; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*path*/, const char* /*mode*/) override {
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text_.data()),
                                          text_.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    std::string text_;
};

} // namespace

std::vector<std::string_view> materialLibraryLinesOf(std::string_view obj) {
    std::vector<std::string_view> lines;
    for (std::size_t at = obj.find(libraryKeyword); at != std::string_view::npos;
         at = obj.find(libraryKeyword, at + 1)) {
        if (at == 0 || obj[at - 1] == '\n' || obj[at - 1] == '\r' ||
            obj.substr(0, at) == byteOrderMark)
            lines.push_back(obj.substr(at, obj.find_first_of("\r\n", at) - at));
    }
    return lines;
}

AssimpImport::AssimpImport(std::string bytes, const std::string& path, bool readsMaterials) {
    const std::string extension = extensionOf(path);
    if (bytes.starts_with(byteOrderMark))
        bytes.erase(0, byteOrderMark.size());
    if (extension == "ply") {
        normalizePlyHeader(bytes);
        if (const std::optional<std::string> problem = validatePlyHeader(bytes))
            throw ReadException({{}, {}, *problem});
    }

    std::string materials;
    if (extension == "obj" && readsMaterials)
        libraries_ = findMaterialLibraries(bytes, path);
    for (const std::string& library : libraries_) {
        const Result<std::string> text = readFile(library, maxAssetBytes);
        const std::string lines = text ? readableMaterialLines(normalizeText(*text)) : "";
        if (lines.empty() && fileExists(library))
            emptyLibraries_.push_back(library);
        materials += lines;
    }
    hasTextureTransforms_ =
        materials.find(" -s ") != std::string::npos || materials.find(" -o ") != std::string::npos;
    importer_.SetIOHandler(std::make_unique<MaterialLibraryFiles>(std::move(materials)).release());

    // Assimp calls the model in memory "$$$___magic___$$$", which no library may be called.
    if (extension == "obj") {
        for (const std::string_view line : materialLibraryLinesOf(bytes))
            std::ranges::replace(std::span(bytes).subspan(line.data() - bytes.data(), line.size()),
                                 '$', '_');
    }

    // Later versions of Assimp would apply an FBX file's axes as well.
    importer_.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
    const aiScene* read =
        importer_.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension.c_str());

    // Assimp's validation would reject a point cloud, which needs none of these steps.
    const bool isPointCloud = read && read->mNumMeshes == 1 && read->mMeshes[0]->mNumFaces == 0;
    if (read && !isPointCloud)
        read = importer_.ApplyPostProcessing(aiProcess_ValidateDataStructure);
    if (read && !isPointCloud)
        read = importer_.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_GlobalScale);
    if (!read)
        throw ReadException({{}, {}, importer_.GetErrorString()});
}

} // namespace ember::io
