#include "io/bake/glb_particles.h"

#include "algo/geometry/primitive.h"

#include <fmt/format.h>

namespace ember::io {

void ParticleRecording::addFrame(std::size_t frame, const sim::InstanceBatch& instances) {
    // glTF has no billboards, so a sprite is exported as a sphere.
    instanceLabel_ = instances.name;
    if (parts_.empty())
        parts_ = instances.surfacesOf(
            instances.mesh ? instances.mesh : geometry::unitMesh(geometry::Primitive::Sphere));
    if (instances.count() == 0)
        return;

    PointCloud& cloud = clouds_[frame] = {{instances.positions.begin(), instances.positions.end()},
                                          {},
                                          {instances.sizes.begin(), instances.sizes.end()}};
    for (const glm::vec4& color : instances.colors) {
        cloud.colors.emplace_back(glm::clamp(baseColorOf(color), 0.0F, 1.0F) * 255.0F + 0.5F);
        if (glm::length(color) > glm::length(color_))
            color_ = color;
    }
    usesPoints_ = usesPoints_ || !assignNodes(frame, instances);
    if (usesPoints_)
        nodes_.clear();
    bytes_ += instances.count() * (usesPoints_ ? PointCloud::bytesPerPoint : sizeof(NodeSample));
}

bool ParticleRecording::assignNodes(std::size_t frame, const sim::InstanceBatch& instances) {
    // A reused node stays hidden for one frame between particles, so that its jump is not seen.
    std::size_t candidate = 0;
    const auto acquireNode = [&](std::uint64_t id) -> std::optional<std::size_t> {
        if (nodes_.size() < maxNodes_) {
            nodes_.push_back({id});
            return nodes_.size() - 1;
        }
        while (candidate < nodes_.size() && nodes_[candidate].samples.back().frame + 1 >= frame)
            ++candidate;
        return candidate < nodes_.size() ? std::optional(candidate) : std::nullopt;
    };

    std::map<std::uint64_t, std::size_t> living;
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const auto known = nodeByParticleId_.find(instances.ids[i]);
        const bool keepsNode = known != nodeByParticleId_.end() &&
                               nodes_[known->second].samples.back().frame + 1 == frame;
        const std::optional<std::size_t> node =
            keepsNode ? known->second : acquireNode(instances.ids[i]);
        if (!node)
            return false;
        living[instances.ids[i]] = *node;
        nodes_[*node].samples.push_back(
            {frame,
             instances.mesh && !instances.orientations.empty() && instances.pivot != glm::vec3(0)
                 ? glm::vec3(instances.matrixOf(i, geometry::identityRotation)[3])
                 : instances.positions[i],
             instances.orientations.empty() ? glm::quat(geometry::identityRotation)
                                            : instances.orientations[i],
             instances.extentOf(i)});
    }
    nodeByParticleId_ = std::move(living);
    return true;
}

void ParticleRecording::write(const std::string& objectName, GlbWriter& writer) {
    if (clouds_.empty())
        return;
    const int group = writer.addStaticNode(objectName + ' ' + instanceLabel_);
    for (sim::Surface& part : parts_)
        part.color *= color_;
    for (Node& node : nodes_)
        writer.attachSurfaces(writer.addNode(fmt::format("{} {}", objectName, node.firstId), group,
                                             std::move(node.samples)),
                              parts_);
    for (; usesPoints_ && !clouds_.empty(); clouds_.erase(clouds_.begin())) {
        const auto& [frame, cloud] = *clouds_.begin();
        writer.attachPoints(
            writer.addNode(fmt::format("{} frame {}", objectName, frame), group, {{frame}}), cloud);
    }
}

} // namespace ember::io
