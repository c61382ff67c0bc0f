#pragma once

#include "model/validation.h"

namespace ember::io {

/// Reads the files that documents refer to, and remembers them so that an edit reads nothing.
class AssetLoader {
public:
    /// `document` with an asset for each of its files; the same pointer if it has them already.
    /// A file that cannot be read becomes a placeholder with a warning.
    model::DocumentPtr resolveAssets(const model::DocumentPtr& document);

    /// Makes the next `resolveAssets` read every file again.
    void invalidate() { assetsByKey_.clear(); }

private:
    model::Asset load(const model::AssetKey& key);
    model::Asset loadFootage(const std::string& reference);

    model::Assets assetsByKey_;
    std::map<std::uint64_t, model::Asset> assetsByContentHash_;
};

/// One error for each file that could not be read, and so has a placeholder.
std::vector<Error> findReadErrors(const model::Document& document);

} // namespace ember::io
