#pragma once

#include "model/validation.h"

namespace ember::io {

/// Reads the files that documents refer to, and remembers them so that an edit reads nothing.
class AssetLoader {
public:
    /// `kinds` is for reading the scene files that effect instances play.
    explicit AssetLoader(const model::KindRegistry& kinds) : kinds_(&kinds) {}

    /// `document` with an asset for each of its files; the same pointer if it has them already.
    /// A file that cannot be read becomes a placeholder with a warning.
    model::DocumentPtr resolveAssets(const model::DocumentPtr& document);

    /// Makes the next `resolveAssets` read every file again.
    void invalidate() { assetsByKey_.clear(); }

private:
    model::Assets assetsOf(const model::Document& document);
    model::Asset load(const model::AssetKey& key);
    model::Asset loadSource(const std::string& reference);
    model::Asset loadFootage(const std::string& reference);

    const model::KindRegistry* kinds_;
    std::vector<std::string>
        sourceChain_;        ///< The scene files that are being read, outermost first.
    std::string chainError_; ///< Set once that chain is found to be a cycle, or too long.
    model::Assets assetsByKey_;
    std::map<std::uint64_t, model::Asset> assetsByContentHash_;
};

/// What keeps a document from playing as it was made: each file that could not be read, and each
/// driver or source that is faulty.
std::vector<Error> findPlaybackErrors(const model::DocumentPtr& document);

} // namespace ember::io
