#include "kinds/titles/extrusion.h"

namespace ember::titles {
namespace {

bool hasDepth(const Extrusion& extrusion) {
    return extrusion.depth > 0;
}
bool isCollidingExtrusion(const Extrusion& extrusion) {
    return extrusion.collides;
}

model::table::PropertyTable<PartAnimation> partAnimationTable() {
    using namespace model::table;
    return {
        vector("position", &PartAnimation::position)
            .unit("m")
            .keyable()
            .keywords("offset")
            .help("Moves each one from its place."),
        vector("rotation", &PartAnimation::rotation)
            .unit("°")
            .dragStep(0.5)
            .keyable()
            .help("Turns each one about its own centre."),
        number("scale", &PartAnimation::scale)
            .within(0, 1000)
            .keyable()
            .keywords("size")
            .help("Scales each one about its own centre."),
        number("opacity", &PartAnimation::opacity)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("fade, alpha")
            .help("Fades each one."),
        number("stagger", &PartAnimation::stagger)
            .unit("s")
            .within(0, 60)
            .dragStep(0.001)
            .isTime()
            .keywords("delay, offset")
            .help("How much later each one plays the keys than the one before it."),
        choice("order", &PartAnimation::order, {"forward", "backward", "from_centre", "random"})
            .help("Which one goes first."),
    };
}

} // namespace

Extrusion::Extrusion() = default;

model::table::PropertyTable<Extrusion> extrusionTable(const char* partsKey,
                                                      const char* partsSection) {
    using namespace model::table;
    using Profile = geometry::ExtrusionProfile;
    PropertyTable<Extrusion> lines{
        color("color", &Extrusion::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .keywords("albedo, fill, tint")
            .help("The base colour of the surface. It tints the colours of an SVG file."),
        number("depth", &Profile::depth)
            .in<Extrusion>()
            .section("Extrusion")
            .unit("m")
            .within(0, 1000)
            .dragStep(0.002)
            .keyable()
            .keywords("extrude, thickness, 3D")
            .help("The thickness from front to back. At 0 it is flat."),
        number("bevel", &Profile::bevel)
            .in<Extrusion>()
            .unit("m")
            .within(0, 1000)
            .dragStep(0.0002)
            .keyable()
            .when(hasDepth)
            .keywords("round, chamfer, edge")
            .help("Rounds the edges, which widens the outline by this much. It is at most half the "
                  "depth."),
        integer("bevel_segments", &Profile::bevelSegments)
            .in<Extrusion>()
            .within(1, 8)
            .dragStep(0.05)
            .when(hasDepth)
            .keywords("resolution")
            .help("At 1 the bevel is a flat chamfer, and above that it is round."),
        flag("casts_shadow", &Extrusion::castsShadow)
            .label("Cast shadows")
            .appearanceOnly()
            .help("Makes it cast shadows."),
        group(partsKey, &Extrusion::parts, partAnimationTable())
            .section(partsSection)
            .keywords("stagger, text animator, per character, typewriter")
            .help("Key these once, and each letter or region plays the keys in its turn."),
    };
    appendProperties(lines, &Extrusion::material, sim::materialSettingsTable());
    lines.insert(lines.end(),
                 {flag("collides", &Extrusion::collides)
                      .section("Collision")
                      .label("Collider")
                      .structural()
                      .keywords("obstacle, deflector, physics")
                      .help("Makes it stop particles, agents, characters, rigid bodies and cloth."),
                  number("restitution", &Extrusion::restitution)
                      .label("Bounciness")
                      .within(0, 1)
                      .dragStep(0.005)
                      .keyable()
                      .when(isCollidingExtrusion)
                      .keywords("elasticity")
                      .help("The fraction of its impact speed that a particle bounces back with."),
                  number("friction", &Extrusion::friction)
                      .within(0, 10)
                      .dragStep(0.005)
                      .keyable()
                      .when(isCollidingExtrusion)
                      .keywords("grip")
                      .help("Slows particles that slide on the surface."),
                  sim::dissolveProperty(&Extrusion::dissolve)});
    return lines;
}

} // namespace ember::titles
