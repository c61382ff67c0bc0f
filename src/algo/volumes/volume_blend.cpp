#include "algo/volumes/volume_blend.h"

#include "core/radix_sort.h"

namespace ember::volumes {
namespace {

/// The values of `volume` on the grid of `whole`, which contains it.
template <class Value>
Buffer<Value> spreadOver(const Volume& whole, const Volume& volume, const Buffer<Value>& values) {
    Buffer<Value> spread(whole.cellCount(), Value(0));
    if (volume.empty())
        return spread;
    const glm::ivec3 corner = glm::round((volume.bounds.min - whole.bounds.min) / whole.cellSize());
    forEachVoxel(volume.size, 0, volume.size.z, [&](const glm::ivec3& cell, std::size_t i) {
        spread[whole.indexOf(glm::min(corner + cell, whole.size - 1))] = values[i];
    });
    return spread;
}

Buffer<float> blendByRank(const Buffer<float>& from, const Buffer<float>& to, float fraction) {
    Buffer<float> blend(from.size());
    for (std::size_t i = 0; i < blend.size(); ++i)
        blend[i] = glm::mix(from[i], to[i], fraction);
    const std::vector<std::uint32_t> order = sortedOrder(blend);
    const std::vector<std::uint32_t> fromOrder = sortedOrder(from);
    const std::vector<std::uint32_t> toOrder = sortedOrder(to);
    for (std::size_t rank = 0; rank < order.size(); ++rank)
        blend[order[rank]] = glm::mix(from[fromOrder[rank]], to[toOrder[rank]], fraction);
    return blend;
}

} // namespace

Volume blendKeepingContrast(const Volume& from, const Volume& to, float fraction) {
    if (from.empty() && to.empty())
        return from;
    const Volume& reference = from.empty() ? to : from;
    Volume blend{.bounds = from.bounds,
                 .toWorld = reference.toWorld,
                 .shading = reference.shading,
                 .detail = reference.detail};
    blend.bounds.add(to.bounds);
    blend.size = glm::round((blend.bounds.max - blend.bounds.min) / reference.cellSize());

    blend.extinction = blendByRank(spreadOver(blend, from, from.extinction),
                                   spreadOver(blend, to, to.extinction), fraction);
    blend.heat =
        blendByRank(spreadOver(blend, from, from.heat), spreadOver(blend, to, to.heat), fraction);
    blend.velocities = spreadOver(blend, from, from.velocities);
    const Buffer<glm::vec3> later = spreadOver(blend, to, to.velocities);
    for (std::size_t i = 0; i < later.size(); ++i)
        blend.velocities[i] = glm::mix(blend.velocities[i], later[i], fraction);
    return blend;
}

} // namespace ember::volumes
