#include "kinds/nature/nature.h"

#include "algo/dynamics/ripple_field.h"
#include "algo/geometry/surface_meshes.h"
#include "core/hash.h"
#include "core/parallel.h"
#include "core/portable_math.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::nature {
namespace {

constexpr std::size_t maxSplashesPerStep = 1000;
constexpr float waterRoughness = 0.12F;

/// The settings of a water surface. `waterProperties` describes each member.
struct WaterSettings {
    struct WaveSettings {
        double height = 0.1;
        double wavelength = 4;
        double direction = 0;
        double sharpness = 0.3;
    };

    struct RippleSource {
        model::ObjectId emitter;
    };

    double width = 10;
    double depth = 10;
    std::int64_t resolution = 160;
    std::vector<WaveSettings> waves;
    double rippleSpeed = 0.8;
    double rippleDamping = 0.8;
    std::vector<RippleSource> rippleSources;
    double particleStrength = 1;
    double bodyStrength = 1;
    model::ObjectId splashEmitter;
    std::int64_t splashCount = 6;
    double density = 1000;
    double drag = 2;
    image::Color color{0.06, 0.2, 0.26, 1};
    image::Color skyColor{0.75, 0.83, 0.92, 1};
    double gloss = 1;

    double spacing() const { return std::max(width, depth) / static_cast<double>(resolution - 1); }
    glm::ivec2 grid() const {
        return glm::max(glm::ivec2(glm::round(glm::dvec2(width, depth) / spacing())) + 1, 2);
    }
};

/// The waves of a water surface at one time. The surface is level, aligned with the world's axes
/// and centred on the object's origin.
class WaveField {
public:
    WaveField(const WaterSettings& water, const sim::EvalContext& context)
        : centre(sim::worldPose(context.document, context.object, context.time).position()),
          halfExtent_(water.width / 2, water.depth / 2) {
        constexpr double gravity = 9.81;
        for (const WaterSettings::WaveSettings& wave : water.waves) {
            const portable::SinCos direction = portable::sinCosTurns(wave.direction / 360);
            const double hertz = std::sqrt(gravity / (2 * portable::pi * wave.wavelength));
            trains_.push_back({glm::dvec2(direction.cos, -direction.sin) / wave.wavelength,
                               hashToUnitInterval(mixBits(trains_.size() + 1)) -
                                   context.cyclePhase(hertz).withWholePeriod().cycles,
                               wave.height / 2, wave.sharpness, hertz});
        }
    }

    /// The height and the vertical velocity at an XZ offset from the centre. As in Stokes waves, a
    /// harmonic sharpens the crests and flattens the troughs.
    glm::dvec2 at(const glm::dvec2& offset) const {
        glm::dvec2 sum(0);
        for (const WaveTrain& train : trains_) {
            const auto [sin, cos] =
                portable::sinCosTurns(glm::dot(train.waveVector, offset) + train.phase);
            const double second = 0.25 * train.sharpness;
            sum += train.amplitude *
                   glm::dvec2(cos + second * (2 * cos * cos - 1),
                              2 * portable::pi * train.hertz * sin * (1 + 4 * second * cos));
        }
        return sum;
    }

    std::optional<dynamics::KinematicState> surfaceAt(const glm::dvec3& point) const {
        const glm::dvec2 offset(point.x - centre.x, point.z - centre.z);
        if (!glm::all(glm::lessThanEqual(glm::abs(offset), halfExtent_)))
            return std::nullopt;
        const glm::dvec2 wave = at(offset);
        return dynamics::KinematicState{{point.x, centre.y + wave.x, point.z}, {0, wave.y, 0}};
    }

    glm::dvec3 centre;

private:
    struct WaveTrain {
        glm::dvec2 waveVector; ///< In cycles per metre.
        double phase;
        double amplitude;
        double sharpness;
        double hertz;
    };

