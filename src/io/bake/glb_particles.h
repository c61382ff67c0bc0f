#pragma once

#include "io/bake/glb_writer.h"

namespace ember::io {

/// One object's particles or agents over all frames, for a GLB.
///
/// Each particle gets its own node until the limit is reached, and then reuses the node of a dead
/// particle. If more are alive at once than there are nodes, each frame becomes a point mesh.
class ParticleRecording {
public:
    explicit ParticleRecording(std::size_t maxNodes) : maxNodes_(maxNodes) {}

    /// Frames must be added in order.
    void addFrame(std::size_t frame, const sim::InstanceBatch& instances);

    bool usesPoints() const { return usesPoints_; }
    const std::string& instanceLabel() const { return instanceLabel_; }

    /// The approximate size that this recording will add to the file.
    std::size_t estimatedBytes() const { return bytes_; }

    void write(const std::string& objectName, GlbWriter& writer);

private:
    struct Node {
        std::uint64_t firstId;
        std::vector<NodeSample> samples{};
    };

    /// Returns false if there are too few nodes.
    bool assignNodes(std::size_t frame, const sim::InstanceBatch& instances);

    std::size_t maxNodes_;
    std::string instanceLabel_;
    std::vector<sim::Surface> parts_;
    glm::vec4 color_{0}; ///< The brightest that any particle has had.
    std::vector<Node> nodes_;
    std::map<std::uint64_t, std::size_t> nodeByParticleId_;
    std::map<std::size_t, PointCloud> clouds_; ///< By frame.
    bool usesPoints_ = false;
    std::size_t bytes_ = 0;
};

} // namespace ember::io
