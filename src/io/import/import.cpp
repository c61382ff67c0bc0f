#include "io/import/import.h"

#include "io/assets/mesh_file.h"
#include "io/assets/motion_files.h"
#include "io/files/files.h"
#include "io/files/gltf_external_files.h"
#include "io/import/designer_import.h"
#include "io/import/motion_import.h"

#include <QFileInfo>

namespace ember::io {
namespace {

bool isDesignerFile(const std::string& path) {
    return extensionOf(path) == "plist" || extensionOf(path) == "pex";
}

Result<ImportResult> importMesh(const std::string& path, const model::KindRegistry& kinds) {
    const Result<std::string> bytes = readFile(path, maxAssetBytes);
    const Result<geometry::Mesh> mesh = bytes ? decodeMesh(*bytes, path) : bytes.error();
    if (!mesh)
        return mesh.error();

    const QFileInfo file(QString::fromStdString(path));
    auto shape = std::make_shared<model::Object>("mesh", *kinds.find("shape"));
    shape->identity.name = file.completeBaseName().toStdString();
    shape->setValue(*model::PropertyPath::find(shape->kind(), "shape"), "mesh");
    shape->setValue(*model::PropertyPath::find(shape->kind(), "mesh"),
                    absolutePath(file.fileName().toStdString(), folderOf(path)));

    ImportResult imported{
        {},
        {"only its geometry is carried over, not any materials, skins, animation, "
         "cameras or lights"}};
    imported.document.setObjects({shape});
    if (mesh->indices.empty())
        imported.warnings.emplace_back(
            "it has points but no faces: it can emit, but cannot be seen or hit");
    return imported;
}

bool isMotionCaptureFile(const std::string& path) {
    return isMarkerFile(path) || extensionOf(path) == "bvh";
}

/// A glTF file without skins, morph targets or animations is imported as a static mesh.
bool isAnimatedGltfFile(const std::string& path) {
    if (!isGltfFile(path))
        return false;
    const Result<std::string> bytes = readFile(path, maxAssetBytes);
    return bytes && isAnimatedGltf(*bytes, folderOf(path));
}
Result<ImportResult> importMotionFile(const std::string& path, const model::KindRegistry& kinds,
                                      const ImportOptions& options) {
    const Result<std::string> bytes = readFile(path, maxAssetBytes);
    const Result<model::Asset> asset =
        bytes ? decodeMotion(isMarkerFile(path) ? model::MediaType::Markers : model::MediaType::Rig,
                             *bytes, path, {})
              : bytes.error();
    if (!asset)
        return asset.error().withFile(path);
    return importMotion(*asset, path, kinds, options);
}

} // namespace

bool isImportable(const std::string& path) {
    return isDesignerFile(path) || isMeshFile(path) || isMotionCaptureFile(path);
}

Result<ImportResult> importFile(const std::string& path, const model::KindRegistry& kinds,
                                const ImportOptions& options) {
    if (isDesignerFile(path))
        return importDesigner(path, kinds, options);
    if (isMotionCaptureFile(path) || isAnimatedGltfFile(path))
        return importMotionFile(path, kinds, options);
    if (isMeshFile(path))
        return importMesh(path, kinds);
    return Error{path,
                 {},
                 "cannot be imported: its name must end in .plist or .pex for an emitter, "
                 "in .obj, .ply, .fbx, .gltf or .glb for a mesh, or in .bvh, .trc or .c3d for "
                 "motion capture"};
}

} // namespace ember::io
