#include "render/data/translucent_layers.h"

namespace ember::render {

std::vector<TranslucentLayer> translucentLayersOf(const DrawList& list, const sim::View& camera) {
    constexpr int slicesPerVolume = 16;
    constexpr double beyondAll = 1e20;
    std::vector<TranslucentLayer> layers;
    for (const sim::Surface& surface : list.translucent)
        layers.push_back({camera.depthOf(surface.world[3]), &surface});

    for (std::size_t volume = 0; volume < list.volumes.size(); ++volume) {
        glm::dvec2 range(beyondAll, -beyondAll);
        for (const glm::dvec3& corner : list.volumes[volume]->worldBounds().corners())
            range = {std::min(range.x, camera.depthOf(corner)),
                     std::max(range.y, camera.depthOf(corner))};
        const auto depthAt = [&](double slice) {
            return glm::mix(range.x, range.y, slice / slicesPerVolume);
        };
        for (int slice = slicesPerVolume - 1; slice >= 0; --slice)
            layers.push_back({depthAt(slice + 0.5),
                              nullptr,
                              volume,
                              {slice == 0 ? -beyondAll : depthAt(slice),
                               slice + 1 == slicesPerVolume ? beyondAll : depthAt(slice + 1)}});
    }
    std::ranges::stable_sort(layers, std::greater(), &TranslucentLayer::depth);
    return layers;
}

} // namespace ember::render
