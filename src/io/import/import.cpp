#include "io/import/import.h"

#include "io/assets/motion_files.h"
#include "io/files/files.h"
#include "io/import/designer_import.h"
#include "io/import/model_import.h"
#include "io/import/motion_import.h"
#include "io/import/svg_import.h"
#include "io/models/model_file.h"

namespace ember::io {
namespace {

bool isDesignerFile(const std::string& path) {
    return extensionOf(path) == "plist" || extensionOf(path) == "pex";
}

bool isMotionCaptureFile(const std::string& path) {
    return isMarkerFile(path) || extensionOf(path) == "bvh";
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
    return isDesignerFile(path) || isMeshFile(path) || isMotionCaptureFile(path) ||
           extensionOf(path) == "svg";
}

Result<ImportResult> importFile(const std::string& path, const model::KindRegistry& kinds,
                                const ImportOptions& options) {
    if (isDesignerFile(path))
        return importDesigner(path, kinds, options);
    if (isMotionCaptureFile(path))
        return importMotionFile(path, kinds, options);
    if (extensionOf(path) == "svg")
        return importSvg(path, kinds, options);
    if (isMeshFile(path))
        return importModel(path, kinds, options);
    return Error{path,
                 {},
                 "cannot be imported: its name must end in .plist or .pex for an emitter, "
                 "in .obj, .ply, .fbx, .gltf or .glb for a mesh, in .svg for a drawing, or in "
                 ".bvh, .trc or .c3d for "
                 "motion capture"};
}

} // namespace ember::io
