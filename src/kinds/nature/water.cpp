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

/// A lake's waves at one time. It is level, and lies along the world's axes about its origin.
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

    /// Its height over a place from its middle, and how fast that is rising. As in Stokes's waves,
    /// harmonics sharpen the crests and flatten the troughs.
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
        glm::dvec2 number; ///< Cycles a metre.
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
    /// A particle rings it once, as it falls in. A body does so for as long as it moves in the
    /// surface.
    void stir(const Step& step, const Lake& lake, const Sea& sea, const Body& mover) {
        const double seconds = toSeconds(step.until - step.whole.begin);
        const double above = mover.position.y - sea.middle.y - mover.radius;
        const double fall = -mover.velocity.y * seconds;

        // Gravity may bring in what would just have stayed out.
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

    Ripples ripples_; ///< Empty until it is first stirred.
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
            .help("Along the world's X."),
        number("depth", &Lake::depth).unit("m").within(0.01, 100'000).help("Along the world's Z."),
        integer("points", &Lake::points)
            .within(2, 512)
            .help("Along its longer side. A wave or a ripple needs about six."),
        list("waves", &Lake::waves, "wave",
             Lines<Swell>{
                 number("height", &Swell::height)
                     .unit("m")
                     .within(0, 1000)
                     .dragStep(0.002)
                     .keyable()
                     .help("From trough to crest."),
                 number("length", &Swell::length)
                     .unit("m")
                     .within(0.01, 100'000)
                     .help("From crest to crest. Longer waves go faster, as on deep water."),
                 number("direction", &Swell::direction)
                     .unit("°")
                     .within(-360, 360)
                     .dragStep(0.5)
                     .help("Anticlockwise from +X, seen from above."),
                 number("sharpness", &Swell::sharpness)
                     .within(0, 1)
                     .dragStep(0.005)
                     .keyable()
                     .help("From a sinusoid to peaked crests and flat troughs.")})
            .help("They add up."),
        color("color", &Lake::color)
            .label("Colour")
            .keyable()
            .lookOnly()
            .help("Seen from straight above."),
        color("sky", &Lake::sky)
            .keyable()
            .lookOnly()
            .help("What it reflects where there is nothing else."),
        number("gloss", &Lake::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .lookOnly()
            .help("How much it reflects."),

        number("ripple_speed", &Lake::rippleSpeed)
            .section("Ripples")
            .label("Speed")
            .unit("m/s")
            .within(0.01, 100)
            .keyable()
            .help("At which they spread."),
        number("ripple_damping", &Lake::rippleDamping)
            .label("Damping")
            .unit("/s")
            .within(0, 100)
            .keyable()
            .help("How quickly they die."),
        list("showers", &Lake::showers, "shower",
             Lines<Lake::Shower>{reference("emitter", &Lake::Shower::emitter, ObjectRole::Emitter)
                                     .spawning(Spawning::FromTarget)
                                     .help("Its particles ring the water as they fall in.")})
            .help("Emitters that disturb it. Rigid bodies always do."),
        number("drop_size", &Lake::dropSize)
            .within(0, 100)
            .keyable()
            .help("How hard each of their particles rings it."),
        number("wake", &Lake::wake).within(0, 100).keyable().help("The same for bodies."),
        reference("splash", &Lake::splash, ObjectRole::Emitter)
            .spawning(Spawning::ToTarget)
            .help("It fires where either falls in."),
        integer("splash_count", &Lake::splashCount)
            .within(1, 1000)
            .help("Particles for a drop; a body makes ten times as many."),

        number("density", &Lake::density)
            .section("Floating")
            .unit("kg/m³")
            .within(0, 100'000)
            .dragStep(2)
            .keyable()
            .help("A lighter body floats."),
        number("drag", &Lake::drag)
            .unit("/s")
            .within(0, 100)
            .keyable()
            .help("On a body that floats."),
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
