// This is apart from the other assets, so that the game runtime needs no built-in rigs.
#include "algo/rigs/figure.h"
#include "model/assets.h"

namespace ember::model {

rigs::RigPtr resolveRig(const Assets& assets, const AssetKey& key) {
    const auto asset = assets.find(key);
    return asset == assets.end() ? rigs::builtInRig(key.path) : asset->second.rig;
}

} // namespace ember::model
