#pragma once

#include "algo/rigs/rig.h"
#include "core/result.h"
#include "model/assets.h"
#include "sim/frame.h"

#include <set>

namespace ember::io {

/// Face corners at the same position count as one vertex.
constexpr std::size_t maxMeshVertices = 5'000'000;
constexpr std::size_t maxMeshTriangles = 10'000'000;

/// The contents of an OBJ, PLY, FBX or glTF file, with Y up, and in metres if it gives a unit.
struct ModelFile {
    /// A mesh with one material, at a node.
    struct Part {
        std::size_t node;
        std::shared_ptr<const rigs::SkinnedMesh>
            skin; ///< It has no bones if it moves with its node.
        std::vector<glm::dmat4> instances{glm::dmat4(1)}; ///< In the node's space.
    };

    /// A camera or a light.
    struct Attachment {
        std::size_t node;
        std::optional<sim::Lens> lens{};
        std::optional<sim::Light> light{};
        glm::dquat rotation =
            geometry::identityRotation; ///< It faces −Z after this, in the node's space.
    };

    rigs::Skeleton nodes;
    std::vector<Part> parts;
    std::vector<Attachment> attachments;
    std::vector<rigs::Rig::Morph> morphs;
    std::vector<rigs::Clip> clips;
    bool hasMaterials = false; ///< Or vertex colours.

    std::set<std::string> omissions; ///< What the file has that is not read, each as a sentence.
    std::string warning;             ///< A fault that was worked round, to follow the file's name.
    std::string readError; ///< The first texture that could not be read, in the same form.

    /// Adds a number to the name if it is taken. Returns the node's index.
    std::size_t addNode(rigs::Joint node);

    /// Whether it has a skin or morph targets.
    bool isDeformable() const;

private:
    std::set<std::string> names_;
};

/// What `decodeModel` reads besides the geometry.
struct ModelContents {
    bool materials = true;
    bool clips = true; ///< With cameras, lights, and the skins of an FBX.
};

/// Whether the extension is that of OBJ, PLY, FBX or glTF.
bool isMeshFile(const std::string& path);

/// `bytes` are the contents of `path`, beside which the other files that it needs are found. Those
/// are listed in `externalFiles`, even if it fails.
Result<ModelFile> decodeModel(std::string_view bytes, const std::string& path,
                              ModelContents contents = {},
                              std::vector<std::string>* externalFiles = nullptr);

/// The other files that a model refers to, whether or not they exist.
std::vector<std::string> modelExternalFiles(std::string_view bytes, const std::string& path);

} // namespace ember::io
