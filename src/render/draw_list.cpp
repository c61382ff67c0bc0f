#include "render/draw_list.h"

#include "core/hash.h"
#include "core/radix_sort.h"

#include <algorithm>
#include <bit>

namespace ember {
namespace {

/// Smaller batches are never decimated, since each of their instances may matter.
constexpr std::size_t smallestThinned = 1000;
constexpr std::size_t fewestTrailsThinned = 200;

/// Instances that survive decimation are enlarged to keep the coverage, by at most this factor.
constexpr float mostSwelling = 2;

bool isDrawn(const FrameObject& object, const Shot& shot) {
    return object.visible && (!shot.includes || shot.includes(object));
}

bool isKept(std::uint64_t id, std::uint64_t stride) {
    return (scramble(id + 1) & (stride - 1)) == 0;
}

float swellingFor(std::uint64_t stride) {
    return std::min(std::sqrt(static_cast<float>(stride)), mostSwelling);
}

bool hasManyTrails(const FrameObject& object) {
    return object.ribbons && object.population &&
           object.population->count() >= fewestTrailsThinned &&
           object.ribbons->ends.size() == object.population->count();
}

Population thinnedFrom(const Population& all, std::uint64_t stride) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < all.count(); ++i) {
        if (isKept(all.ids[i], stride))
            kept.push_back(i);
    }
    const auto some = [&](const auto& values) {
        std::remove_cvref_t<decltype(values)> chosen(values.empty() ? 0 : kept.size());
        for (std::size_t i = 0; i < chosen.size(); ++i)
            chosen[i] = values[kept[i]];
        return chosen;
    };

    Population few;
    static_cast<MemberLook&>(few) = all;
    few.ids = some(all.ids);
    few.positions = some(all.positions);
    few.velocities = some(all.velocities);
    few.ages = some(all.ages);
    few.sizes = some(all.sizes);
    few.colors = some(all.colors);
    few.angles = some(all.angles);
    few.orientations = some(all.orientations);
    few.frames = some(all.frames);
    few.headings = some(all.headings);
    few.remainders = some(all.remainders);
    const float swelling = swellingFor(stride);
    for (float& size : few.sizes)
        size *= few.figure == Figure::Solid ? 1 : swelling;
    return few;
}

} // namespace

std::uint64_t strideOf(const Frame& frame, const Shot& shot) {
    std::size_t members = 0;
    for (const FrameObject& object : frame.objects) {
        const std::optional<Population>& many = object.population;
        if (many && many->figure != Figure::Hidden && many->count() >= smallestThinned &&
            isDrawn(object, shot))
            members += many->count();
        if (hasManyTrails(object) && isDrawn(object, shot))
            members += object.ribbons->points.size();
    }
    return std::bit_ceil(members / shot.draft.mostMembers + 1);
}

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
    const std::uint64_t stride = strideOf(frame, shot);
    for (const FrameObject& object : frame.objects) {
        // Lights ignore the view's filter, so that a soloed effect stays lit.
        if (object.visible && object.light)
            lights.push_back({*object.light, object.pose});
        if (!isDrawn(object, shot))
            continue;

        for (const Surface& surface : object.surfaces)
            add(surface);
        if (object.volume && !object.volume->matter.empty())
            volumes.push_back(object.volume.get());
        if (object.ribbons)
            addRibbons(object, stride);
        if (object.population && object.population->figure != Figure::Hidden)
            addMembers(*object.population, stride);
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

void DrawList::addMembers(const Population& all, std::uint64_t stride) {
    const Population& many = stride > 1 && all.count() >= smallestThinned
                                 ? thinned_.emplace_back(thinnedFrom(all, stride))
                                 : all;
    if (many.figure == Figure::Solid)
        addSolids(many);
    else
        sprites.populations.push_back(&many);
}

void DrawList::addRibbons(const FrameObject& object, std::uint64_t stride) {
    const Ribbons& all = object.ribbons.value();
    if (stride == 1 || !hasManyTrails(object))
        return sprites.ribbons.push_back(&all);

    Ribbons& few =
        thinnedRibbons_.emplace_back(Ribbons{.points = {}, .ends = {}, .material = all.material});
    for (std::size_t i = 0; i < all.ends.size(); ++i) {
        if (!isKept(object.population->ids[i], stride))
            continue;
        few.points.insert(few.points.end(), all.points.begin() + (i > 0 ? all.ends[i - 1] : 0),
                          all.points.begin() + all.ends[i]);
        few.ends.push_back(static_cast<std::uint32_t>(few.points.size()));
    }
    for (Ribbons::Point& point : few.points)
        point.width *= swellingFor(stride);
    sprites.ribbons.push_back(&few);
}

void DrawList::addSolids(const Population& many) {
    const glm::vec4 blend(1, 1, 1, many.material.blend == Blend::Add ? 0 : 1);
    // Instances that share a pose are made adjacent, so that one instanced call draws them.
    const std::vector<float> alike(many.poses.empty() ? many.count() : 0);
    for (const std::uint32_t i : sortedOrder(many.poses.empty() ? alike : many.frames)) {
        glm::dmat4 world(glm::mat3_cast(many.orientations[i]) * many.sizes[i]);
        world[1] *= many.tallness;
        world[3] = glm::dvec4(many.exactPosition(i), 1);
        add({many.poses.empty() ? many.mesh : many.poses[static_cast<std::size_t>(many.frames[i])],
             world, many.colors[i] * blend, many.material.lit, many.material.castsShadow});
    }
}

} // namespace ember
