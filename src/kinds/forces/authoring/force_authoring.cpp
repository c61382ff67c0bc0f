#include "kinds/forces/authoring/force_authoring.h"

namespace ember {
namespace {

Outline volumeOutline(Falloff::Volume volume, const glm::dvec3& radii) {
    if (volume == Falloff::Volume::Box)
        return boxOutline(2.0 * radii);
    Outline lines = volume == Falloff::Volume::Sphere ? sphereOutline(1) : cylinderOutline(1, 2);
    for (Polyline& line : lines) {
        for (glm::dvec3& point : line)
            point *= radii;
    }
    return lines;
}

} // namespace

Outline falloffOutline(const Falloff& falloff) {
    if (falloff.volume == Falloff::Volume::Everywhere)
        return {};
    Outline lines = volumeOutline(falloff.volume, falloff.radii);
    if (falloff.softness > 0 && falloff.softness < 1)
        append(lines, volumeOutline(falloff.volume, falloff.radii * (1 - falloff.softness)));
    return lines;
}

} // namespace ember
