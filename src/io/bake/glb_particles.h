#pragma once

#include "io/bake/glb_writer.h"

namespace ember {

/// One object's particles or agents over all frames, for a GLB.
///
/// Each gets a node of its own until the limit is reached, and after that the node of one that has
/// died. If more are alive at once than there are nodes, each frame becomes a mesh of points.
class ParticleRecording {
public:
    explicit ParticleRecording(std::size_t mostNodes) : mostNodes_(mostNodes) {}

    /// Frames come in order.
    void add(std::size_t frame, const Population& many);

    bool usesPoints() const { return usesPoints_; }
    const std::string& noun() const { return noun_; }

    /// About how much it will add to the file.
    std::size_t bytes() const { return bytes_; }

    void write(const std::string& objectName, GlbWriter& writer);

private:
    struct Node {
        std::uint64_t firstId;
        std::vector<NodeSample> samples{};
    };

    /// False if there are too few.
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
