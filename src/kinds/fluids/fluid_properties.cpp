#include "kinds/fluids/fluid_appearance_properties.h"

namespace ember::fluids {
namespace {

bool isBallSource(const FluidSource& source) {
    return source.object.empty();
}
bool isObjectSource(const FluidSource& source) {
    return !source.object.empty();
}

model::table::PropertyTable<FluidSource> fluidSourceTable() {
    using namespace model::table;
    return {
        reference("object", &FluidSource::object)
            .entryTitle()
            .keywords("emitter, mesh, inflow")
            .help("A shape, a text, a character or any other mesh, or an emitter for its "
                  "particles. With none, the source is a ball."),
        vector("position", &FluidSource::position)
            .unit("m")
            .keyable()
            .when(isBallSource)
            .help("The centre of the ball, in the fluid's space."),
        number("radius", &FluidSource::radius)
            .unit("m")
            .within(0, 1000)
            .dragStep(0.002)
            .keyable()
            .help("The radius of the ball, or of each particle."),
        number("thickness", &FluidSource::thickness)
            .unit("m")
            .within(0, 1000)
            .dragStep(0.001)
            .keyable()
            .when(isObjectSource)
            .help("How far beyond a mesh's surface it emits. A closed mesh also emits inside."),
        number("fuel", &FluidSource::fuel)
            .unit("/s")
            .within(0, 1000)
            .dragStep(0.05)
            .keyable()
            .isFrequency()
            .keywords("fire")
            .help("The fuel that it adds each second. Burning fuel makes flames."),
        number("heat", &FluidSource::heat)
            .unit("/s")
            .within(0, 1000)
            .dragStep(0.05)
            .keyable()
            .isFrequency()
            .keywords("temperature")
            .help("The heat that it adds each second. Hot gas rises, and a heat of 1 is a bright "
                  "flame."),
        number("smoke", &FluidSource::smoke)
            .unit("/s")
            .within(0, 1000)
            .dragStep(0.05)
            .keyable()
            .isFrequency()
            .keywords("density, dust, ink")
            .help("The smoke that it adds each second."),
        number("expansion", &FluidSource::expansion)
            .unit("/s")
            .within(-1000, 1000)
            .dragStep(0.1)
            .keyable()
            .isFrequency()
            .keywords("pressure, divergence")
            .help("How fast the gas inside it expands, as in a blast. Below 0 it sucks gas in."),
        vector("velocity", &FluidSource::velocity)
            .unit("m/s")
            .within(-1000, 1000)
            .dragStep(0.02)
            .keyable()
            .keywords("jet, speed")
            .help("The velocity that it blows the gas at, along the source object's axes."),
        number("inherit_velocity", &FluidSource::inheritVelocity)
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .when(isObjectSource)
            .help("How much of the object's or the particles' own velocity the gas takes."),
        number("noise", &FluidSource::noise)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("Breaks the source into patches. At 1, some parts emit double and some nothing."),
        number("noise_size", &FluidSource::noiseSize)
            .unit("m")
            .within(0.001, 1000)
            .dragStep(0.002)
            .help("The size of the patches."),
        number("noise_rate", &FluidSource::noiseRate)
            .unit("/s")
            .within(0, 100)
            .dragStep(0.02)
            .isFrequency()
            .help("How often the patches change."),
    };
}

model::table::PropertyTable<ClosedSides> closedSidesTable() {
    using namespace model::table;
    return {
        flag("left", &ClosedSides::left).label("Closed left").help("Makes the side at −X a wall."),
        flag("right", &ClosedSides::right)
            .label("Closed right")
            .help("Makes the side at +X a wall."),
        flag("bottom", &ClosedSides::bottom)
            .label("Closed bottom")
            .help("Makes the side at −Y a wall."),
        flag("top", &ClosedSides::top).label("Closed top").help("Makes the side at +Y a wall."),
        flag("back", &ClosedSides::back).label("Closed back").help("Makes the side at −Z a wall."),
        flag("front", &ClosedSides::front)
            .label("Closed front")
            .help("Makes the side at +Z a wall."),
    };
}

model::table::PropertyTable<Fluid> fluidGridTable() {
    using namespace model::table;
    return {
        vector("extent", &Fluid::extent)
            .section("Fluid")
            .label("Size")
            .unit("m")
            .within(0.01, 10000)
            .keywords("domain, bounds")
            .help("The size of the box that the gas can move in. Empty parts of it cost nothing."),
        integer("resolution", &Fluid::resolution)
            .within(8, 1'000'000)
            .keywords("voxels, cells, quality")
            .help("The number of cells along the longest side. Work coarse, and raise it to "
                  "export: the motion stays and gains detail."),
        flag("flat", &Fluid::isFlat)
            .label("2D")
            .keywords("flat, thin, sprite")
            .help("Simulates one layer of cells in the XY plane, which is much quicker. It is "
                  "drawn as thick as the box."),
        number("start", &Fluid::start)
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .keywords("delay")
            .help("When the sources begin to emit."),
        number("duration", &Fluid::duration)
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .zeroIsInfinite()
            .help("How long the sources emit. The gas goes on moving after that."),
        number("pre_roll", &Fluid::prewarm)
            .label("Prewarm")
            .unit("s")
            .within(0, 60)
            .isTime()
            .keywords("pre-roll, warm up")
            .help("Simulates this long before time 0, so that a fire is already burning. It needs "
                  "a start of 0."),
        list("sources", &Fluid::sources, "source", fluidSourceTable())
            .section("Sources")
            .keywords("inflow, emitters")
            .help("What adds fuel, heat, smoke and motion to the gas."),
    };
}

model::table::PropertyTable<Fluid> fluidMotionTable() {
    using namespace model::table;
    return {
        number("buoyancy", &Fluid::buoyancy)
            .section("Motion")
            .unit("m/s²")
            .within(-1000, 1000)
            .dragStep(0.02)
            .keyable()
            .keywords("lift, rise")
            .help("How fast gas with a heat of 1 accelerates upwards, against the scene's gravity "
                  "if it has any."),
        number("smoke_weight", &Fluid::smokeWeight)
            .unit("m/s²")
            .within(-1000, 1000)
            .dragStep(0.02)
            .keyable()
            .keywords("gravity, sink")
            .help("How fast gas with a smoke of 1 accelerates downwards, as dust and ink do."),
        number("vorticity", &Fluid::vorticity)
            .unit("/s")
            .within(0, 100)
            .dragStep(0.02)
            .keyable()
            .isFrequency()
            .keywords("vorticity confinement, swirl, curl")
            .help("Keeps small swirls spinning, which the grid would otherwise smooth away."),
        number("turbulence", &Fluid::turbulence)
            .unit("m/s²")
            .within(0, 1000)
            .dragStep(0.02)
            .keyable()
            .keywords("noise")
            .help("Stirs the smoke and the flames with noise."),
        number("turbulence_size", &Fluid::turbulenceSize)
            .unit("m")
            .within(0.001, 1000)
            .dragStep(0.002)
            .help("The size of the swirls that turbulence makes."),
        number("turbulence_rate", &Fluid::turbulenceRate)
            .unit("/s")
            .within(0, 100)
            .dragStep(0.02)
            .isFrequency()
            .help("How often the turbulence changes."),
        number("drag", &Fluid::drag)
            .unit("/s")
            .within(0, 1000)
            .dragStep(0.01)
            .keyable()
            .isFrequency()
            .keywords("damping, viscosity")
            .help("Slows the gas, so that a blast comes to rest."),
        seed("seed", &Fluid::seed)
            .label("Random seed")
            .help("Change the seed for another variation."),
        number("burn_rate", &Fluid::burnRate)
            .section("Combustion")
            .unit("/s")
            .within(0, 1000)
            .dragStep(0.02)
            .keyable()
            .isFrequency()
            .keywords("fire")
            .help("How fast fuel burns. A lower rate gives taller flames."),
        number("ignition", &Fluid::ignition)
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .help("The heat that fuel needs to burn. At 0 it burns at once."),
        number("heat_yield", &Fluid::heatYield)
            .within(0, 100)
            .dragStep(0.01)
            .keyable()
            .help("The heat from burning one unit of fuel."),
        number("smoke_yield", &Fluid::smokeYield)
            .within(0, 100)
            .dragStep(0.005)
            .keyable()
            .keywords("soot")
            .help("The smoke from burning one unit of fuel."),
        number("expansion", &Fluid::expansion)
            .within(0, 100)
            .dragStep(0.01)
            .keyable()
            .keywords("gas release")
            .help("How much the gas expands as one unit of fuel burns. It makes a fireball swell."),
        number("cooling", &Fluid::cooling)
            .unit("/s")
            .within(0, 1000)
            .dragStep(0.01)
            .keyable()
            .isFrequency()
            .help("How fast all heat is lost."),
        number("radiative_cooling", &Fluid::radiativeCooling)
            .unit("/s")
            .within(0, 1000)
            .dragStep(0.02)
            .keyable()
            .isFrequency()
            .help("Cools the hottest gas much faster, so that flames end while the smoke still "
                  "rises."),
        number("dissipation", &Fluid::dissipation)
            .unit("/s")
            .within(0, 1000)
            .dragStep(0.005)
            .keyable()
            .isFrequency()
            .keywords("dissolve, decay")
            .help("How fast smoke fades away."),
    };
}

model::table::PropertyTable<Fluid> fluidBoundaryTable() {
    using namespace model::table;
    return {
        list("carries", &Fluid::carries, "emitter",
             PropertyTable<CarriedEmitter>{
                 reference("emitter", &CarriedEmitter::emitter, model::ObjectRole::Emitter)
                     .help("The emitter whose particles move with the gas."),
                 number("drag", &CarriedEmitter::drag)
                     .label("Air drag")
                     .unit("/s")
                     .within(0, 1000)
                     .dragStep(0.02)
                     .keyable()
                     .isFrequency()
                     .help("How fast the particles take on the gas's velocity."),
             })
            .section("Carried particles")
            .keywords("advect, embers")
            .help("Emitters whose particles are carried by the gas."),
        flag("collides", &Fluid::collides)
            .section("Sides and colliders")
            .folded()
            .structural()
            .keywords("obstacles")
            .help("Whether the gas flows round the scene's colliders."),
        group("closed", &Fluid::closed, closedSidesTable())
            .keywords("walls, boundary, open")
            .help("Gas leaves through an open side, and is kept in by a closed one."),
    };
}

} // namespace

model::Properties fluidProperties() {
    model::table::PropertyTable<Fluid> all = fluidGridTable();
    std::ranges::copy(fluidMotionTable(), std::back_inserter(all));
    for (const model::table::PropertyBuilder<FluidAppearance>& line : fluidAppearanceTable())
        all.push_back(line.in<Fluid>());
    std::ranges::copy(fluidBoundaryTable(), std::back_inserter(all));
    return model::table::properties(all);
}

} // namespace ember::fluids
