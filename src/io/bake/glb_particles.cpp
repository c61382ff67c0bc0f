#include "io/bake/glb_particles.h"

#include "algo/geometry/primitive.h"

#include <fmt/format.h>

namespace ember {

void ParticleRecording::add(std::size_t frame, const Population& many) {
    // glTF has no billboards, so a sprite is exported as a sphere.
    noun_ = many.name;
    look_.mesh = many.mesh ? many.mesh : unitMesh(Primitive::Sphere);
    look_.lit = many.material.lit;
    if (many.count() == 0)
        return;

    PointCloud& cloud = clouds_[frame] = {many.positions, {}, many.sizes};
    for (const glm::vec4& color : many.colors) {
        cloud.colors.emplace_back(glm::clamp(baseColorOf(color), 0.0F, 1.0F) * 255.0F + 0.5F);
        if (glm::length(color) > glm::length(look_.color))
            look_.color = color;
    }
    usesPoints_ = usesPoints_ || !assignNodes(frame, many);
    if (usesPoints_)
        nodes_.clear();
    bytes_ += many.count() * (usesPoints_ ? PointCloud::bytesPerPoint : sizeof(NodeSample));
}

bool ParticleRecording::assignNodes(std::size_t frame, const Population& many) {
    // A reused node stays hidden for one frame between particles, so that its jump is not seen.
    std::size_t candidate = 0;
    const auto takeNode = [&](std::uint64_t id) -> std::optional<std::size_t> {
        if (nodes_.size() < mostNodes_) {
            nodes_.push_back({id});
            return nodes_.size() - 1;
        }
        while (candidate < nodes_.size() && nodes_[candidate].samples.back().frame + 1 >= frame)
            ++candidate;
        return candidate < nodes_.size() ? std::optional(candidate) : std::nullopt;
    };

    std::map<std::uint64_t, std::size_t> living;
    for (std::size_t i = 0; i < many.count(); ++i) {
        const auto known = nodeOfLiving_.find(many.ids[i]);
        const bool goesOn =
            known != nodeOfLiving_.end() && nodes_[known->second].samples.back().frame + 1 == frame;
        const std::optional<std::size_t> node = goesOn ? known->second : takeNode(many.ids[i]);
        if (!node)
            return false;
        living[many.ids[i]] = *node;
        nodes_[*node].samples.push_back(
            {frame, many.positions[i],
             many.orientations.empty() ? glm::quat(noRotation) : many.orientations[i],
             glm::vec3(1, many.tallness, 1) * many.sizes[i]});
    }
    nodeOfLiving_ = std::move(living);
    return true;
}

void ParticleRecording::write(const std::string& objectName, GlbWriter& writer) {
    if (clouds_.empty())
        return;
    const int group = writer.addStillNode(objectName + ' ' + noun_);
    for (Node& node : nodes_)
        writer.giveSurface(writer.addNode(fmt::format("{} {}", objectName, node.firstId), group,
                                          std::move(node.samples)),
                           look_);
    for (; usesPoints_ && !clouds_.empty(); clouds_.erase(clouds_.begin())) {
        const auto& [frame, cloud] = *clouds_.begin();
        writer.givePoints(
            writer.addNode(fmt::format("{} frame {}", objectName, frame), group, {{frame}}), cloud);
    }
}

} // namespace ember