    glm::dvec2 halfExtent_;
    std::vector<WaveTrain> trains_;
};

class WaterState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<WaterState>(*this);
    }
    std::size_t bytes() const override {
        return sizeof *this + 2 * ripples_.heights().size() * sizeof(float);
    }

    void advance(const sim::Step& step) override {
        const auto water = step.object.settingsAt<WaterSettings>(step.interval.middle());
        const double seconds = toSeconds(step.until - step.interval.begin);
        const WaveField waveField(water, {step.document, step.object, step.interval.begin});
        for (const agents::AgentState& mover : step.influences.movers)
            disturb(step, water, waveField, mover);
        if (!ripples_.heights().empty())
            ripples_.advance(seconds, water.rippleSpeed, water.rippleDamping);
    }

    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override {
        const auto water = context.object.settingsAt<WaterSettings>(context.time);
        const WaveField waveField(water, context);
        const glm::ivec2 grid = water.grid();
        std::vector<float> heights = ripples_.heights();
        heights.resize(static_cast<std::size_t>(grid.x) * grid.y);
        forEachChunk(heights.size(), 4096, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                heights[i] +=
                    static_cast<float>(waveField
                                           .at((glm::dvec2(glm::ivec2(i % grid.x, i / grid.x)) -
                                                glm::dvec2(grid - 1) / 2.0) *
                                               water.spacing())
                                           .x);
        });
        sim::SurfaceMaterial material;
        material.specular = static_cast<float>(water.gloss);
        material.roughness = waterRoughness;
        material.reflectionColor = image::toLinear(water.skyColor);
        material.mirrorHeight = waveField.centre.y;
        frameObject.surfaces.push_back(
            {std::make_shared<const geometry::Mesh>(
                 geometry::heightFieldMesh(grid, glm::dvec2(grid - 1) * water.spacing(), heights)),
             glm::translate(glm::dmat4(1), waveField.centre),
             image::toPremultipliedLinear(water.color), true, false,
             std::make_shared<const sim::SurfaceMaterial>(material)});
    }

private:
    /// A particle makes one ripple, as it falls in. A rigid body makes ripples for as long as it
    /// moves through the surface.
    void disturb(const sim::Step& step, const WaterSettings& water, const WaveField& waveField,
                 const agents::AgentState& mover) {
        const double seconds = toSeconds(step.until - step.interval.begin);
        const double above = mover.position.y - waveField.centre.y - mover.radius;
        const double fall = -mover.velocity.y * seconds;

        // The extra margin catches what gravity accelerates into the water during the step.
        const bool fallsIn = above > 0 && above <= fall + 5 * seconds * seconds;
        const bool isAtSurface = mover.radius > 0 && above <= 0 && above > -2 * mover.radius;
        const std::optional<dynamics::KinematicState> surface =
            fallsIn || isAtSurface ? waveField.surfaceAt(mover.position) : std::nullopt;
        if (!surface || !std::isfinite(glm::length(mover.velocity)))
            return;
        if (ripples_.heights().empty())
            ripples_ = dynamics::RippleField(water.grid(), water.spacing());

        const glm::dvec3 relativeVelocity = glm::dvec3(mover.velocity) - surface->velocity;
        const glm::dvec2 offset(mover.position.x - waveField.centre.x,
                                mover.position.z - waveField.centre.z);
        const double impulse =
            mover.radius == 0
                ? -0.04 * relativeVelocity.y * water.particleStrength
                : (glm::length(glm::dvec2(relativeVelocity.x, relativeVelocity.z)) / 2 -
                   relativeVelocity.y) *
                      3 * seconds * water.bodyStrength;
        ripples_.addImpulse(offset, mover.radius, std::clamp(impulse, -10.0, 10.0));
        if (const model::Object* emitter = step.document.findReferenced(water.splashEmitter);
            emitter && fallsIn && step.until == step.interval.end &&
            step.raisedEvents.size() < maxSplashesPerStep)
            step.raisedEvents.push_back(
                {emitter,
                 step.until,
                 Hasher().text(step.object.id).value(mover.position).value(step.index).result(),
                 water.splashCount * (mover.radius > 0 ? 10 : 1),
                 {surface->position + glm::dvec3(0, 0.01, 0), glm::dvec3(0)}});
    }

    dynamics::RippleField ripples_; ///< Empty until the first disturbance.
};

