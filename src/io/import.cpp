#include "io/import.h"

#include "io/designer_import.h"
#include "io/files.h"
#include "io/mesh_file.h"

#include <QFileInfo>

namespace ember {
namespace {

bool isDesignerFile(const std::string& path) {
    return extensionOf(path) == "plist" || extensionOf(path) == "pex";
}

Result<Imported> importMesh(const std::string& path, const Registry& kinds) {
    const Result<std::string> bytes = readFile(path, largestAssetBytes);
    const Result<Mesh> mesh = bytes ? decodeMesh(*bytes, path) : bytes.error();
    if (!mesh)
        return mesh.error();

    const QFileInfo file(QString::fromStdString(path));
    auto shape = std::make_shared<Object>("mesh", *kinds.find("shape"));
    shape->identity.name = file.completeBaseName().toStdString();
    shape->setValue(*Slot::find(shape->kind(), "shape"), "mesh");
    shape->setValue(*Slot::find(shape->kind(), "mesh"),
                    absolutePath(file.fileName().toStdString(), folderOf(path)));

    Imported imported{{}, {"only its form is carried over, not any materials, skins or animation"}};
    imported.document.setObjects({shape});
    if (mesh->indices.empty())
        imported.warnings.emplace_back(
            "it has points but no faces: it can emit, but cannot be seen or hit");
    return imported;
}

} // namespace

bool isImportable(const std::string& path) {
    return isDesignerFile(path) || isMeshFile(path);
}

Result<Imported> importFile(const std::string& path, const Registry& kinds,
                            const ImportOptions& options) {
    if (isDesignerFile(path))
        return importDesigner(path, kinds, options);
    if (isMeshFile(path))
        return importMesh(path, kinds);
    return Error{path,
                 {},
                 "cannot be imported: its name must end in .plist or .pex for an emitter, "
                 "or in .obj, .ply, .fbx, .gltf or .glb for a mesh"};
}

} // namespace ember
