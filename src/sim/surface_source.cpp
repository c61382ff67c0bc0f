#include "sim/surface_source.h"

#include "core/hash.h"
#include "core/random.h"
#include "sim/behaviour.h"

#include <algorithm>

namespace ember::sim {
namespace {

float dissolvedAmountOf(const Surface& surface) {
    return surface.material && surface.material->dissolve ? surface.material->dissolve->amount : 0;
}

/// The base colour in linear light, or nothing where the surface has a hole.
std::optional<glm::vec3> surfaceColorAt(const Surface& surface,
                                        const procedural::MeshLocation& location, float dissolved) {
    const glm::vec3 tint =
        surface.color.a > 0 ? glm::vec3(surface.color) / surface.color.a : glm::vec3(1);
    if (!surface.material)
        return tint;

    const SurfaceMaterial& material = *surface.material;
    const geometry::Mesh& mesh = *surface.mesh;
    const glm::dvec3 atRest = location.pointOn(*surface.meshAtRest(), glm::dmat4(1)).position;
    glm::vec4 color(tint, 1);
    if (const materials::TextureMap& map = material.map(materials::MapSlot::BaseColor); map.image) {
        const std::vector<glm::vec2>& uvs = map.uvSet == 0 ? mesh.uvs : mesh.secondUvs;
        color *= map.colorAt(uvs.empty() ? glm::vec2(0) : location.blend(uvs));
    }
    if (material.usesVertexColors && !mesh.colors.empty())
        color *= location.blend(mesh.colors);
    if (const std::optional<noise::ProceduralTexture>& pattern = material.pattern)
        color *= glm::vec4(glm::vec3(glm::mix(pattern->darkColor, pattern->lightColor,
                                              static_cast<float>(pattern->valueAt(
                                                  atRest * glm::dvec3(material.patternScale))))),
                           1);

    const bool isCutOut =
        material.alphaMode != materials::AlphaMode::Opaque &&
        color.a < (material.alphaMode == materials::AlphaMode::Mask ? material.alphaCutoff : 0.02F);
    const bool isGone =
        dissolved > 0 && material.dissolve && material.dissolve->field.valueAt(atRest) < dissolved;
    return isCutOut || isGone ? std::nullopt : std::optional<glm::vec3>(color);
}

} // namespace

FrameObject presentSurfaceSource(const Step& step, const model::Object& source, bool isAtStop) {
    const EvalContext context{step.document, source, isAtStop ? step.until : step.interval.begin};
    FrameObject object = presentWithoutState(context);
    if (const auto states = step.influences.surfaceSources.find(source.id);
        states != step.influences.surfaceSources.end())
        (isAtStop ? *states->second.after : *states->second.before)
            .present({step.document, *states->second.compiled, context.time}, object);
    std::erase_if(object.surfaces,
                  [](const Surface& surface) { return surface.mesh->vertices.empty(); });
    return object;
}

SurfaceSource::SurfaceSource(const Step& step, const model::Object& source, Region region)
    : document_(step.document), source_(source),
      region_(region), span_{step.interval.begin, step.until},
      canMove_(poseCanMove(document_, source)),
      later_(snapshotOf(presentSurfaceSource(step, source, true))),
      earlier_(snapshotOf(presentSurfaceSource(step, source, false))) {
    const auto vertexCount = [](const Surface& surface) { return surface.mesh->vertices.size(); };
    if (!std::ranges::equal(earlier_.surfaces, later_.surfaces, {}, vertexCount, vertexCount))
        earlier_ = later_;

    for (const Surface& surface : later_.surfaces) {
        const double area = scatters_.emplace_back(surface.meshAtRest()).area();
        shares_.add(region == Region::Vertices || area == 0
                        ? static_cast<double>(vertexCount(surface))
                        : area);
    }
    if (region == Region::DissolveFront)
        front_ = DissolveFront::of(later_.surfaces);
}

SurfaceSource::Snapshot SurfaceSource::snapshotOf(FrameObject object) {
    return {std::move(object.surfaces),
            geometry::tryInverse(object.pose.matrix).value_or(glm::dmat4(0))};
}

std::optional<DissolveFront::Point> SurfaceSource::locate(std::uint64_t key,
                                                          float dissolved) const {
    if (region_ == Region::DissolveFront)
        return front_ ? front_->sample(dissolved, key) : std::nullopt;
    const std::size_t surface = shares_.sample(hashToUnitInterval(mixBits(~key)));
    const procedural::MeshScatter& scatter = scatters_[surface];
    return DissolveFront::Point{surface,
                                region_ == Region::Vertices
                                    ? scatter.locateVertex(key)
                                    : scatter.locateOnSurface(later_.surfaces[surface].world, key)};
}

std::optional<SurfacePoint> SurfaceSource::sample(std::uint64_t key, Ticks time) const {
    if (shares_.empty())
        return std::nullopt;
    const double seconds = toSeconds(span_.length());
    const double fraction =
        seconds > 0 ? std::clamp(toSeconds(time - span_.begin) / seconds, 0.0, 1.0) : 1;
    const float dissolved =
        glm::mix(dissolvedAmountOf(earlier_.surfaces.front()),
                 dissolvedAmountOf(later_.surfaces.front()), static_cast<float>(fraction));
    const std::optional<DissolveFront::Point> found = locate(key, dissolved);
    if (!found)
        return std::nullopt;

    const auto& [index, location] = *found;
    const Surface& from = earlier_.surfaces[index];
    const Surface& to = later_.surfaces[index];
    const std::optional<glm::vec3> color =
        surfaceColorAt(to, location, region_ == Region::DissolveFront ? 0 : dissolved);
    if (!color)
        return std::nullopt;

    const procedural::ScatterPoint first = location.pointOn(*from.mesh, from.world);
    const procedural::ScatterPoint last = region_ == Region::Vertices && !to.restMesh
                                              ? scatters_[index].sampleVertex(to.world, key)
                                              : location.pointOn(*to.mesh, to.world);
    SurfacePoint point{{glm::mix(first.position, last.position, fraction), last.normal, *color},
                       seconds > 0 ? (last.position - first.position) / seconds : glm::dvec3(0)};

    // The object's own motion is exact, so a fast turn or a jump leaves no points in mid-air.
    if (canMove_ && earlier_.toObject[3].w != 0 && later_.toObject[3].w != 0) {
        const glm::dvec3 start = geometry::transformPoint(earlier_.toObject, first.position);
        const glm::dvec3 travel = geometry::transformPoint(later_.toObject, last.position) - start;
        const glm::dmat4 world = worldPose(document_, source_, time).matrix;
        point.position = geometry::transformPoint(world, start + travel * fraction);
        point.normal = geometry::normalizeOr(
            geometry::normalMatrix(world * later_.toObject) * last.normal, last.normal);
        if (teleportsWithin(document_, source_, span_))
            point.velocity = glm::dvec3(0);
    }
    return point;
}

} // namespace ember::sim
