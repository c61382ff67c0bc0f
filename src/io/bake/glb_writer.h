#pragma once

#include "sim/frame.h"

#include <iosfwd>

namespace tinygltf {
class Model;
}

namespace ember {

/// A node's transform at one frame.
struct NodeSample {
    std::size_t frame = 0; ///< An index into the writer's times.
    glm::vec3 position{0};
    glm::quat orientation{1, 0, 0, 0};
    glm::vec3 scale{1};
};

/// One frame of particles, written as a glTF point primitive.
struct PointCloud {
    static constexpr std::size_t bytesPerPoint = 20;

    std::vector<glm::vec3> positions;
    std::vector<glm::u8vec4> colors; ///< Linear, with straight alpha.
    std::vector<float> sizes;
};

/// Converts a premultiplied linear colour to a glTF base colour. glTF has no additive blending, so
/// an additive colour gets enough alpha to be visible.
glm::vec4 baseColorOf(const glm::vec4& light);

/// Throws `std::length_error` if `dataBytes` is more than a GLB can hold.
void checkGlbSize(std::size_t dataBytes);

/// The animation of one skeleton instance over all frames.
struct PuppetRecording {
    RigPtr rig;
    glm::vec4 tint;
    std::vector<NodeSample> places{}; ///< The rig's transform in each visible frame.
    std::vector<std::vector<NodeSample>> joints{};
    std::vector<std::vector<double>> morphs{}; ///< By frame.
};

/// Assembles a binary glTF file with one animation. Nodes are identified by index.
class GlbWriter {
public:
    static constexpr int noParent = -1;

    /// `times` holds each frame's time, in seconds.
    explicit GlbWriter(std::vector<float> times);
    ~GlbWriter();
    GlbWriter(const GlbWriter&) = delete;
    GlbWriter& operator=(const GlbWriter&) = delete;

    /// `samples` must be in order and not empty. In frames without a sample, the node's scale is 0.
    int addNode(const std::string& name, int parent, std::vector<NodeSample> samples);
    int addStillNode(const std::string& name);

    /// Stores the id as `id` in the node's `extras`, since names need not be unique.
    void giveId(int node, const ObjectId& id);
    void giveSurface(int node, const Surface& surface);
    void givePoints(int node, const PointCloud& cloud);
    void giveLens(int node, const Lens& lens, double aspect);
    void giveLight(int node, const Light& light);

    /// Adds a root node, a node for each joint, and the skins.
    void addPuppet(const std::string& name, PuppetRecording recording);

    void write(std::ostream& out);

private:
    int addMaterial(const glm::vec4& color, bool lit);
    int addView(const void* data, std::size_t bytes, int target);
    int addAccessor(const void* data, std::size_t count, int type, int componentType, int target);
    template <class Value>
    void addChannel(int node, const char* path, const std::vector<std::size_t>& frames,
                    const std::vector<Value>& values, bool steps);
    void addSampler(int node, const char* path, const std::vector<std::size_t>& frames, int values,
                    bool steps);
    int addPositions(const std::vector<glm::vec3>& positions);
    void animateScale(int node, const std::vector<NodeSample>& samples);

    /// Returns the indices of the mesh and of the accessor for its inverse bind matrices.
    std::pair<int, int> addSkinnedMesh(int node, const Rig& rig, const SkinPart& part,
                                       const glm::vec4& tint);
    void addTexture(int mesh, const SkinPart& part);
    void animateMorphs(int node, const SkinPart& part,
                       const std::vector<std::vector<double>>& morphs);

    std::vector<float> times_;
    std::unique_ptr<tinygltf::Model> model_;
    std::map<std::vector<std::size_t>, int> timeAccessors_;
    std::map<MeshPtr, std::array<int, 3>> geometries_; ///< Positions, normals and indices.
    std::map<ImagePtr, int> textures_;
    std::optional<int> pointMaterial_;
    std::map<std::tuple<MeshPtr, std::vector<double>, bool>, int> meshes_;
    std::map<std::pair<const SkinPart*, std::array<float, 4>>, std::pair<int, int>> skinned_;
};

} // namespace ember
