#pragma once

#include "algo/geometry/mesh.h"
#include "algo/geometry/outline.h"
#include "algo/noise/pattern.h"
#include "algo/volumes/volume.h"
#include "sim/journal.h"
#include "sim/layer.h"
#include "sim/pose.h"
#include "sim/view.h"

namespace ember {

/// What a surface is to the footage behind the scene.
enum class Presence {
    Solid,
    HoldOut, ///< It stands for something real, and so shows nothing but hides what is behind.
    Catcher, ///< The same, but it shows the difference that the scene makes to its light.
};

/// What a surface has besides its colour.
struct Coat {
    float gloss = 0; ///< Scales its highlights and its reflection, which grows by Fresnel's law.
    glm::vec3 sky{0.55, 0.65, 0.8}; ///< What it reflects, in linear light.

    /// It also reflects the solids, as a level mirror at this height would.
    std::optional<double> mirror{};

    std::optional<Pattern> pattern{};
    glm::vec3 stretch{1}; ///< From the mesh's space to metres, for the pattern.
    Presence presence = Presence::Solid;
    ImagePtr texture{}; ///< Laid on by the mesh's `uvs`, and repeated.
};

/// Null for a plain surface, with no gloss and no pattern.
std::shared_ptr<const Coat> coatOf(double gloss, const std::optional<Pattern>& pattern = {},
                                   const glm::dvec3& stretch = glm::dvec3(1));

/// A placed mesh.
struct Surface {
    MeshPtr mesh;
    glm::dmat4 world{1};
    glm::vec4 color{1}; ///< Premultiplied linear light.
    bool lit = true;
    bool castsShadow = true;
    std::shared_ptr<const Coat> coat{};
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
    float lead = 0;       ///< It is sorted as if it were so many metres nearer.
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

/// What all members of a population have in common.
struct MemberLook {
    Figure figure = Figure::Facing;
    Material material;
    MeshPtr mesh;
    std::vector<MeshPtr> poses; ///< If there are any, `frames` picks among them in place of `mesh`.
    float tallness = 1;         ///< Stretches each along its own Y axis.
    float streakSeconds = 0;    ///< A streak reaches back to where it was this long ago.
    float pointPixels = 1;
    glm::vec3 toMiddle{0}; ///< From a member's position to its middle, in its sizes.
};

/// Many small things in world space, as parallel arrays.
struct Population : MemberLook {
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
    std::vector<glm::vec3> headings; ///< A streak's direction, which it keeps when it stops.
    std::vector<float> frames;       ///< Of the flipbook; a fraction is on the way to the next.

    /// Empty, or a word for each, which exports give under `labelKey`: its "state" or its "name".
    std::vector<std::string> labels;
    std::string labelKey;

    /// Of the positions; empty unless some are far from the origin. See `core/split_float.h`.
    std::vector<glm::vec3> remainders;

    std::size_t count() const { return ids.size(); }
    glm::dvec3 exactPosition(std::size_t i) const {
        return glm::dvec3(positions[i]) +
               (remainders.empty() ? glm::dvec3(0) : glm::dvec3(remainders[i]));
    }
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
    /// One past each ribbon's last point. If they are as many as the members of the object's
    /// population, each is that member's.
    std::vector<std::uint32_t> ends;
    Material material;
};

struct Light {
    bool directional = false; ///< It shines along its object's −Z axis, or else from its origin.
    glm::vec3 color{1};       ///< Linear light; for a point, at one metre.
    bool castsShadows = false;
    bool isReal = false; ///< The footage has it already, so catchers show only its shadows.
};

/// A posed skeleton. Its skin is among its object's surfaces.
struct Puppet {
    RigPtr rig;
    Posture posture;
    glm::dmat4 world{1}; ///< From the rig's own space.
    glm::vec4 tint{1};   ///< Linear light, with straight alpha.
    Journal journal{};   ///< Null unless a state machine drives it.

    /// Of each joint, in the world.
    std::vector<glm::dmat4> matrices() const;
};

/// One object at one time, in terms that need no knowledge of its kind.
struct FrameObject {
    /// Defaulted out of line, so that a vector does not first zero all its unused parts.
    FrameObject();

    ObjectId id;
    std::string kind;
    Pose pose;
    bool visible = true;
    std::vector<Surface> surfaces;
    std::optional<Population> population;
    std::vector<Puppet> puppets; ///< With a population, one for each member.
    std::optional<Ribbons> ribbons;
    std::shared_ptr<const Volume> volume;
    std::shared_ptr<const Layer> layer; ///< Layers are stacked in the frame's order, from the back.
    bool isFlat = false;                ///< Its pose is in picture space.
    std::optional<Lens> lens;
    std::optional<Light> light;

    std::vector<std::string> warnings; ///< About what happened while simulating it.
    std::optional<Error> readError;    ///< A frame of footage for which a placeholder stands.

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
    bool hasLayers() const;
};

using FramePtr = std::shared_ptr<const Frame>;

/// What went amiss while simulating a frame, each naming its object.
std::vector<std::string> warningsIn(const Frame& frame);

/// Covers everything evaluated but the time itself, and is the same in every run.
std::uint64_t hashOf(const Frame& frame);
std::uint64_t hashOf(const FrameObject& object);

} // namespace ember
