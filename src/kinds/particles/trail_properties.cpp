#include "algo/procedural/sprites.h"
#include "kinds/particles/appearance_properties.h"

namespace ember::particles {
namespace {

bool hasTrail(const Emitter& emitter) {
    return emitter.trail != TrailMode::None;
}

bool hasParticleTrailOrStrand(const Emitter& emitter) {
    return emitter.hasPerParticleTrails();
}

bool hasParticleTrailMode(const Emitter& emitter) {
    return emitter.trail == TrailMode::PerParticle;
}

} // namespace

model::table::PropertyTable<Emitter> trailTable() {
    using namespace model::table;
    return {
        choice("trail", &Emitter::trail, {"none", "wake", "ribbon", "strand"})
            .section("Trail")
            .label("Trail mode")
            .structural()
            .optionLabels({{"wake", "Particle trail"}})
            .keywords("hair, beam, tail")
            .help("A particle trail follows each particle, and a ribbon joins particles in order "
                  "of birth. A strand draws each particle's whole trajectory from its starting "
                  "point, for grass and fur."),
        number("trail_time", &Emitter::trailTime)
            .label("Trail duration")
            .unit("s")
            .within(0.001, 600)
            .structural()
            .when(hasParticleTrailOrStrand)
            .keywords("length, lifetime")
            .help("The length of each trail or strand, in seconds of the particle's flight."),
        integer("trail_points", &Emitter::trailPoints)
            .within(2, 128)
            .structural()
            .when(hasParticleTrailOrStrand)
            .keywords("segments, resolution")
            .help("The number of points in each trail; more give smoother bends. A particle trail "
                  "has at most one point per simulation step."),
        number("trail_width", &Emitter::trailWidth)
            .atLeast(0)
            .keyable()
            .when(hasTrail)
            .keywords("thickness")
            .help("The width of the trail, as a multiple of the particle's size."),
        curve("width_along_trail", &Emitter::widthAlongTrail)
            .over("trail")
            .atLeast(0)
            .when(hasTrail)
            .keywords("taper")
            .help(
                "Multiplies the width from the trail's head, or a strand's root, to its far end."),
        gradient("color_along_trail", &Emitter::colorAlongTrail)
            .label("Colour along trail")
            .over("trail")
            .when(hasTrail)
            .keywords("gradient, fade")
            .help("Tints the trail from its head, or a strand's root, to its far end."),
        file("trail_sprite", &Emitter::trailTexture, procedural::builtInSpriteNames())
            .label("Trail texture")
            .when(hasTrail)
            .keywords("material")
            .help("The image that is stretched along the trail, with its top at the head."),
        number("trail_tile_length", &Emitter::trailTileLength)
            .label("Tile length")
            .unit("m")
            .atLeast(0)
            .placeholder("Stretch")
            .keyable()
            .when(hasTrail)
            .keywords("texture mode, tile by distance")
            .help("Repeats the texture at this distance along the trail. At 0 it is stretched from "
                  "end to end."),
        flag("trail_outlives", &Emitter::trailOutlives)
            .label("Outlive particle")
            .structural()
            .when(hasParticleTrailMode)
            .keywords("die with particles, persist, linger")
            .help("Lets a trail run out after its particle has died. It keeps the particle's last "
                  "colour and size."),
        choice("material_on", &Emitter::materialScope, {"both", "particles", "trails"})
            .label("Material on")
            .when(hasTrail)
            .help("Which of the particles and their trails the material shades."),

    };
}

} // namespace ember::particles
