#pragma once

#include "model/document.h"

namespace ember {

struct ImportOptions {
    /// An embedded texture is saved under this path, with ".png" added.
    std::string textureStem;

    /// Which way Y points in a 2D effect. Left out, the file's own hints decide.
    std::optional<bool> yUp{};

    /// Whether motion capture is brought to metres with Y up, or keeps its units and axes.
    bool upright = false;
};

struct Imported {
    Document document;
    std::vector<std::string> warnings; ///< What did not carry over.
};

/// By its extension.
bool isImportable(const std::string& path);

/// Makes a scene from another program's emitter, mesh, rig or motion capture.
Result<Imported> importFile(const std::string& path, const Registry& kinds,
                            const ImportOptions& options);

} // namespace ember
