#include "kinds/forces/authoring/force_authoring.h"

namespace ember::forces {
namespace {

geometry::Polylines falloffVolumeWireframe(sim::Falloff::Volume volume, const glm::dvec3& radii) {
    if (volume == sim::Falloff::Volume::Box)
        return geometry::wireBox(2.0 * radii);
    geometry::Polylines lines = volume == sim::Falloff::Volume::Sphere
                                    ? geometry::wireSphere(1)
                                    : geometry::wireCylinder(1, 2);
    for (geometry::Polyline& line : lines) {
        for (glm::dvec3& point : line)
            point *= radii;
    }
    return lines;
}

} // namespace

geometry::Polylines falloffWireframe(const sim::Falloff& falloff) {
    if (falloff.volume == sim::Falloff::Volume::Everywhere)
        return {};
    geometry::Polylines lines = falloffVolumeWireframe(falloff.volume, falloff.radii);
    if (falloff.softness > 0 && falloff.softness < 1)
        geometry::appendPolylines(
            lines, falloffVolumeWireframe(falloff.volume, falloff.radii * (1 - falloff.softness)));
    return lines;
}

} // namespace ember::forces
