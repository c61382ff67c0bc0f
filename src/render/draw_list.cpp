#include "render/draw_list.h"

#include "algo/radix_sort.h"

#include <algorithm>

namespace ember {

std::vector<const Material*> SpriteList::materials() const {
    std::vector<const Material*> all;
    for (const Population* many : populations)
        all.push_back(&many->material);
    for (const Ribbons* strips : ribbons)
        all.push_back(&strips->material);
    return all;
}

SpriteList SpriteList::those(bool (*isWanted)(const Material&)) const {
    SpriteList chosen = *this;
    const auto isUnwanted = [=](const auto* entry) { return !isWanted(entry->material); };
    std::erase_if(chosen.populations, isUnwanted);
    std::erase_if(chosen.ribbons, isUnwanted);
    return chosen;
}

DrawList::DrawList(const Frame& frame, const Shot& shot) {
    for (const FrameObject& object : frame.objects) {
        // Soloing an effect does not put the lights out.
        if (object.visible && object.light)
            lights.push_back({*object.light, object.pose});
        if (!object.visible || (shot.includes && !shot.includes(object)))
            continue;

        for (const Surface& surface : object.surfaces)
            add(surface);
        if (object.ribbons)
            sprites.ribbons.push_back(&*object.ribbons);
        if (object.population && object.population->figure == Figure::Solid)
            addSolids(*object.population);
        else if (object.population && object.population->figure != Figure::Hidden)
            sprites.populations.push_back(&*object.population);
    }
    for (const Surface& surface : shot.extras)
        add(surface);

    std::stable_sort(translucent.begin(), translucent.end(),
                     [&](const Surface& a, const Surface& b) {
                         return shot.view.depthOf(a.world[3]) > shot.view.depthOf(b.world[3]);
                     });
}

void DrawList::add(Surface surface) {
    if (std::isfinite(glm::length(surface.world[3])) && surface.color != glm::vec4(0))
        (surface.color.a >= 1 ? opaque : translucent).push_back(std::move(surface));
}

void DrawList::addSolids(const Population& many) {
    const glm::vec4 blend(1, 1, 1, many.material.blend == Blend::Add ? 0 : 1);
    // Those in one pose go together, to be drawn at once.
    const std::vector<float> alike(many.poses.empty() ? many.count() : 0);
    for (const std::uint32_t i : sortedOrder(many.poses.empty() ? alike : many.frames)) {
        glm::dmat4 world(glm::mat3_cast(many.orientations[i]) * many.sizes[i]);
        world[1] *= many.tallness;
        world[3] = glm::dvec4(many.positions[i], 1);
        add({many.poses.empty() ? many.mesh : many.poses[static_cast<std::size_t>(many.frames[i])],
             world, many.colors[i] * blend, many.material.lit, many.material.castsShadow});
    }
}

} // namespace ember
