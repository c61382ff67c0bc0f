#include "export/particle_anchors.h"

#include "render/data/billboards.h"

namespace ember::exports {
namespace {

std::vector<ParticleAnchors> billboardAnchorsOf(const sim::InstanceBatch& instances,
                                                const render::RenderView& renderView) {
    render::BillboardQuads quads;
    render::appendQuads(instances, renderView,
                        std::vector(instances.material.texture.frames, glm::vec3(1)), quads);
    const glm::dmat4 toWorld = glm::inverse(renderView.camera.worldToEye());
    std::vector<ParticleAnchors> all;
    for (std::size_t i = 0; i < quads.size(); ++i) {
        const render::BillboardQuad& quad = quads[i];
        if (quad.isEmpty()) {
            all.push_back({instances.positions[i], instances.positions[i], instances.positions[i]});
            continue;
        }
        const glm::vec3 centre = (quad.head.centre + quad.tail.centre) / 2.0F;
        all.push_back({geometry::transformPoint(toWorld, centre),
                       geometry::transformPoint(toWorld, quad.head.centre),
                       geometry::transformPoint(toWorld, centre + quad.head.halfWidth)});
    }
    return all;
}

/// Two directions in a mesh's own space: its plane if it is flat, or else the screen's.
std::array<glm::dvec3, 2> anchorAxesOf(const sim::InstanceBatch& instances, std::size_t i,
                                       const sim::View& camera) {
    const geometry::Bounds bounds = geometry::worldBoundsOf(instances.meshOf(i), glm::dmat4(1));
    const glm::dvec3 sides = bounds.max - bounds.min;
    const glm::dmat3 axes(0.5);
    for (int axis = 0; axis < 3; ++axis) {
        if (sides[axis] < 0.1 * bounds.radius())
            return {axes[(axis + 1) % 3], axes[(axis + 2) % 3]};
    }
    const glm::dmat3 fromScreen =
        glm::inverse(glm::dmat3(instances.matrixOf(i, camera.orientation))) *
        glm::mat3_cast(camera.orientation);
    return {geometry::normalizeOr(fromScreen[0], axes[0]) / 2.0,
            geometry::normalizeOr(fromScreen[1], axes[1]) / 2.0};
}

} // namespace

std::vector<ParticleAnchors> anchorsOf(const sim::InstanceBatch& instances,
                                       const sim::InstanceBatch& reference,
                                       const render::RenderView& renderView) {
    if (instances.renderMode != sim::RenderMode::Mesh)
        return billboardAnchorsOf(instances, renderView);
    std::vector<ParticleAnchors> all;
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const glm::dmat4 world = instances.matrixOf(i, renderView.camera.orientation);
        const auto [first, second] = anchorAxesOf(reference, i, renderView.camera);
        all.push_back({world[3], geometry::transformPoint(world, first),
                       geometry::transformPoint(world, second)});
    }
    return all;
}

sim::InstanceBatch advancedInstances(const sim::InstanceBatch& instances,
                                     const sim::InstanceBatch& later, double seconds) {
    std::unordered_map<std::uint64_t, std::size_t> laterIndices;
    for (std::size_t i = 0; i < later.count(); ++i)
        laterIndices.emplace(later.ids[i], i);

    sim::InstanceBatch advanced = instances;
    std::tie(advanced.axisScale, advanced.heightScale) =
        std::tie(later.axisScale, later.heightScale);
    for (std::size_t i = 0; i < advanced.count(); ++i) {
        const auto found = laterIndices.find(advanced.ids[i]);
        if (found == laterIndices.end() || later.ages[found->second] < advanced.ages[i] ||
            later.sizes[found->second] == 0) {
            advanced.positions[i] += advanced.velocities[i] * static_cast<float>(seconds);
            continue;
        }
        sim::InstanceBatch::forEachArray([&](auto array) {
            if (!(advanced.*array).empty() && !(later.*array).empty())
                (advanced.*array)[i] = (later.*array)[found->second];
        });
    }

    // It is drawn where it would be, even if it has faded out by then.
    advanced.colors = instances.colors;
    advanced.frames = instances.frames;
    return advanced;
}

} // namespace ember::exports
