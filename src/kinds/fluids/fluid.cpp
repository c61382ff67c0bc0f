#include "kinds/fluids/fluid.h"

#include "kinds/fluids/fluid_space.h"
#include "kinds/fluids/fluid_state.h"
#include "sim/capabilities.h"
#include "sim/surface_settings.h"

namespace ember::fluids {
namespace {

/// About how long the gas stays visible after its sources stop.
Ticks fadeOutTimeOf(const Fluid& fluid) {
    constexpr double flameSeconds = 1;
    constexpr double longestSeconds = 8;
    constexpr double timeConstants = 4;
    const bool makesSmoke = std::ranges::any_of(fluid.sources, [&](const FluidSource& source) {
        return source.smoke > 0 || fluid.smokeYield > 0;
    });
    return toTicks(flameSeconds + (makesSmoke ? std::min(timeConstants / (fluid.dissipation + 1e-6),
                                                         longestSeconds - flameSeconds)
                                              : 0));
}

class FluidBehaviour : public sim::Behaviour,
                       public sim::FlowProvider,
                       public sim::Loopable,
                       public sim::SurfaceReader,
                       public sim::TimedEmitter,
                       public sim::VolumeProvider {
public:
    bool drawsVolume(const model::Object& /*object*/) const override { return true; }

    void present(const sim::EvalContext& /*context*/,
                 sim::FrameObject& frameObject) const override {
        frameObject.volume = std::make_shared<const volumes::Volume>(
            volumes::Volume{.bounds = {}, .detail = volumes::VolumeDetail()});
    }

    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<FluidState>();
    }

    Ticks prewarmTime(const model::Object& object) const override {
        return std::max<Ticks>(0, -object.stored<Fluid>().emissionWindow().begin);
    }

    bool receives(const model::Object& object, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Force ||
               (influence == sim::InfluenceType::Collider && object.stored<Fluid>().collides);
    }

    std::vector<model::ObjectId> surfaceSourcesOf(const model::Document& /*document*/,
                                                  const model::Object& object) const override {
        std::vector<model::ObjectId> ids;
        for (const FluidSource& source : object.stored<Fluid>().sources) {
            if (!source.object.empty() && source.object != object.id)
                ids.push_back(source.object);
        }
        return ids;
    }

    /// It reads only where its sources are.
    bool readsAppearance(const model::Object& source,
                         const model::Property& property) const override {
        static const model::Properties material =
            model::table::properties(sim::materialSettingsTable());
        return !source.kind().hasRole(model::ObjectRole::Emitter) &&
               property.type != model::ValueType::Rgba &&
               property.type != model::ValueType::ColorGradient &&
               !model::findProperty(material, property.key);
    }

    std::vector<model::ObjectId> carriedObjects(const model::Object& object) const override {
        std::set<model::ObjectId> ids;
        for (const CarriedEmitter& entry : object.stored<Fluid>().carries)
            ids.insert(entry.emitter);
        return {ids.begin(), ids.end()};
    }

    void addFlow(const sim::State& state, const sim::EvalContext& context,
                 const model::ObjectId& carried, sim::Influences& influences) const override {
        const auto fluid = context.object.settingsAt<Fluid>(context.time);
        const glm::dmat4 toWorld =
            sim::worldPose(context.document, context.object, context.time).matrix *
            FluidSpace(fluid).gridToObject();
        const std::optional<glm::dmat4> toGrid = geometry::tryInverse(toWorld);
        if (!toGrid)
            return;
        const auto drag = static_cast<float>(
            std::ranges::find(fluid.carries, carried, &CarriedEmitter::emitter)->drag);
        influences.fields.push_back({sim::makeForceField(
            [drag, grid = static_cast<const FluidState&>(state).grid(), place = glm::mat4(*toGrid),
             turn = glm::mat3(toWorld)](const sim::FieldQuery& query, std::size_t i) {
                const glm::vec3 point = place * glm::vec4(query.states.position.at(i), 1);
                return sim::ForceSample{turn * grid->velocityAt(point) * drag, drag};
            })});
    }

    sim::EmissionTiming emissionTiming(const model::Document& /*document*/,
                                       const model::Object& object) const override {
        const auto& fluid = object.stored<Fluid>();
        return {toTicks(fluid.start), fluid.emissionWindow().end, fadeOutTimeOf(fluid)};
    }

    Ticks warmUpTime(const model::Document& /*document*/,
                     const model::Object& object) const override {
        return fadeOutTimeOf(object.stored<Fluid>());
    }

    std::vector<double> burstPeriods(const model::Object& /*object*/) const override { return {}; }
};

Fluid fireTemplate() {
    Fluid fluid;
    fluid.extent = {1.6, 2.4, 1.6};
    fluid.prewarm = 1;
    fluid.sources = {{.position = {0, -1.05, 0}, .radius = 0.22, .fuel = 9, .heat = 1, .noise = 1}};
    fluid.cooling = 2;
    fluid.dissipation = 2;
    fluid.smokeColor = {0.3, 0.28, 0.27, 1};
    fluid.turbulence = 8;
    fluid.turbulenceSize = 0.14;
    fluid.detail = 0.5;
    return fluid;
}

Fluid smokePlumeTemplate() {
    Fluid fluid;
    fluid.extent = {2, 3, 2};
    fluid.prewarm = 1;
    fluid.sources = {{.position = {0, -1.3, 0}, .radius = 0.18, .heat = 3, .smoke = 8}};
    fluid.emissive = 0;
    fluid.detail = 0.5;
    fluid.detailPeriod = 0.6;
    return fluid;
}

Fluid fluidExplosionTemplate() {
    Fluid fluid;
    fluid.extent = {5, 6, 5};
    fluid.duration = 0.15;
    fluid.sources = {{.position = {0, -2.5, 0},
                      .radius = 0.5,
                      .fuel = 70,
                      .heat = 8,
                      .expansion = 20,
                      .noise = 1,
                      .noiseSize = 0.3}};
    fluid.expansion = 1.5;
    fluid.smokeYield = 1.5;
    fluid.smokeColor = {0.3, 0.28, 0.27, 1};
    fluid.turbulence = 10;
    fluid.turbulenceSize = 0.45;
    fluid.detail = 0.5;
    return fluid;
}

} // namespace

const model::Kind& fluidKind() {
    static const model::Kind kind =
        model::makeKind<Fluid>("fluid",
                               "A box of simulated gas, for fire, smoke and explosions that roll.",
                               fluidProperties())
            .withBehaviour<FluidBehaviour>()
            .withValidation(validateFluid)
            .withTemplates({{"Fluid fire", "fluid", fireTemplate(), {0, 1.2, 0}},
                            {"Fluid smoke", "fluid", smokePlumeTemplate(), {0, 1.5, 0}},
                            {"Fluid explosion", "fluid", fluidExplosionTemplate(), {0, 3, 0}}},
                           "Fluid");
    return kind;
}

} // namespace ember::fluids
