#include "kinds/titles/extrusion_behaviour.h"

#include "core/memoize.h"
#include "core/random.h"
#include "sim/surface_style.h"

#include <numeric>

namespace ember::titles {
namespace {

/// For each part, how many staggers it waits.
std::vector<double> turnsOfParts(std::size_t count, PartAnimation::Order order,
                                 const KeyedRandom& random) {
    std::vector<double> turns(count);
    std::iota(turns.begin(), turns.end(), 0);
    if (order == PartAnimation::Order::Backward)
        std::ranges::reverse(turns);
    if (order == PartAnimation::Order::Random)
        std::ranges::sort(turns, {}, [&](double turn) {
            return random.bits(static_cast<std::uint64_t>(turn), 0);
        });
    if (order == PartAnimation::Order::FromCentre) {
        for (double& turn : turns)
            turn = std::floor(std::abs(turn - static_cast<double>(count - 1) / 2));
    }
    return turns;
}

/// With no parts, it is one point at the origin.
geometry::Mesh mergeParts(const ExtrudedParts& parts, const std::vector<glm::dmat4>& matrices) {
    if (parts.meshes.empty())
        return {{{glm::vec3(0), {0, 0, 1}}}, {}};
    geometry::Mesh merged;
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        const std::size_t first = merged.vertices.size();
        geometry::appendMesh(merged, *parts.meshes[i]);
        for (geometry::Vertex& vertex : std::span(merged.vertices).subspan(first))
            vertex = {geometry::transformPoint(matrices[i], vertex.position),
                      geometry::normalizeOr(glm::dmat3(matrices[i]) * glm::dvec3(vertex.normal),
                                            vertex.normal)};
    }
    return merged;
}

} // namespace

ExtrudedParts::ExtrudedParts(std::vector<geometry::Mesh> parts, std::vector<glm::vec4> partColors)
    : colors(std::move(partColors)) {
    geometry::Bounds bounds;
    for (const geometry::Mesh& mesh : parts)
        bounds.add(geometry::computeBounds(mesh));
    const glm::dvec2 size = glm::max(glm::dvec2(bounds.max - bounds.min), 1e-9);
    for (geometry::Mesh& mesh : parts) {
        // A side continues the image outwards, so that it is not one streak.
        for (const geometry::Vertex& vertex : mesh.vertices) {
            const glm::dvec2 point = glm::dvec2(vertex.position) +
                                     glm::dvec2(vertex.normal) * (bounds.max.z - vertex.position.z);
            mesh.uvs.emplace_back(glm::dvec2(point.x - bounds.min.x, bounds.max.y - point.y) /
                                  size);
        }
        meshes.push_back(std::make_shared<const geometry::Mesh>(std::move(mesh)));
    }
}

std::vector<ExtrusionBehaviour::PartPose>
ExtrusionBehaviour::poseParts(const sim::EvalContext& context, const ExtrudedParts& parts) const {
    const PartAnimation& stored = storedSettings(context.object).parts;
    const std::vector<double> turns = turnsOfParts(
        parts.meshes.size(), stored.order, KeyedRandom(context.document.seed(), context.object.id));
    const bool isAnimated = context.object.isKeyed(model::ObjectPart::Settings);

    std::vector<PartPose> poses;
    for (std::size_t i = 0; i < turns.size(); ++i) {
        const PartAnimation part =
            isAnimated
                ? settingsAt(context.object, context.time - toTicks(turns[i] * stored.stagger))
                      .parts
                : stored;
        const glm::dvec3 centre = geometry::worldBoundsOf(parts.meshes[i], glm::dmat4(1)).centre();
        poses.push_back({glm::translate(glm::dmat4(1), part.position) *
                             geometry::transformAboutPivot(
                                 centre, glm::mat3_cast(geometry::fromEulerDegrees(part.rotation)) *
                                             part.scale),
                         part.opacity});
    }
    return poses;
}

void ExtrusionBehaviour::present(const sim::EvalContext& context,
                                 sim::FrameObject& frameObject) const {
    const Extrusion settings = settingsAt(context.object, context.time);
    const ExtrudedPartsPtr parts = partsAt(context);
    if (parts->meshes.empty())
        return;
    sim::SurfaceStyle style(settings.material, context.document.assets());
    style.withDissolve(settings.dissolve, parts->meshes);

    const std::vector<PartPose> poses = poseParts(context, *parts);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const glm::vec4 color = image::toPremultipliedLinear(settings.color) * parts->colors[i] *
                                static_cast<float>(poses[i].opacity);
        frameObject.surfaces.push_back(
            style.styled({parts->meshes[i], frameObject.pose.matrix * poses[i].matrix, color, true,
                          settings.castsShadow}));
    }
}

sim::Surface ExtrusionBehaviour::surface(const sim::EvalContext& context) const {
    const ExtrudedPartsPtr parts = partsAt(context);
    std::vector<glm::dmat4> matrices;
    for (const PartPose& pose : poseParts(context, *parts))
        matrices.push_back(pose.matrix);

    constexpr std::size_t cachedMeshes = 16;
    return {memoize<geometry::Mesh, cachedMeshes>(std::pair(parts, matrices),
                                                  [&] { return mergeParts(*parts, matrices); }),
            sim::worldPose(context.document, context.object, context.time).matrix};
}

bool ExtrusionBehaviour::provides(const model::Object& object, sim::InfluenceType influence) const {
    return influence == sim::InfluenceType::Collider && storedSettings(object).collides;
}

/// An object that is made from this one's parts, such as its shards, starts inside it.
bool ExtrusionBehaviour::canReach(const model::Document& /*document*/,
                                  const model::Object& provider,
                                  const model::Object& receiver) const {
    return std::ranges::none_of(receiver.kind().properties, [&](const model::Property& property) {
        return property.role == model::ObjectRole::Extrusion &&
               receiver.value(model::PropertyPath(property)) == model::Value(provider.id);
    });
}

void ExtrusionBehaviour::addInfluences(const model::Document& document, const model::Object& object,
                                       Interval interval, sim::Influences& influences) const {
    const Extrusion settings = settingsAt(object, interval.middle());
    if (sim::poseCanMove(document, object) && sim::teleportsWithin(document, object, interval))
        interval.begin = interval.end;
    const sim::Surface last = surface({document, object, interval.end});
    if (last.mesh->indices.empty())
        return;
    const collision::ObstacleShape shape{collision::ObstacleShape::Type::Mesh,
                                         sim::worldPose(document, object, interval.begin).matrix,
                                         last.world,
                                         {},
                                         last.mesh};
    influences.colliders.push_back({shape, settings.restitution, settings.friction, object.id});
}

} // namespace ember::titles
