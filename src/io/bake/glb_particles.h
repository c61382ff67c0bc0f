#pragma once

#include "io/bake/glb_writer.h"

namespace ember {

/// One object's particles or agents over all frames, for a GLB.
///
/// Each particle gets its own node until the limit is reached, and then reuses the node of a dead
/// particle. If more are alive at once than there are nodes, each frame becomes a point mesh.
class ParticleRecording {
public:
    explicit ParticleRecording(std::size_t mostNodes) : mostNodes_(mostNodes) {}

    /// Frames must be added in order.
    void add(std::size_t frame, const Population& many);

    bool usesPoints() const { return usesPoints_; }
    const std::string& noun() const { return noun_; }

    /// The approximate size that this recording will add to the file.
    std::size_t bytes() const { return bytes_; }

    void write(const std::string& objectName, GlbWriter& writer);

private:
    struct Node {
        std::uint64_t firstId;
        std::vector<NodeSample> samples{};
    };

    /// Returns false if there are too few nodes.
    bool assignNodes(std::size_t frame, const Population& many);

    std::size_t mostNodes_;
    std::string noun_;
    Surface look_{.mesh = nullptr, .color = glm::vec4(0)};
    std::vector<Node> nodes_;
    std::map<std::uint64_t, std::size_t> nodeOfLiving_;
    std::map<std::size_t, PointCloud> clouds_; ///< By frame.
    bool usesPoints_ = false;
    std::size_t bytes_ = 0;
};

} // namespace ember
