#pragma once

#include "sim/frame.h"

#include <iosfwd>
#include <span>

namespace tinygltf {
class Model;
}

namespace ember::io {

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
struct SkeletonRecording {
    rigs::RigPtr rig;
    glm::vec4 tint;
    std::shared_ptr<const sim::SurfaceStyle> style;
    std::vector<NodeSample> rootSamples{}; ///< The rig's transform in each visible frame.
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
    int addStaticNode(const std::string& name);

    /// Stores the id as `id` in the node's `extras`, since names need not be unique.
    void setId(int node, const model::ObjectId& id);
    /// Each surface is a primitive. Their transforms are ignored.
    void attachSurfaces(int node, std::span<const sim::Surface> surfaces);
    void attachPoints(int node, const PointCloud& cloud);
    void attachCamera(int node, const sim::Lens& lens, double aspect);
    void attachLight(int node, const sim::Light& light);

    /// Adds a root node, a node for each joint, and the skins.
    void addSkeleton(const std::string& name, SkeletonRecording recording);

    void write(std::ostream& out);

private:
    int addMaterial(const glm::vec4& color, bool lit,
                    const materials::PbrParameters& parameters = {});
    int addTexture(const materials::TextureMap& map);
    void useExtension(const std::string& name);

    /// Returns the accessors of the mesh's attributes by name, and of its indices as "".
    const std::map<std::string, int>& addGeometry(const geometry::MeshPtr& mesh);
    int addBufferView(const void* data, std::size_t bytes, int target);
    int addAccessor(const void* data, std::size_t count, int type, int componentType, int target);
    template <class Value>
    void addChannel(int node, const char* path, const std::vector<std::size_t>& frames,
                    const std::vector<Value>& values, bool isStepped);
    void addSampler(int node, const char* path, const std::vector<std::size_t>& frames, int values,
                    bool isStepped);
    int addPositions(const std::vector<glm::vec3>& positions);
    void animateScale(int node, const std::vector<NodeSample>& samples);

    /// Returns the indices of the mesh and of the accessor for its inverse bind matrices.
    std::pair<int, int> addSkinnedMesh(int node, const SkeletonRecording& recording,
                                       std::size_t partIndex);
    void animateMorphs(int node, const rigs::SkinnedMesh& part,
                       const std::vector<std::vector<double>>& morphs);

    std::vector<float> times_;
    std::unique_ptr<tinygltf::Model> model_;
    std::map<std::vector<std::size_t>, int> timeAccessors_;
    std::map<geometry::MeshPtr, std::map<std::string, int>> geometries_;
    std::map<image::ImagePtr, int> images_;
    std::map<std::pair<image::ImagePtr, image::ImagePtr>, image::ImagePtr>
        packedImages_; ///< By metallic and roughness map.
    std::map<std::tuple<int, std::array<materials::TextureWrap, 2>, bool>, int> textures_;
    std::map<std::uint64_t, int> materials_; ///< By their hash.
    std::optional<int> pointMaterial_;
    std::map<std::vector<std::pair<geometry::MeshPtr, int>>, int>
        meshes_; ///< By geometry and material.
    std::map<std::pair<const rigs::SkinnedMesh*, std::uint64_t>, std::pair<int, int>>
        skinnedMeshes_;
};

} // namespace ember::io
