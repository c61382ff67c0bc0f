#include "kinds/nature/nature.h"

#include "algo/geometry/sheets.h"
#include "algo/noise/noise.h"
#include "core/memo.h"
#include "core/random.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember {
namespace {

/// All that its mesh is made from.
struct Relief {
    glm::dvec3 extent{30, 3, 30};
    std::int64_t points = 100;
    double size = 10;
    std::int64_t octaves = 4;
    double persistence = 0.45;
    double ridges = 0;
    double clearing = 0;
    double evolution = 0;
    std::int64_t seed = 0;
};

struct Terrain : Relief {
    Color color{0.42, 0.55, 0.3, 1};
    ObjectId pattern;
    bool collides = true;
    double friction = 0.6;
    double restitution = 0.1;
};

Mesh reliefMesh(const Relief& relief, std::uint64_t seed) {
    const glm::dvec2 sides(relief.extent.x, relief.extent.z);
    const glm::ivec2 points = glm::max(glm::ivec2(glm::round(sides / std::max(sides.x, sides.y) *
                                                             static_cast<double>(relief.points))),
                                       2);
    std::vector<float> heights;
    for (int i = 0; i < points.x * points.y; ++i) {
        const glm::dvec2 place =
            (glm::dvec2(glm::ivec2(i % points.x, i / points.x)) / glm::dvec2(points - 1) - 0.5) *
            sides;
        double sum = 0;
        double total = 0;
        double strength = 1;
        for (int octave = 0; octave < relief.octaves; ++octave, strength *= relief.persistence) {
            const double noise = perlinNoise(
                glm::dvec3(place.x / relief.size, 0.37 + relief.evolution, place.y / relief.size) *
                    std::ldexp(1, octave),
                combine(seed, octave));
            sum += strength * glm::mix(noise, 1 - 2 * std::abs(noise), relief.ridges);
            total += strength;
        }
        const double wild =
            relief.clearing > 0
                ? glm::smoothstep(relief.clearing, 3 * relief.clearing, glm::length(place))
                : 1;
        heights.push_back(static_cast<float>(relief.extent.y * wild * sum / total));
    }
    return heightFieldMesh(points, sides, heights);
}

class TerrainBehaviour : public Behaviour, public InfluenceProvider, public SurfaceProvider {
public:
    bool provides(const Object& object, Influence influence) const override {
        return influence == Influence::Collider && object.stored<Terrain>().collides;
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        const auto& terrain = object.stored<Terrain>();
        const ObstacleShape shape{ObstacleShape::Form::Mesh,
                                  worldPose(document, object, interval.begin).matrix,
                                  worldPose(document, object, interval.end).matrix,
                                  {},
                                  meshAt({document, object, interval.end})};
        surroundings.colliders.push_back({shape, terrain.restitution, terrain.friction, object.id});
    }

    Surface body(const Moment& moment) const override {
        return Surface{meshAt(moment),
                       worldPose(moment.document, moment.object, moment.time).matrix};
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        const auto terrain = moment.object.settingsAt<Terrain>(moment.time);
        shown.surfaces.push_back(
            {meshAt(moment), shown.pose.matrix, toPremultipliedLinear(terrain.color), true, false,
             coatOf(0, patternOf(moment.document, terrain.pattern, moment.time))});
    }

private:
    static MeshPtr meshAt(const Moment& moment) {
        const auto terrain = moment.object.settingsAt<Terrain>(moment.time);
        const Relief& relief = terrain;
        const std::uint64_t seed =
            KeyedRandom(moment.document.settings().seed, moment.object.id, relief.seed).key();
        return remembered<Mesh, 8>(Hasher().value(relief).value(seed).result(),
                                   [&] { return reliefMesh(relief, seed); });
    }
};

Properties terrainProperties() {
    using namespace table;
    Lines<Terrain> lines;
    for (const Line<Relief>& line : Lines<Relief>{
             vector("extent", &Relief::extent)
                 .section("Terrain")
                 .unit("m")
                 .within(0.001, 100'000)
                 .keyable()
                 .help("Its width, the most that it rises or falls, and its depth."),
             integer("points", &Relief::points).within(2, 512).help("Along its longer side."),
             number("size", &Relief::size)
                 .unit("m")
                 .within(0.1, 100'000)
                 .dragStep(0.03)
                 .keyable()
                 .help("Across its largest hills."),
             integer("octaves", &Relief::octaves)
                 .within(1, 8)
                 .dragStep(0.03)
                 .help("Layers of ever finer detail."),
             number("persistence", &Relief::persistence)
                 .within(0, 1)
                 .dragStep(0.005)
                 .keyable()
                 .help("The strength of each against the last."),
             number("ridges", &Relief::ridges)
                 .within(0, 1)
                 .dragStep(0.005)
                 .keyable()
                 .help("From rolling hills to the sharp crests of turbulence."),
             number("clearing", &Relief::clearing)
                 .unit("m")
                 .atLeast(0)
                 .keyable()
                 .help("The radius of level ground round its origin."),
             number("evolution", &Relief::evolution)
                 .within(-1000, 1000)
                 .keyable()
                 .help("Key it, and the land heaves."),
             seed("seed", &Relief::seed).help("Change it for other hills.")})
        lines.push_back(line.in<Terrain>());
    lines.insert(
        lines.end(),
        {color("color", &Terrain::color)
             .label("Colour")
             .keyable()
             .lookOnly()
             .help("Of its surface."),
         reference("pattern", &Terrain::pattern, ObjectRole::Pattern)
             .lookOnly()
             .help("What it is painted with. The colour tints that."),
         flag("collides", &Terrain::collides)
             .section("Collision")
             .structural()
             .help("Whether things hit it and walk on it."),
         number("friction", &Terrain::friction).within(0, 10).dragStep(0.005).help("As a shape's."),
         number("restitution", &Terrain::restitution)
             .within(0, 1)
             .dragStep(0.005)
             .help("As a shape's.")});
    return properties(lines);
}

} // namespace

const Kind& terrainKind() {
    static const Kind kind =
        makeKind<Terrain>("terrain", "Hills of Perlin noise, which collide and can be walked on.",
                          terrainProperties())
            .doing<TerrainBehaviour>()
            .offering({{"Terrain", "terrain", Terrain{}}}, "Nature");
    return kind;
}

} // namespace ember