class WaterBehaviour : public sim::Behaviour,
                       public sim::InfluenceProvider,
                       public sim::MovingBodyReceiver {
public:
    bool provides(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Water;
    }

    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override {
        const auto water = object.settingsAt<WaterSettings>(interval.middle());
        const WaveField waveField(water, {document, object, interval.middle()});
        const glm::dmat4 level = glm::scale(glm::translate(glm::dmat4(1), waveField.centre),
                                            {water.width, 1, water.depth});
        const collision::ObstacleShape shape{collision::ObstacleShape::Type::Quad, level, level};
        const sim::Collider surface{shape, 0, 1, object.id};
        influences.waters.push_back(
            {surface, water.density, water.drag,
             [waveField](const glm::dvec3& point) { return waveField.surfaceAt(point); }});
    }

    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<WaterState>();
    }

    std::vector<model::ObjectId> watchedObjects(const model::Document& document,
                                                const model::Object& object) const override {
        std::vector<model::ObjectId> ids;
        for (const model::ObjectPtr& other : document.objects()) {
            if (isDisturbedBy(object, *other))
                ids.push_back(other->id);
        }
        return ids;
    }

    bool isDisturbedBy(const model::Object& object, const model::Object& other) const override {
        const std::vector<WaterSettings::RippleSource>& rippleSources =
            object.stored<WaterSettings>().rippleSources;
        return sim::capabilityOf<sim::WaterDisplacer>(other) ||
               std::any_of(rippleSources.begin(), rippleSources.end(),
                           [&](const WaterSettings::RippleSource& each) {
                               return each.emitter == other.id;
                           });
    }
};

