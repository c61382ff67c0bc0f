#include "io/import/model_import.h"

#include "core/text.h"
#include "io/files/files.h"
#include "io/files/gltf_external_files.h"
#include "io/import/imported_values.h"
#include "io/import/motion_import.h"
#include "io/import/node_import.h"
#include "io/models/model_assets.h"
#include "io/scene/paths.h"

#include <QFileInfo>
#include <fmt/format.h>

namespace ember::io {
namespace {

/// An FBX with neither meshes nor cameras or lights is a motion.
bool becomesCharacter(const ModelFile& file, const std::string& path,
                      const ImportOptions& options) {
    if (file.isDeformable())
        return true;
    if (file.parts.empty())
        return file.attachments.empty() && !file.clips.empty();
    return isGltfFile(path) && !file.clips.empty() && !options.keepsHierarchy;
}

void warnOfUnusedClips(const ModelFile& file, bool hasKeys, std::vector<std::string>& warnings) {
    if (!hasKeys && !file.clips.empty())
        warnings.emplace_back(
            "the animation of its meshes is left out; import it as a hierarchy to keep that");
    const std::vector<const rigs::Clip*> used = compatibleClips(file.clips);
    for (const rigs::Clip& clip : file.clips) {
        if (hasKeys && std::ranges::count(used, &clip) == 0)
            warnings.push_back(fmt::format(
                "its animation {} is left out, since an earlier one moves the same nodes",
                inQuotes(clip.name)));
    }
}

} // namespace

Result<ImportResult> importModel(const std::string& path, const model::KindRegistry& kinds,
                                 const ImportOptions& options) {
    const auto unreadable = [&](const Error& error) {
        return Error{path, {}, "is not a readable mesh: " + error.message};
    };
    const Result<std::string> bytes = readFile(path, maxAssetBytes);
    if (!bytes)
        return bytes.error();
    const Result<ModelFile> file = decodeModel(*bytes, path);
    if (!file)
        return unreadable(file.error());

    const bool isCharacter = becomesCharacter(*file, path, options);
    const bool hasOnlyAttachments = file->parts.empty() && !file->attachments.empty();
    const Result<model::Asset> asset = [&]() -> Result<model::Asset> {
        if (isCharacter)
            return toRigAsset(*file);
        return hasOnlyAttachments ? Result<model::Asset>(model::Asset{.warning = file->warning})
                                  : toMeshAsset(*file);
    }();
    if (!asset)
        return unreadable(asset.error());

    const QFileInfo info(QString::fromStdString(path));
    const std::string reference = absolutePath(info.fileName().toStdString(), folderOf(path));
    const bool splitsMeshes = options.keepsHierarchy && !isCharacter;
    ImportResult imported =
        isCharacter ? importMotion(*asset, path, kinds, options) : ImportResult();
    if (!isCharacter && !asset->warning.empty())
        imported.warnings.push_back(asset->warning);
    if (asset->mesh && !splitsMeshes) {
        auto shape =
            std::make_shared<model::Object>(makeMeshShape("mesh", reference, *file, kinds));
        shape->identity.name = info.completeBaseName().toStdString();
        imported.document.setObjects({shape});
    }
    if (const Result<> added =
            addNodeObjects(*file, splitsMeshes ? reference : "", kinds, imported.document);
        !added)
        return Error{path, {}, added.error().message};

    imported.warnings.insert(imported.warnings.end(), file->omissions.begin(),
                             file->omissions.end());
    if (asset->mesh && asset->mesh->indices.empty())
        imported.warnings.emplace_back(
            "it has points but no faces: it can emit, but cannot be seen or hit");
    if (isCharacter && options.keepsHierarchy)
        imported.warnings.emplace_back(
            "it has a skin or morph targets, so it is one character and not a hierarchy");
    if (!isCharacter)
        warnOfUnusedClips(*file, splitsMeshes || hasOnlyAttachments, imported.warnings);
    return imported;
}

} // namespace ember::io
