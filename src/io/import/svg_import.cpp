#include "io/import/svg_import.h"

#include "io/assets/svg_file.h"
#include "io/files/files.h"
#include "io/import/imported_values.h"
#include "io/scene/paths.h"
#include "model/object_edits.h"

#include <QFileInfo>
#include <fmt/format.h>

namespace ember::io {
namespace {

constexpr double importedSvgSize = 2;
constexpr std::size_t maxImportedSvgPaths = 200;

Result<> addSvgPaths(const std::vector<curves::SplineShape>& splines, const std::string& name,
                     const model::KindRegistry& kinds, model::Document& document) {
    const auto isTooLong = [](const curves::SplineShape& spline) {
        return spline.points.size() > model::maxListLength;
    };
    if (splines.size() > maxImportedSvgPaths || std::ranges::any_of(splines, isTooLong))
        return Error{{},
                     {},
                     fmt::format("has more than {} paths, or a path of more than {} points",
                                 maxImportedSvgPaths, model::maxListLength)};

    const auto scaled = [](const glm::dvec3& point) {
        return glm::clamp(glm::round(point * importedSvgSize * 1e5) / 1e5 + 0.0,
                          -model::maxPropertyValue, model::maxPropertyValue);
    };
    for (curves::SplineShape spline : splines) {
        for (curves::SplinePoint& point : spline.points)
            point = {scaled(point.position), scaled(point.in), scaled(point.out)};
        const std::string label =
            splines.size() == 1 ? name : fmt::format("{} {}", name, document.objects().size() + 1);
        document.modify(model::addObject(document, *kinds.find("path"),
                                         {"Path", "path", spline, {0, importedSvgSize / 2, 0}}),
                        [&](model::Object& path) { path.identity.name = label; });
    }
    return {};
}

} // namespace

Result<ImportResult> importSvg(const std::string& path, const model::KindRegistry& kinds,
                               const ImportOptions& options) {
    const Result<std::string> bytes = readFile(path, maxAssetBytes);
    if (!bytes)
        return bytes.error();
    const QFileInfo file(QString::fromStdString(path));
    const std::string name = file.completeBaseName().toStdString();

    ImportResult imported;
    if (options.makesPaths) {
        Result<std::vector<curves::SplineShape>> splines =
            decodeSvgPaths(*bytes, &imported.warnings);
        const Result<> added =
            splines ? addSvgPaths(*splines, name, kinds, imported.document) : splines.error();
        if (!added)
            return added.error().withFile(path);
        return imported;
    }

    const Result<model::Asset> asset = decodeSvg(*bytes, &imported.warnings);
    if (!asset)
        return asset.error().withFile(path);
    double halfHeight = 0;
    for (const geometry::VectorArt::Region& region : asset->vectorArt->regions) {
        for (const glm::dvec2& point : region.shape.points)
            halfHeight = std::max(halfHeight, point.y);
    }

    // It stands on the ground, and its longer side has the standard size.
    const double width =
        std::max(std::round(importedSvgSize / std::max(1.0, 2 * halfHeight) * 1e3) / 1e3, 1e-3);
    const model::Kind& kind = *kinds.find("svg");
    imported.document.modify(
        model::addObject(imported.document, kind, kind.templates.front()),
        [&](model::Object& object) {
            object.identity.name = name;
            object.transform.position = {0, std::ceil(halfHeight * width * 100 + 1) / 100, 0};
            setImportedProperty(object, "file",
                                absolutePath(file.fileName().toStdString(), folderOf(path)));
            setImportedProperty(object, "width", width);
        });
    return imported;
}

} // namespace ember::io
