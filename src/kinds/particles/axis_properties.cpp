#include "kinds/particles/appearance_properties.h"

namespace ember::particles {
namespace {

bool hasParticleAxes(const Emitter& emitter) {
    return emitter.canRotate();
}

bool hasParticleDepth(const Emitter& emitter) {
    return emitter.rendersMeshes();
}

} // namespace

model::table::PropertyTable<Emitter> particleAxesTable() {
    using namespace model::table;
    return {
        vector("axis_scale", &Emitter::axisScale)
            .label("Axis scale")
            .section("Three axes")
            .folded()
            .within(-1000, 1000)
            .keyable()
            .when(hasParticleAxes)
            .keywords("3D size, non-uniform, flip")
            .help("Multiplies the size along each of a particle's own axes. A negative number "
                  "mirrors it."),
        curve("size_x_over_life", &Emitter::sizeXOverLife)
            .label("Size X over life")
            .within(0, 1000)
            .when(hasParticleAxes)
            .keywords("separate axes, squash, stretch")
            .help("Multiplies the size along a particle's own X axis over its life."),
        curve("size_y_over_life", &Emitter::sizeYOverLife)
            .label("Size Y over life")
            .within(0, 1000)
            .when(hasParticleAxes)
            .keywords("separate axes, squash, stretch")
            .help("Multiplies the size along a particle's own Y axis over its life."),
        curve("size_z_over_life", &Emitter::sizeZOverLife)
            .label("Size Z over life")
            .within(0, 1000)
            .when(hasParticleDepth)
            .keywords("separate axes, squash, stretch")
            .help("Multiplies the size along a particle's own Z axis over its life."),
        range("rotation_x", &Emitter::rotationX)
            .label("Start rotation X")
            .unit("°")
            .dragStep(1)
            .keyable()
            .when(hasParticleAxes)
            .keywords("3D rotation, tilt")
            .help("The rotation that each particle starts with about its own X axis, after its "
                  "alignment."),
        range("rotation_y", &Emitter::rotationY)
            .label("Start rotation Y")
            .unit("°")
            .dragStep(1)
            .keyable()
            .when(hasParticleAxes)
            .keywords("3D rotation, tilt")
            .help("The rotation that each particle starts with about its own Y axis, after its "
                  "alignment."),
        range("rotation_z", &Emitter::rotationZ)
            .label("Start rotation Z")
            .unit("°")
            .dragStep(1)
            .keyable()
            .when(hasParticleAxes)
            .keywords("3D rotation, tilt")
            .help("The rotation that each particle starts with about its own Z axis, after its "
                  "alignment."),
        curve("rotation_x_over_life", &Emitter::rotationXOverLife)
            .label("Rotation X over life")
            .unit("°")
            .when(hasParticleAxes)
            .keywords("separate axes")
            .help("Adds to the rotation about a particle's own X axis over its life."),
        curve("rotation_y_over_life", &Emitter::rotationYOverLife)
            .label("Rotation Y over life")
            .unit("°")
            .when(hasParticleAxes)
            .keywords("separate axes")
            .help("Adds to the rotation about a particle's own Y axis over its life."),
        curve("rotation_z_over_life", &Emitter::rotationZOverLife)
            .label("Rotation Z over life")
            .unit("°")
            .when(hasParticleAxes)
            .keywords("separate axes")
            .help("Adds to the rotation about a particle's own Z axis over its life."),
        vector("particle_pivot", &Emitter::pivot)
            .label("Particle pivot")
            .within(-100, 100)
            .keyable()
            .when(hasParticleAxes)
            .keywords("origin, anchor")
            .help("The point of a particle that it scales and rotates about, in multiples of its "
                  "size. A Y of −0.5 is its bottom."),
    };
}

} // namespace ember::particles
