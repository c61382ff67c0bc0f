#include "sim/frame.h"

#include "core/hash.h"

#include <algorithm>

namespace ember {

void Population::resize(std::size_t count) {
    ids.resize(count);
    positions.resize(count);
    velocities.resize(count);
    ages.resize(count);
    sizes.resize(count);
    colors.resize(count);
}

Bounds FrameObject::bounds() const {
    Bounds all;
    for (const Surface& surface : surfaces)
        all.add(boundsOf(*surface.mesh, surface.world));
    for (std::size_t i = 0; population && i < population->count(); ++i)
        all.add(population->positions[i], population->sizes[i] / 2);
    return all;
}

std::optional<View> FrameObject::view() const {
    return lens ? std::optional(View{pose.position(), pose.orientation, *lens}) : std::nullopt;
}

const FrameObject* Frame::find(const ObjectId& id) const {
    const auto found = std::find_if(objects.begin(), objects.end(),
                                    [&](const FrameObject& object) { return object.id == id; });
    return found == objects.end() ? nullptr : &*found;
}

std::uint64_t hashOf(const FrameObject& object) {
    Hasher hasher;
    hasher.text(object.id).text(object.kind).value(object.pose.matrix).value(object.visible);
    for (const Surface& surface : object.surfaces)
        hasher.values(surface.mesh->vertices).value(surface.world).value(surface.color);
    if (const auto& lens = object.lens) {
        hasher.value(lens->orthographic).value(lens->fov).value(lens->height);
        hasher.value(lens->near).value(lens->far);
    }
    if (const auto& many = object.population) {
        hasher.values(many->ids).values(many->positions).values(many->velocities);
        hasher.values(many->ages).values(many->sizes).values(many->colors);
        hasher.values(many->sprite->pixels).value(many->additive);
    }
    return hasher.result();
}

std::uint64_t hashOf(const Frame& frame) {
    Hasher hasher;
    hasher.value(frame.background);
    for (const FrameObject& object : frame.objects)
        hasher.value(hashOf(object));
    return hasher.result();
}

} // namespace ember
