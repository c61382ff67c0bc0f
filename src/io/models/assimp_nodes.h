#pragma once

#include "io/models/model_file.h"

#include <assimp/scene.h>

namespace ember::io {

glm::dmat4 toMatrix(const aiMatrix4x4& matrix);

/// The node hierarchy of an Assimp scene. Assimp splits an FBX node with pivots into a chain of
/// helper nodes, which are joined again here. The root's transform goes into its children's.
class AssimpNodes {
public:
    /// Adds the nodes to `file`.
    AssimpNodes(const aiScene& scene, ModelFile& file);

    std::size_t size() const { return chains_.size(); }
    const aiNode& at(std::size_t index) const { return *chains_[index].back(); }
    std::optional<std::size_t> find(const aiString& name) const;

    /// The node channels of an animation. Only those that leave the rest pose are kept.
    rigs::Clip readClip(const aiAnimation& animation, const rigs::Skeleton& skeleton);

private:
    /// Each node's Assimp nodes, from the outermost helper to itself.
    std::vector<std::vector<const aiNode*>> chains_;
    std::map<std::string, std::size_t> indices_;
    glm::dmat4 axisConversion_;
    std::size_t sampleCount_ = 0;
};

/// Assimp counts an animation's time in its own ticks.
double secondsOf(const aiAnimation& animation, double time);

} // namespace ember::io
