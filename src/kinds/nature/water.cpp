#include "kinds/nature/nature.h"

#include "algo/dynamics/ripples.h"
#include "algo/geometry/sheets.h"
#include "core/hash.h"
#include "core/parallel.h"
#include "core/portable_math.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

constexpr std::size_t mostSplashesAStep = 1000;

/// The settings of a water surface. `waterProperties` describes each member.
struct Lake {
    struct Swell {
        double height = 0.1;
        double length = 4;
        double direction = 0;
        double sharpness = 0.3;
    };

    struct Shower {
        ObjectId emitter;
    };

    double width = 10;
    double depth = 10;
    std::int64_t points = 160;
    std::vector<Swell> waves;
    double rippleSpeed = 0.8;
    double rippleDamping = 0.8;
    std::vector<Shower> showers;
    double dropSize = 1;
    double wake = 1;
    ObjectId splash;
    std::int64_t splashCount = 6;
    double density = 1000;
    double drag = 2;
    Color color{0.06, 0.2, 0.26, 1};
    Color sky{0.75, 0.83, 0.92, 1};
    double gloss = 1;

    double spacing() const { return std::max(width, depth) / static_cast<double>(points - 1); }
    glm::ivec2 grid() const {
        return glm::max(glm::ivec2(glm::round(glm::dvec2(width, depth) / spacing())) + 1, 2);
    }
};

/// The waves of a water surface at one time. The surface is level, aligned with the world's axes
/// and centred on the object's origin.
class Sea {
public:
    Sea(const Lake& lake, const Moment& moment)
        : middle(worldPose(moment.document, moment.object, moment.time).position()),
          half_(lake.width / 2, lake.depth / 2) {
        constexpr double gravity = 9.81;
        for (const Lake::Swell& swell : lake.waves) {
            const portable::SinCos way = portable::sinCosTurns(swell.direction / 360);
            const double hertz = std::sqrt(gravity / (2 * portable::pi * swell.length));
            trains_.push_back({glm::dvec2(way.cos, -way.sin) / swell.length,
                               unitInterval(scramble(trains_.size() + 1)) -
                                   moment.age(hertz).inWholeCycles().cycles,
                               swell.height / 2, swell.sharpness, hertz});
        }
    }

    /// The height and the vertical velocity at an XZ offset from the centre. As in Stokes waves, a
    /// harmonic sharpens the crests and flattens the troughs.
    glm::dvec2 at(const glm::dvec2& place) const {
        glm::dvec2 sum(0);
        for (const Train& train : trains_) {
            const auto [sin, cos] =
                portable::sinCosTurns(glm::dot(train.number, place) + train.phase);
            const double second = 0.25 * train.sharpness;
            sum += train.amplitude *
                   glm::dvec2(cos + second * (2 * cos * cos - 1),
                              2 * portable::pi * train.hertz * sin * (1 + 4 * second * cos));
        }
        return sum;
    }

    std::optional<Motion> surfaceAt(const glm::dvec3& point) const {
        const glm::dvec2 place(point.x - middle.x, point.z - middle.z);
        if (!glm::all(glm::lessThanEqual(glm::abs(place), half_)))
            return std::nullopt;
        const glm::dvec2 wave = at(place);
        return Motion{{point.x, middle.y + wave.x, point.z}, {0, wave.y, 0}};
    }

    glm::dvec3 middle;

private:
    struct Train {
        glm::dvec2 number; ///< In cycles per metre.
        double phase;
        double amplitude;
        double sharpness;
        double hertz;
    };

    glm::dvec2 half_;
    std::vector<Train> trains_;
};

class LakeState : public State {
public:
    std::unique_ptr<State> clone() const override { return std::make_unique<LakeState>(*this); }
    std::size_t bytes() const override {
        return sizeof *this + 2 * ripples_.heights().size() * sizeof(float);
    }

    void advance(const Step& step) override {
        const auto lake = step.object.settingsAt<Lake>(step.whole.middle());
        const double seconds = toSeconds(step.until - step.whole.begin);
        const Sea sea(lake, {step.document, step.object, step.whole.begin});
        for (const Body& mover : step.surroundings.movers)
            stir(step, lake, sea, mover);
        if (!ripples_.heights().empty())
            ripples_.advance(seconds, lake.rippleSpeed, lake.rippleDamping);
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        const auto lake = moment.object.settingsAt<Lake>(moment.time);
        const Sea sea(lake, moment);
        const glm::ivec2 grid = lake.grid();
        std::vector<float> heights = ripples_.heights();
        heights.resize(static_cast<std::size_t>(grid.x) * grid.y);
        forEachChunk(heights.size(), 4096, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                heights[i] +=
                    static_cast<float>(sea.at((glm::dvec2(glm::ivec2(i % grid.x, i / grid.x)) -
                                               glm::dvec2(grid - 1) / 2.0) *
                                              lake.spacing())
                                           .x);
        });
        shown.surfaces.push_back(
            {std::make_shared<const Mesh>(
                 heightFieldMesh(grid, glm::dvec2(grid - 1) * lake.spacing(), heights)),
             glm::translate(glm::dmat4(1), sea.middle), toPremultipliedLinear(lake.color), true,
             false,
             std::make_shared<const Coat>(
                 Coat{static_cast<float>(lake.gloss), toLinear(lake.sky), sea.middle.y})});
    }

