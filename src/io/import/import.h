#pragma once

#include "model/document.h"

namespace ember::io {

/// Settings for `importFile`.
struct ImportOptions {
    /// An embedded texture is saved under this path, with ".png" added.
    std::string textureStem;

    /// Whether Y points up in a 2D effect. If unset, this is inferred from the file.
    std::optional<bool> yUp{};

    /// Whether motion capture is converted to metres with Y up, or keeps its units and axes.
    bool convertToYUpMetres = false;

    /// Whether a model becomes an object for each node, or one object.
    bool keepsHierarchy = false;

    /// Whether an SVG file becomes paths to follow, or a shape.
    bool makesPaths = false;
};

/// The scene that an import produced, with its warnings.
struct ImportResult {
    model::Document document;
    std::vector<std::string> warnings; ///< What did not carry over.
};

/// Whether the extension is one that `importFile` supports.
bool isImportable(const std::string& path);

/// Makes a scene from another program's emitter, mesh, drawing, rig or motion capture.
Result<ImportResult> importFile(const std::string& path, const model::KindRegistry& kinds,
                                const ImportOptions& options);

} // namespace ember::io
