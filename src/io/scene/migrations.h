#pragma once

#include "io/json/json_text.h"

#include <functional>
#include <vector>

namespace ember::io {

/// Rewrites a scene of one format version as the next. Readers know only the latest version.
using Migration = std::function<void(Json& scene)>;

/// Entry 0 takes version 1 to version 2, and so on. To change the format, add one.
const std::vector<Migration>& sceneMigrations();

inline int formatVersion() {
    return 1 + static_cast<int>(sceneMigrations().size());
}

/// Checks that `scene` is an Emberline scene and not from a later release, and migrates it to the
/// current version. Throws `ReadException`.
void migrate(Json& scene, const std::vector<Migration>& migrations);

} // namespace ember::io
