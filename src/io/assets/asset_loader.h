#pragma once

#include "model/validation.h"

namespace ember {

/// Reads the files that documents refer to, and remembers them so that an edit reads nothing.
class AssetLoader {
public:
    /// `document` with an asset for each of its files; the same pointer if it has them already.
    /// A file that cannot be read becomes a placeholder with a problem.
    DocumentPtr complete(const DocumentPtr& document);

    /// Makes the next `complete` read every file again.
    void forget() { byPath_.clear(); }

private:
    Asset load(const AssetKey& key);
    Asset loadFootage(const std::string& reference);

    Assets byPath_;
    std::map<std::uint64_t, Asset> byContent_;
};

/// One for each file that could not be read, for which a placeholder stands.
std::vector<Error> findReadErrors(const Document& document);

} // namespace ember
