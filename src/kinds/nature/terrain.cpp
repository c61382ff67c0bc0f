#include "kinds/nature/nature.h"

#include "algo/geometry/sheets.h"
#include "algo/noise/noise.h"
#include "core/memo.h"
#include "core/random.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember {
namespace {

/// The settings that determine a terrain's mesh.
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
                 .label("Size")
                 .unit("m")
                 .within(0.001, 100'000)
                 .keyable()
                 .keywords("extent, dimensions, height, landscape")
                 .help("The terrain's width, the most that it rises or falls, and its depth."),
             integer("points", &Relief::points)
                 .label("Resolution")
                 .within(2, 512)
                 .keywords("points, subdivisions")
                 .help("The number of vertices along the terrain's longer side."),
             number("size", &Relief::size)
                 .label("Feature size")
                 .unit("m")
                 .within(0.1, 100'000)
                 .dragStep(0.03)
                 .keyable()
                 .keywords("noise scale, frequency")
                 .help("The width of the largest hills."),
             integer("octaves", &Relief::octaves)
                 .within(1, 8)
                 .dragStep(0.03)
                 .keywords("complexity, fractal")
                 .help("The number of noise layers. Each adds finer detail."),
             number("persistence", &Relief::persistence)
                 .within(0, 1)
                 .dragStep(0.005)
                 .keyable()
                 .keywords("roughness, gain")
                 .help("The strength of each octave relative to the one before. Higher values give "
                       "rougher ground."),
             number("ridges", &Relief::ridges)
                 .within(0, 1)
                 .dragStep(0.005)
                 .keyable()
                 .keywords("mountains, turbulence")
                 .help("Blends from rolling hills at 0 to sharp ridges at 1."),
             number("clearing", &Relief::clearing)
                 .label("Flat radius")
                 .unit("m")
                 .atLeast(0)
                 .keyable()
                 .keywords("clearing, flatten")
                 .help("The radius of the level ground around the terrain's origin."),
             number("evolution", &Relief::evolution)
                 .within(-1000, 1000)
                 .keyable()
                 .keywords("phase, offset")
                 .help("Moves to a different slice of the noise. Key it to make the ground heave."),
             seed("seed", &Relief::seed)
                 .keywords("random")
                 .help("Change the seed for different hills.")})
        lines.push_back(line.in<Terrain>());
    lines.insert(
        lines.end(),
        {color("color", &Terrain::color)
             .label("Colour")
             .keyable()
             .lookOnly()
             .keywords("albedo, material")
             .help("The colour of the ground."),
         reference("pattern", &Terrain::pattern, ObjectRole::Pattern)
             .lookOnly()
             .keywords("material")
             .help("A procedural 3D texture for the ground, such as marble. The colour tints it."),
         flag("collides", &Terrain::collides)
             .section("Collision")
             .label("Acts as collider")
             .structural()
             .keywords("collides, collision")
             .help("Lets other objects collide with the terrain and walk on it."),
         number("friction", &Terrain::friction)
             .within(0, 10)
             .dragStep(0.005)
             .help("Sets how strongly the ground resists sliding, as it does for a shape."),
         number("restitution", &Terrain::restitution)
             .within(0, 1)
             .dragStep(0.005)
             .keywords("bounciness, elasticity")
             .help("Sets how bouncy the ground is, as it does for a shape.")});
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
