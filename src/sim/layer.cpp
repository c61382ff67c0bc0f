#include "sim/layer.h"

#include "core/hash.h"
#include "core/memoize_derived.h"

namespace ember::sim {
namespace {

struct ImageContentHash {
    explicit ImageContentHash(const image::Image& image)
        : hash(Hasher().value(image.width).values(image.pixels).result()) {}

    std::uint64_t hash;
};

} // namespace

std::uint64_t Layer::hash() const {
    const Matte& matte = source.matte;
    Hasher hasher;
    for (const image::ImagePtr& image : {source.image, matte.cleanPlate, matte.shadowPlate,
                                         matte.shadowFill, morph ? morph->targetImage : nullptr})
        hasher.value(image ? memoizeDerived<ImageContentHash>(image)->hash : 0);
    hasher.value(source.gain).value(matte.type).value(matte.keyColor).value(matte.shadowColor);
    hasher.value(matte.tolerance).value(matte.softness).value(matte.spill);
    hasher.value(extent).value(mode).value(opacity).value(showsMatte).value(isBackdrop);
    for (const Mask& mask : masks)
        hasher.values(mask.corners).value(mask.feather).value(mask.opacity).value(mask.subtracts);
    if (morph)
        hasher.values(morph->lines).value(morph->warp).value(morph->blend);
    return hasher.result();
}

} // namespace ember::sim
