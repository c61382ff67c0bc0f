#include "kinds/nature/nature.h"

#include "algo/geometry/surface_meshes.h"
#include "algo/noise/noise.h"
#include "core/memoize.h"
#include "core/random.h"
#include "model/property_table.h"
#include "sim/capabilities.h"
#include "sim/surface_style.h"

namespace ember::nature {
namespace {

/// The settings that determine a terrain's mesh.
struct HeightFieldSettings {
    glm::dvec3 extent{30, 3, 30};
    std::int64_t resolution = 100;
    double featureSize = 10;
    std::int64_t octaves = 4;
    double persistence = 0.45;
    double ridges = 0;
    double flatRadius = 0;
    double evolution = 0;
    std::int64_t seed = 0;
};

struct Terrain : HeightFieldSettings {
    image::Color color{0.42, 0.55, 0.3, 1};
    model::ObjectId pattern;
    bool collides = true;
    double friction = 0.6;
    double restitution = 0.1;
    bool castsShadow = false;
    sim::MaterialSettings material;
};

geometry::Mesh buildTerrainMesh(const HeightFieldSettings& heightField, std::uint64_t seed) {
    const glm::dvec2 sides(heightField.extent.x, heightField.extent.z);
    const glm::ivec2 resolution =
        glm::max(glm::ivec2(glm::round(sides / std::max(sides.x, sides.y) *
                                       static_cast<double>(heightField.resolution))),
                 2);
    std::vector<float> heights;
    for (int i = 0; i < resolution.x * resolution.y; ++i) {
        const glm::dvec2 position = (glm::dvec2(glm::ivec2(i % resolution.x, i / resolution.x)) /
                                         glm::dvec2(resolution - 1) -
                                     0.5) *
                                    sides;
        double sum = 0;
        double total = 0;
        double amplitude = 1;
        for (int octave = 0; octave < heightField.octaves;
             ++octave, amplitude *= heightField.persistence) {
            const double noise = noise::perlinNoise(
                glm::dvec3(position.x / heightField.featureSize, 0.37 + heightField.evolution,
                           position.y / heightField.featureSize) *
                    std::ldexp(1, octave),
                hashCombine(seed, octave));
            sum += amplitude * glm::mix(noise, 1 - 2 * std::abs(noise), heightField.ridges);
            total += amplitude;
        }
        const double heightScale =
            heightField.flatRadius > 0
                ? glm::smoothstep(heightField.flatRadius, 3 * heightField.flatRadius,
                                  glm::length(position))
                : 1;
        heights.push_back(static_cast<float>(heightField.extent.y * heightScale * sum / total));
    }
    return geometry::heightFieldMesh(resolution, sides, heights);
}

class TerrainBehaviour : public sim::Behaviour,
                         public sim::InfluenceProvider,
                         public sim::SurfaceProvider {
public:
    bool provides(const model::Object& object, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Collider && object.stored<Terrain>().collides;
    }

    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override {
        const auto& terrain = object.stored<Terrain>();
        const collision::ObstacleShape shape{
            collision::ObstacleShape::Type::Mesh,
            sim::worldPose(document, object, interval.begin).matrix,
            sim::worldPose(document, object, interval.end).matrix,
            {},
            meshAt({document, object, interval.end})};
        influences.colliders.push_back({shape, terrain.restitution, terrain.friction, object.id});
    }

    sim::Surface surface(const sim::EvalContext& context) const override {
        return sim::Surface{meshAt(context),
                            sim::worldPose(context.document, context.object, context.time).matrix};
    }

    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const auto terrain = context.object.settingsAt<Terrain>(context.time);
        sim::SurfaceStyle(terrain.material, context.document.assets(), geometry::UvProjection::Top)
            .withPattern(sim::proceduralTextureOf(context.document, terrain.pattern, context.time))
            .addSurfaces({meshAt(context), frameObject.pose.matrix,
                          image::toPremultipliedLinear(terrain.color), true, terrain.castsShadow},
                         frameObject.surfaces);
    }

private:
    static geometry::MeshPtr meshAt(const sim::EvalContext& context) {
        const auto terrain = context.object.settingsAt<Terrain>(context.time);
        const HeightFieldSettings& heightField = terrain;
        const std::uint64_t seed =
            KeyedRandom(context.document.seed(), context.object.id, heightField.seed).key();
        return memoize<geometry::Mesh, 8>(Hasher().value(heightField).value(seed).result(),
                                          [&] { return buildTerrainMesh(heightField, seed); });
    }
};

model::Properties terrainProperties() {
    using namespace model::table;
    PropertyTable<Terrain> lines;
    for (const PropertyBuilder<HeightFieldSettings>& line : PropertyTable<HeightFieldSettings>{
             vector("extent", &HeightFieldSettings::extent)
                 .section("Terrain")
                 .label("Size")
                 .unit("m")
                 .within(0.001, 100'000)
                 .keyable()
                 .keywords("extent, dimensions, height, landscape")
                 .help("The terrain's width, the most that it rises or falls, and its depth."),
             integer("points", &HeightFieldSettings::resolution)
                 .label("Resolution")
                 .within(2, 512)
                 .keywords("points, subdivisions")
                 .help("The number of vertices along the terrain's longer side."),
             number("size", &HeightFieldSettings::featureSize)
                 .label("Feature size")
                 .unit("m")
                 .within(0.1, 100'000)
                 .dragStep(0.03)
                 .keyable()
                 .keywords("noise scale, frequency")
                 .help("The width of the largest hills."),
             integer("octaves", &HeightFieldSettings::octaves)
                 .within(1, 8)
                 .dragStep(0.03)
                 .keywords("complexity, fractal")
                 .help("The number of noise layers. Each adds finer detail."),
             number("persistence", &HeightFieldSettings::persistence)
                 .within(0, 1)
                 .dragStep(0.005)
                 .keyable()
                 .keywords("roughness, gain")
                 .help("The strength of each octave relative to the one before. Higher values give "
                       "rougher ground."),
             number("ridges", &HeightFieldSettings::ridges)
                 .within(0, 1)
                 .dragStep(0.005)
                 .keyable()
                 .keywords("mountains, turbulence")
                 .help("Blends from rolling hills at 0 to sharp ridges at 1."),
             number("clearing", &HeightFieldSettings::flatRadius)
                 .label("Flat radius")
                 .unit("m")
                 .atLeast(0)
                 .keyable()
                 .keywords("clearing, flatten")
                 .help("The radius of the level ground around the terrain's origin."),
             number("evolution", &HeightFieldSettings::evolution)
                 .within(-1000, 1000)
                 .keyable()
                 .keywords("phase, offset")
                 .help("Moves to a different slice of the noise. Key it to make the ground heave."),
             seed("seed", &HeightFieldSettings::seed)
                 .keywords("random")
                 .help("Change the seed for different hills.")})
        lines.push_back(line.in<Terrain>());
    lines.insert(
        lines.end(),
        {color("color", &Terrain::color)
             .label("Colour")
             .keyable()
             .appearanceOnly()
             .keywords("albedo, material")
             .help("The colour of the ground."),
         reference("pattern", &Terrain::pattern, model::ObjectRole::Pattern)
             .appearanceOnly()
             .keywords("material")
             .help("A procedural 3D texture for the ground, such as marble. The colour tints it."),
         flag("casts_shadow", &Terrain::castsShadow)
             .label("Cast shadows")
             .appearanceOnly()
             .help("Makes the hills cast shadows.")});
    appendProperties(lines, &Terrain::material, sim::materialSettingsTable());
    lines.insert(
        lines.end(),
        {flag("collides", &Terrain::collides)
             .section("Collision")
             .label("Collider")
             .structural()
             .keywords("collides, collision")
             .help("Lets other objects collide with the terrain and walk on it."),
         number("friction", &Terrain::friction)
             .within(0, 10)
             .dragStep(0.005)
             .help("Sets how strongly the ground resists sliding, as it does for a shape."),
         number("restitution", &Terrain::restitution)
             .label("Bounciness")
             .within(0, 1)
             .dragStep(0.005)
             .keywords("bounciness, elasticity")
             .help("Sets how bouncy the ground is, as it does for a shape.")});
    return properties(lines);
}

Terrain defaultTerrain() {
    Terrain terrain;
    terrain.castsShadow = true;
    return terrain;
}

} // namespace

const model::Kind& terrainKind() {
    static const model::Kind kind =
        model::makeKind<Terrain>("terrain",
                                 "Hills of Perlin noise, which collide and can be walked on.",
                                 terrainProperties())
            .withBehaviour<TerrainBehaviour>()
            .withTemplates({{"Terrain", "terrain", defaultTerrain()}}, "Nature")
            .withRoles({model::ObjectRole::Surface});
    return kind;
}

} // namespace ember::nature
