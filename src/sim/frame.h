#pragma once

#include "algo/mesh.h"
#include "algo/outline.h"
#include "sim/pose.h"
#include "sim/view.h"

namespace ember {

/// A lit mesh.
struct Surface {
    MeshPtr mesh;
    glm::dmat4 world{1};
    glm::vec4 color{1}; ///< Premultiplied linear light.
};

/// Many small things in world space, as parallel arrays, drawn as camera-facing sprites.
struct Population {
    std::string name; ///< What they are, in the plural: "particles".
    std::vector<std::uint64_t> ids;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> velocities;
    std::vector<float> ages;       ///< Seconds.
    std::vector<float> sizes;      ///< Full width in metres.
    std::vector<glm::vec4> colors; ///< Premultiplied linear light.
    ImagePtr sprite;
    bool additive = false;

    std::size_t count() const { return ids.size(); }
    void resize(std::size_t count);
};

/// One object at one time, in terms that need no knowledge of its kind.
struct FrameObject {
    ObjectId id;
    std::string kind;
    Pose pose;
    bool visible = true;
    std::vector<Surface> surfaces;
    std::optional<Population> population;
    std::optional<Lens> lens;
    Outline guide;                     ///< In the object's space. Only the editor draws it.
    std::vector<std::string> warnings; ///< About what happened while simulating it.

    /// Of its surfaces and its population.
    Bounds bounds() const;

    /// Nothing unless it has a lens.
    std::optional<View> view() const;
};

/// The evaluated scene: all that the renderer and the exporters see.
struct Frame {
    Ticks time = 0;
    glm::vec4 background{0}; ///< Premultiplied linear light.
    std::vector<FrameObject> objects;

    const FrameObject* find(const ObjectId& id) const;
};

using FramePtr = std::shared_ptr<const Frame>;

/// Covers everything evaluated but the time itself, and is the same in every run.
std::uint64_t hashOf(const Frame& frame);
std::uint64_t hashOf(const FrameObject& object);

} // namespace ember