private:
    /// A particle makes one ripple, as it falls in. A rigid body makes ripples for as long as it
    /// moves through the surface.
    void stir(const Step& step, const Lake& lake, const Sea& sea, const Body& mover) {
        const double seconds = toSeconds(step.until - step.whole.begin);
        const double above = mover.position.y - sea.middle.y - mover.radius;
        const double fall = -mover.velocity.y * seconds;

        // The extra margin catches what gravity accelerates into the water during the step.
        const bool fallsIn = above > 0 && above <= fall + 5 * seconds * seconds;
        const bool isIn = mover.radius > 0 && above <= 0 && above > -2 * mover.radius;
        const std::optional<Motion> surface =
            fallsIn || isIn ? sea.surfaceAt(mover.position) : std::nullopt;
        if (!surface || !std::isfinite(glm::length(mover.velocity)))
            return;
        if (ripples_.heights().empty())
            ripples_ = Ripples(lake.grid(), lake.spacing());

        const glm::dvec3 way = glm::dvec3(mover.velocity) - surface->velocity;
        const glm::dvec2 place(mover.position.x - sea.middle.x, mover.position.z - sea.middle.z);
        const double push =
            mover.radius == 0
                ? -0.04 * way.y * lake.dropSize
                : (glm::length(glm::dvec2(way.x, way.z)) / 2 - way.y) * 3 * seconds * lake.wake;
        ripples_.push(place, mover.radius, std::clamp(push, -10.0, 10.0));
        if (const Object* emitter = step.document.follow(lake.splash);
            emitter && fallsIn && step.until == step.whole.end &&
            step.raised.size() < mostSplashesAStep)
            step.raised.push_back(
                {emitter,
                 step.until,
                 Hasher().text(step.object.id).value(mover.position).value(step.index).result(),
                 lake.splashCount * (mover.radius > 0 ? 10 : 1),
                 {surface->position + glm::dvec3(0, 0.01, 0), glm::dvec3(0)}});
    }

    Ripples ripples_; ///< Empty until the first disturbance.
};

class LakeBehaviour : public Behaviour, public InfluenceProvider, public MoverListener {
public:
    bool provides(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Water;
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        const auto lake = object.settingsAt<Lake>(interval.middle());
        const Sea sea(lake, {document, object, interval.middle()});
        const glm::dmat4 level =
            glm::scale(glm::translate(glm::dmat4(1), sea.middle), {lake.width, 1, lake.depth});
        const ObstacleShape shape{ObstacleShape::Form::Panel, level, level};
        const Collider surface{shape, 0, 1, object.id};
        surroundings.waters.push_back(
            {surface, lake.density, lake.drag,
             [sea](const glm::dvec3& point) { return sea.surfaceAt(point); }});
    }

    std::unique_ptr<State> start() const override { return std::make_unique<LakeState>(); }

    std::vector<ObjectId> watches(const Document& document, const Object& object) const override {
        std::vector<ObjectId> ids;
        for (const ObjectPtr& other : document.objects()) {
            if (isStirredBy(object, *other))
                ids.push_back(other->id);
        }
        return ids;
    }

    bool isStirredBy(const Object& object, const Object& other) const override {
        const std::vector<Lake::Shower>& showers = object.stored<Lake>().showers;
        return capabilityOf<WaterDisplacer>(other) ||
               std::any_of(showers.begin(), showers.end(),
                           [&](const Lake::Shower& each) { return each.emitter == other.id; });
    }
};

