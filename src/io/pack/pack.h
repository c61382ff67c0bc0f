#pragma once

#include "core/result.h"
#include "model/document.h"

/// A pack is a scene with its files decoded, for the game runtime. `docs/runtime.md` gives the
/// format.
namespace ember::io {

constexpr int packVersion = 1;

/// The contents of a pack's two files.
struct PackFiles {
    std::string json;
    std::string data;
};

/// `document` must have its assets, and pass `findUnpackable`. No path of the original files is
/// written.
PackFiles writePack(const model::Document& document);

/// Checks everything that it reads, so the bytes need not be trusted.
Result<model::Document> readPack(std::string_view json, std::string_view data,
                                 const model::KindRegistry& kinds);

} // namespace ember::io
