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

/// Assembles a glTF binary with one animation. Nodes are known by their indices.
class GlbWriter {
public:
    static constexpr int noParent = -1;

    /// The seconds at which frames fall.
    explicit GlbWriter(std::vector<float> times);
    ~GlbWriter();
    GlbWriter(const GlbWriter&) = delete;
    GlbWriter& operator=(const GlbWriter&) = delete;

    /// `samples` are in order, and not empty. In a frame that has none, its scale is 0.
    int addNode(const std::string& name, int parent, std::vector<NodeSample> samples);
    int addStillNode(const std::string& name);

    void giveSurface(int node, const Surface& surface);
    void giveLens(int node, const Lens& lens, double aspect);
    void giveLight(int node, const Light& light);

    void write(std::ostream& out);

private:
    int addAccessor(const void* data, std::size_t count, int type, int componentType, int target);
    template <class Value>
    void addChannel(int node, const char* path, const std::vector<std::size_t>& frames,
                    const std::vector<Value>& values, bool steps);
    void animateScale(int node, const std::vector<NodeSample>& samples);

    std::vector<float> times_;
    std::unique_ptr<tinygltf::Model> model_;
    std::map<std::vector<std::size_t>, int> timeAccessors_;
    std::map<MeshPtr, std::array<int, 3>> geometries_; ///< Positions, normals and indices.
    std::map<std::tuple<MeshPtr, std::vector<double>, bool>, int> meshes_;
};

} // namespace ember
