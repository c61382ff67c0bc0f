#pragma once

#include "algo/mesh.h"
#include "algo/outline.h"
#include "sim/pose.h"
#include "sim/view.h"

namespace ember {

/// A placed mesh.
struct Surface {
    MeshPtr mesh;
    glm::dmat4 world{1};
    glm::vec4 color{1}; ///< Premultiplied linear light.
    bool lit = true;
    bool castsShadow = true;
};

enum class Blend {
    Alpha,
    Add,
    Premultiplied, ///< As alpha, for a picture whose colours are already multiplied by their alpha.
    Multiply,
    Haze, ///< It shows nothing of its own, but bends what is behind.
};

/// How sprites and ribbons are painted.
struct Material {
    Flipbook picture{};
    Blend blend = Blend::Alpha;
    bool blendsFrames = false;
    bool lit = false;
    bool castsShadow = false;
    float softness = 0;   ///< Metres over which it fades out in front of a solid.
    float distortion = 0; ///< How far haze shifts what is behind, in metres.
};

/// What each member of a population is drawn as.
enum class Figure {
    Hidden,
    Point,    ///< A dot of so many pixels, at any distance.
    Facing,   ///< A sprite that faces the eye, turned by its angle.
    Streak,   ///< A sprite drawn out behind it along its velocity.
    Axial,    ///< A sprite along its own Y axis, which turns about that to face the eye.
    Oriented, ///< A sprite in its own XY plane.
    Solid,    ///< A mesh.
};

/// Many small things in world space, as parallel arrays.
struct Population {
    std::string name; ///< What they are, in the plural: "particles".
    std::vector<std::uint64_t> ids;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> velocities;
    std::vector<float> ages;       ///< Seconds.
    std::vector<float> sizes;      ///< Full width in metres.
    std::vector<glm::vec4> colors; ///< Premultiplied linear light.

    /// Each of these is empty unless the figure or the material has a use for it.
    std::vector<float> angles; ///< Radians, anticlockwise.
    std::vector<glm::quat> orientations;
    std::vector<float> frames; ///< Of the flipbook; a fraction is on the way to the next.

    Figure figure = Figure::Facing;
    Material material;
    MeshPtr mesh;
    std::vector<MeshPtr> poses; ///< If there are any, `frames` picks among them in place of `mesh`.
    float tallness = 1;         ///< Stretches each along its own Y axis.
    float streakSeconds = 0;    ///< A streak reaches back to where it was this long ago.
    float pointPixels = 1;

    std::size_t count() const { return ids.size(); }
    void resize(std::size_t count);
};

/// Strips that face the eye along their length.
struct Ribbons {
    struct Point {
        glm::vec3 position;
        float width;
        glm::vec4 color; ///< Premultiplied linear light.
        float along;     ///< From 0 at the picture's top to 1 at its bottom.
    };

    std::vector<Point> points;
    std::vector<std::uint32_t> ends; ///< One past each ribbon's last point.
    Material material;
};

struct Light {
    bool directional = false; ///< It shines along its object's −Z axis, or else from its origin.
    glm::vec3 color{1};       ///< Linear light; for a point, at one metre.
    bool castsShadows = false;
};

/// One object at one time, in terms that need no knowledge of its kind.
struct FrameObject {
    ObjectId id;
    std::string kind;
    Pose pose;
    bool visible = true;
    std::vector<Surface> surfaces;
    std::optional<Population> population;
    std::optional<Ribbons> ribbons;
    std::optional<Lens> lens;
    std::optional<Light> light;
    Outline guide;                     ///< In the object's space. Only the editor draws it.
    std::vector<std::string> warnings; ///< About what happened while simulating it.

    /// Of its surfaces, population and ribbons.
    Bounds bounds() const;

    /// Nothing unless it has a lens.
    std::optional<View> view() const;
};

/// The evaluated scene: all that the renderer and the exporters see.
struct Frame {
    Ticks time = 0;
    glm::vec4 background{0}; ///< Premultiplied linear light.
    Finish finish;
    std::vector<FrameObject> objects;

    const FrameObject* find(const ObjectId& id) const;
};

using FramePtr = std::shared_ptr<const Frame>;

/// What went amiss while simulating a frame, each naming its object.
std::vector<std::string> warningsIn(const Frame& frame);

/// Covers everything evaluated but the time itself, and is the same in every run.
std::uint64_t hashOf(const Frame& frame);
std::uint64_t hashOf(const FrameObject& object);

} // namespace ember