Properties lakeProperties() {
    using namespace table;
    using Swell = Lake::Swell;
    return properties<Lake>({
        number("width", &Lake::width)
            .section("Water")
            .unit("m")
            .within(0.01, 100'000)
            .help("The size of the water surface along the world's X axis."),
        number("depth", &Lake::depth)
            .label("Length")
            .unit("m")
            .within(0.01, 100'000)
            .keywords("depth")
            .help("The size of the water surface along the world's Z axis."),
        integer("points", &Lake::points)
            .label("Resolution")
            .within(2, 512)
            .keywords("points, subdivisions")
            .help("The number of vertices along the longer side. A wave or a ripple needs about "
                  "six per wavelength."),
        list("waves", &Lake::waves, "wave",
             Lines<Swell>{
                 number("height", &Swell::height)
                     .unit("m")
                     .within(0, 1000)
                     .dragStep(0.002)
                     .keyable()
                     .keywords("amplitude")
                     .help("The height of the wave from trough to crest."),
                 number("length", &Swell::length)
                     .label("Wavelength")
                     .unit("m")
                     .within(0.01, 100'000)
                     .help("The distance from crest to crest. Longer waves travel faster, as on "
                           "deep water."),
                 number("direction", &Swell::direction)
                     .unit("°")
                     .within(-360, 360)
                     .dragStep(0.5)
                     .keywords("angle, heading")
                     .help("The direction in which the wave travels, anticlockwise from +X as seen "
                           "from above."),
                 number("sharpness", &Swell::sharpness)
                     .within(0, 1)
                     .dragStep(0.005)
                     .keyable()
                     .keywords("choppiness, steepness")
                     .help("Blends from a sine wave at 0 to peaked crests and flat troughs at 1.")})
            .keywords("ocean, sea, swell")
            .help("The waves that are added together to shape the surface."),
        color("color", &Lake::color)
            .label("Colour")
            .keyable()
            .lookOnly()
            .help("The colour of the water when it is seen from straight above."),
        color("sky", &Lake::sky)
            .label("Sky colour")
            .keyable()
            .lookOnly()
            .keywords("environment, reflection")
            .help("The colour that the water reflects where it reflects no object."),
        number("gloss", &Lake::gloss)
            .label("Reflectivity")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .lookOnly()
            .keywords("gloss, specular, mirror")
            .help("Sets how strongly the water reflects."),

        number("ripple_speed", &Lake::rippleSpeed)
            .section("Ripples")
            .label("Ripple speed")
            .unit("m/s")
            .within(0.01, 100)
            .keyable()
            .help("The speed at which ripples spread."),
        number("ripple_damping", &Lake::rippleDamping)
            .label("Ripple damping")
            .unit("/s")
            .within(0, 100)
            .keyable()
            .keywords("decay")
            .help("Sets how quickly ripples fade."),
        list("showers", &Lake::showers, "shower",
             Lines<Lake::Shower>{
                 reference("emitter", &Lake::Shower::emitter, ObjectRole::Emitter)
                     .spawning(Spawning::FromTarget)
                     .help("An emitter whose particles make ripples as they fall into the water.")})
            .label("Ripple sources")
            .keywords("showers")
            .help(
                "The emitters that make ripples, such as rain. Rigid bodies always make ripples."),
        number("drop_size", &Lake::dropSize)
            .label("Particle strength")
            .within(0, 100)
            .keyable()
            .keywords("drop size")
            .help("Scales the ripple that each particle makes."),
        number("wake", &Lake::wake)
            .label("Body strength")
            .within(0, 100)
            .keyable()
            .keywords("wake")
            .help("Scales the ripples that rigid bodies make."),
        reference("splash", &Lake::splash, ObjectRole::Emitter)
            .label("Splash emitter")
            .spawning(Spawning::ToTarget)
            .keywords("sub-emitter, spray")
            .help("An emitter that fires a burst wherever a particle or a rigid body falls in."),
        integer("splash_count", &Lake::splashCount)
            .label("Splash particles")
            .within(1, 1000)
            .keywords("count")
            .help("The number of particles in a drop's splash. A rigid body makes ten times as "
                  "many."),

        number("density", &Lake::density)
            .section("Buoyancy")
            .unit("kg/m³")
            .within(0, 100'000)
            .dragStep(2)
            .keyable()
            .keywords("buoyancy, floating")
            .help("The density of the water. A rigid body that is less dense floats; fresh water "
                  "is 1000."),
        number("drag", &Lake::drag)
            .unit("/s")
            .within(0, 100)
            .keyable()
            .keywords("viscosity, resistance, damping")
            .help("Slows the rigid bodies that are in the water."),
    });
}

Lake startingSea() {
    Lake sea;
    sea.waves = {
        {0.16, 5, 10, 0.8}, {0.08, 2.3, 55, 0.6}, {0.04, 1.3, -30, 0.5}, {0.015, 0.6, 100, 0.3}};
    return sea;
}

} // namespace

const Kind& waterKind() {
    static const Kind kind =
        makeKind<Lake>("water", "A level surface with waves and ripples. Rigid bodies float on it.",
                       lakeProperties())
            .doing<LakeBehaviour>()
            .offering({{"Water", "water", startingSea(), {0, 0.1, 0}}}, "Nature");
    return kind;
}

} // namespace ember
