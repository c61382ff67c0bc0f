#include "sim/layer.h"

#include "core/derived.h"
#include "core/hash.h"

namespace ember {
namespace {

struct PictureContents {
    explicit PictureContents(const Image& image)
        : hash(Hasher().value(image.width).values(image.pixels).result()) {}

    std::uint64_t hash;
};

} // namespace

std::uint64_t Layer::hash() const {
    const Matte& matte = cutout.matte;
    Hasher hasher;
    for (const ImagePtr& image : {cutout.picture, matte.clean, matte.shadowed, matte.fill,
                                  morphing ? morphing->other : nullptr})
        hasher.value(image ? derivedFrom<PictureContents>(image)->hash : 0);
    hasher.value(cutout.gain).value(matte.type).value(matte.key).value(matte.shade);
    hasher.value(matte.tolerance).value(matte.softness).value(matte.spill);
    hasher.value(extent).value(mode).value(opacity).value(showsMatte).value(isBackdrop);
    for (const Mask& mask : masks)
        hasher.values(mask.corners).value(mask.feather).value(mask.opacity).value(mask.subtracts);
    if (morphing)
        hasher.values(morphing->lines).value(morphing->warp).value(morphing->blend);
    return hasher.result();
}

} // namespace ember