model::Properties waterProperties() {
    using namespace model::table;
    using WaveSettings = WaterSettings::WaveSettings;
    return properties<WaterSettings>({
        number("width", &WaterSettings::width)
            .section("Water")
            .unit("m")
            .within(0.01, 100'000)
            .help("The size of the water surface along the world's X axis."),
        number("depth", &WaterSettings::depth)
            .label("Length")
            .unit("m")
            .within(0.01, 100'000)
            .keywords("depth")
            .help("The size of the water surface along the world's Z axis."),
        integer("points", &WaterSettings::resolution)
            .label("Resolution")
            .within(2, 512)
            .keywords("points, subdivisions")
            .help("The number of vertices along the longer side. A wave or a ripple needs about "
                  "six per wavelength."),
        list("waves", &WaterSettings::waves, "wave",
             PropertyTable<WaveSettings>{
                 number("height", &WaveSettings::height)
                     .unit("m")
                     .within(0, 1000)
                     .dragStep(0.002)
                     .keyable()
                     .keywords("amplitude")
                     .help("The height of the wave from trough to crest."),
                 number("length", &WaveSettings::wavelength)
                     .label("Wavelength")
                     .unit("m")
                     .within(0.01, 100'000)
                     .help("The distance from crest to crest. Longer waves travel faster, as on "
                           "deep water."),
                 number("direction", &WaveSettings::direction)
                     .unit("°")
                     .within(-360, 360)
                     .dragStep(0.5)
                     .keywords("angle, heading")
                     .help("The direction in which the wave travels, anticlockwise from +X as seen "
                           "from above."),
                 number("sharpness", &WaveSettings::sharpness)
                     .within(0, 1)
                     .dragStep(0.005)
                     .keyable()
                     .keywords("choppiness, steepness")
                     .help("Blends from a sine wave at 0 to peaked crests and flat troughs at 1.")})
            .keywords("ocean, sea, swell")
            .help("The waves that are added together to shape the surface."),
        color("color", &WaterSettings::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .help("The colour of the water when it is seen from straight above."),
        color("sky", &WaterSettings::skyColor)
            .label("Sky colour")
            .keyable()
            .appearanceOnly()
            .keywords("environment, reflection")
            .help("The colour that the water reflects where it reflects no object."),
        number("gloss", &WaterSettings::gloss)
            .label("Reflectivity")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .appearanceOnly()
            .keywords("gloss, specular, mirror")
            .help("Sets how strongly the water reflects."),

        number("ripple_speed", &WaterSettings::rippleSpeed)
            .section("Ripples")
            .label("Ripple speed")
            .unit("m/s")
            .within(0.01, 100)
            .keyable()
            .help("The speed at which ripples spread."),
        number("ripple_damping", &WaterSettings::rippleDamping)
            .label("Ripple damping")
            .unit("/s")
            .within(0, 100)
            .keyable()
            .keywords("decay")
            .help("Sets how quickly ripples fade."),
        list("showers", &WaterSettings::rippleSources, "source",
             PropertyTable<WaterSettings::RippleSource>{
                 reference("emitter", &WaterSettings::RippleSource::emitter,
                           model::ObjectRole::Emitter)
                     .spawning(model::SpawnDirection::FromTarget)
                     .help("An emitter whose particles make ripples as they fall into the water.")})
            .label("Ripple sources")
            .keywords("showers")
            .help(
                "The emitters that make ripples, such as rain. Rigid bodies always make ripples."),
        number("drop_size", &WaterSettings::particleStrength)
            .label("Particle strength")
            .within(0, 100)
            .keyable()
            .keywords("drop size")
            .help("Scales the ripple that each particle makes."),
        number("wake", &WaterSettings::bodyStrength)
            .label("Body strength")
            .within(0, 100)
            .keyable()
            .keywords("wake")
            .help("Scales the ripples that rigid bodies make."),
        reference("splash", &WaterSettings::splashEmitter, model::ObjectRole::Emitter)
            .label("Splash emitter")
            .spawning(model::SpawnDirection::ToTarget)
            .keywords("sub-emitter, spray")
            .help("An emitter that fires a burst wherever a particle or a rigid body falls in."),
        integer("splash_count", &WaterSettings::splashCount)
            .label("Splash particles")
            .within(1, 1000)
            .keywords("count")
            .help("The number of particles in a drop's splash. A rigid body makes ten times as "
                  "many."),

        number("density", &WaterSettings::density)
            .section("Buoyancy")
            .unit("kg/m³")
            .within(0, 100'000)
            .dragStep(2)
            .keyable()
            .keywords("buoyancy, floating")
            .help("The density of the water. A rigid body that is less dense floats; fresh water "
                  "is 1000."),
        number("drag", &WaterSettings::drag)
            .unit("/s")
            .within(0, 100)
            .keyable()
            .keywords("viscosity, resistance, damping")
            .help("Slows the rigid bodies that are in the water."),
    });
}

WaterSettings waterTemplate() {
    WaterSettings water;
    water.waves = {
        {0.16, 5, 10, 0.8}, {0.08, 2.3, 55, 0.6}, {0.04, 1.3, -30, 0.5}, {0.015, 0.6, 100, 0.3}};
    return water;
}

} // namespace

const model::Kind& waterKind() {
    static const model::Kind kind =
        model::makeKind<WaterSettings>(
            "water", "A level surface with waves and ripples. Rigid bodies float on it.",
            waterProperties())
            .withBehaviour<WaterBehaviour>()
            .withRoles({model::ObjectRole::Surface})
            .withTemplates({{"Water", "water", waterTemplate(), {0, 0.1, 0}}}, "Nature");
    return kind;
}

} // namespace ember::nature
