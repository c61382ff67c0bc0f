#pragma once

#include "algo/geometry/polylines.h"
#include "algo/volumes/volume.h"
#include "core/buffer.h"
#include "core/heap_optional.h"
#include "model/document.h"
#include "sim/effect_material.h"
#include "sim/environment.h"
#include "sim/layer.h"
#include "sim/pose.h"
#include "sim/state_history.h"
#include "sim/surface.h"
#include "sim/view.h"

namespace ember::sim {

class FrameLayout;
class SurfaceStyle;

/// How a billboard is combined with what is behind it.
enum class BlendMode {
    Alpha,
    Additive,
    Premultiplied, ///< Alpha blending, for a texture whose colours are already premultiplied.
    Multiply,
    Distortion, ///< Draws no colour, but refracts what is behind it.
};

/// How billboards and ribbons are shaded.
struct BillboardMaterial {
    image::Flipbook texture{};
    BlendMode blend = BlendMode::Alpha;
    bool blendsFrames = false;
    bool lit = false;
    bool castsShadow = false;
    float softParticleDistance = 0; ///< Metres over which it fades out in front of a surface.
    float distortion = 0; ///< How far the distortion blend shifts the background, in metres.
    float sortBias = 0;   ///< It is sorted as if it were this many metres nearer to the camera.

    /// Null for the plain material, which is the fastest. A mesh is textured only if it has one.
    std::shared_ptr<const EffectMaterial> effect{};

    /// Compares effect materials by value.
    bool operator==(const BillboardMaterial& other) const;
};

/// What each instance of a batch is drawn as.
enum class RenderMode {
    Hidden,
    Point,              ///< A dot with a fixed size in pixels.
    Billboard,          ///< Faces the camera, rotated by its angle.
    StretchedBillboard, ///< Stretched backwards along its velocity.
    AxialBillboard,     ///< Rotates about its own Y axis to face the camera.
    OrientedQuad,       ///< Lies in its own XY plane.
    Mesh,               ///< An instance of the style's mesh.
};

/// The render settings that all instances of a batch share.
struct InstanceStyle {
    RenderMode renderMode = RenderMode::Billboard;
    BillboardMaterial material;
    geometry::MeshPtr mesh;
    /// If not empty, `frames` selects among these in place of `mesh`.
    std::vector<geometry::MeshPtr> meshFrames;
    /// For meshes with no effect material. May be null.
    std::shared_ptr<const SurfaceStyle> surfaceStyle;
    float heightScale = 1;  ///< Scales each instance along its own Y axis.
    glm::vec3 axisScale{1}; ///< Scales each along its own axes. A negative scale mirrors it.
    /// The point of an instance that is at its position, in multiples of its size.
    glm::vec3 pivot{0};
    float meshReach = 1; ///< The side of the cube about its origin that a generated mesh stays in.
    bool orientsToView = false; ///< `orientations` are relative to the camera's.
    float stretchSeconds = 0; ///< A stretched billboard reaches back to its position this long ago.
    float pointPixels = 1;
    /// From an instance's position to its centre, in multiples of its size.
    glm::vec3 centreOffset{0};
};

/// An object's particles, agents or other instances, as parallel arrays in world space.
struct InstanceBatch : InstanceStyle {
    std::string name; ///< What the instances are, in the plural: "particles".
    Buffer<std::uint64_t> ids;
    Buffer<glm::vec3> positions;
    Buffer<glm::vec3> velocities;
    Buffer<float> ages;       ///< Seconds.
    Buffer<float> sizes;      ///< Full width in metres.
    Buffer<glm::vec4> colors; ///< Premultiplied linear light.

    /// Each of these is empty unless the render mode or the material uses it.
    std::vector<float> angles; ///< Radians, anticlockwise.
    std::vector<glm::quat> orientations;
    std::vector<glm::vec3> headings; ///< A stretched billboard's direction, which it keeps at rest.
    /// Flipbook frames; the fractional part blends towards the next frame.
    std::vector<float> frames;
    std::vector<glm::vec3> scales; ///< Multiplies `axisScale`.
    std::vector<MaterialInputs> materialInputs;

    /// Empty, or a label for each instance, which exports write under `labelKey`: "state" or
    /// "name".
    std::vector<std::string> labels;
    std::string labelKey;

    /// Empty unless some positions are far from the origin. See `core/split_float.h`.
    std::vector<glm::vec3> positionRemainders;

    std::size_t count() const { return ids.size(); }
    glm::dvec3 exactPosition(std::size_t i) const {
        return glm::dvec3(positions[i]) +
               (positionRemainders.empty() ? glm::dvec3(0) : glm::dvec3(positionRemainders[i]));
    }
    /// Sizes the arrays that every batch has. The caller must fill them.
    void resize(std::size_t count);

    /// The size of an instance along its own axes, which is negative where it is mirrored.
    glm::vec3 extentOf(std::size_t i) const {
        return axisScale * glm::vec3(1, heightScale, 1) * sizes[i] *
               (scales.empty() ? glm::vec3(1) : scales[i]);
    }

    /// The diameter that bounds an instance about its position, in multiples of its size.
    float reachOf(std::size_t i) const;

    const geometry::MeshPtr& meshOf(std::size_t i) const {
        return meshFrames.empty() ? mesh : meshFrames[static_cast<std::size_t>(frames[i])];
    }

    /// From a mesh instance's space to the world, for a camera with that orientation.
    glm::dmat4 matrixOf(std::size_t i, const glm::dquat& viewOrientation) const;

    /// How one of its meshes is drawn, as white surfaces at the origin.
    std::vector<Surface> surfacesOf(const geometry::MeshPtr& shown) const;

    /// Mirrors each instance, but not its position, along the axes of `space` whose sign is −1. One
    /// that faces the camera is mirrored on the screen.
    void mirror(const glm::vec3& signs, const glm::quat& space);

    /// Calls `visit` with a pointer to each member that is a parallel array.
    template <class Visit>
    static void forEachArray(Visit visit) {
        using Batch = InstanceBatch;
        std::apply([&](auto... arrays) { (visit(arrays), ...); },
                   std::tuple(&Batch::ids, &Batch::positions, &Batch::velocities, &Batch::ages,
                              &Batch::sizes, &Batch::colors, &Batch::angles, &Batch::orientations,
                              &Batch::headings, &Batch::frames, &Batch::scales,
                              &Batch::materialInputs, &Batch::labels, &Batch::positionRemainders));
    }
};

/// Strips that face the camera along their length, unless they have `rightAxes`.
struct Ribbons {
    struct Point {
        glm::vec3 position;
        float width;
        glm::vec4 color; ///< Premultiplied linear light.
        float v;         ///< From 0 at the texture's top to 1 at its bottom.
    };

    std::vector<Point> points;
    /// One past each ribbon's last point. If there are as many ribbons as the object has instances,
    /// ribbon i belongs to instance i.
    std::vector<std::uint32_t> ends;
    BillboardMaterial material;

    /// Each of these is empty, or has an entry for each point.
    std::vector<glm::vec3> rightAxes{}; ///< Unit vectors towards the texture's right-hand edge.
    std::vector<MaterialInputs> materialInputs{};

    bool isMirrored = false; ///< Whether one that faces the camera has its texture flipped.

    /// Makes a ribbon of the points that were added since the last.
    void endRibbon() { ends.push_back(static_cast<std::uint32_t>(points.size())); }
};

/// The cone of a spot light, as angles from its axis in degrees.
struct SpotCone {
    float inner; ///< Full strength inside it.
    float outer; ///< No light outside it.
};

/// A point, spot or directional light, placed by its object's pose.
struct Light {
    /// If so, it shines along its object's −Z axis; otherwise from its origin.
    bool directional = false;
    glm::vec3 color{1}; ///< Linear light; for a point light, at one metre.
    bool castsShadows = false;
    /// The footage is already lit by it, so shadow catchers show only its shadows.
    bool isInFootage = false;
    std::optional<SpotCone> cone{}; ///< Set for a spot light, which shines along −Z.

    /// Softens the shadows: a directional light's angular diameter in degrees, or else a radius.
    float size = 0;
    bool lightsVolumes = true;
};

/// A point light that a particle or a flame casts, without shadows.
struct ParticleLight {
    glm::vec3 position;
    glm::vec3 color; ///< Linear light, at one metre.
};

/// A posed skeleton. Its skinned meshes are among its object's surfaces.
struct SkeletonInstance {
    rigs::RigPtr rig;
    rigs::SkeletonPose pose;
    glm::dmat4 world{1};                         ///< From the rig's model space.
    glm::vec4 tint{1};                           ///< Linear light, with straight alpha.
    std::shared_ptr<const SurfaceStyle> style{}; ///< Applied to the materials of the rig.
    StateHistory stateHistory{};                 ///< Null unless a state machine drives it.

    /// Set if IK targets changed the pose of a single character.
    std::optional<rigs::SkeletonPose> poseBeforeIk{};

    /// The world matrix of each joint.
    std::vector<glm::dmat4> jointMatrices() const;
};

/// Where a frame object comes from, if an effect instance plays it.
struct NestedOrigin {
    model::ObjectId instance; ///< The outermost instance, which is in the frame's document.
    model::ObjectId parent;   ///< The id of its parent in the frame.
    model::ObjectPtr object;  ///< The object in the source.
};

/// What identifies an object in a frame.
struct ObjectIdentity {
    model::ObjectId id;
    std::string kind;
    std::shared_ptr<const NestedOrigin>
        nestedOrigin; ///< Null for an object of the frame's own document.
};

/// One object at one time, in terms that need no knowledge of its kind.
struct FrameObject : ObjectIdentity {
    /// Defaulted out of line, so that a vector does not first zero all its unused parts.
    FrameObject();

    Pose pose;
    bool visible = true;
    std::vector<Surface> surfaces;
    std::optional<InstanceBatch> instances;
    std::vector<SkeletonInstance> skeletons; ///< If the object has instances, one for each.
    HeapOptional<Ribbons> ribbons;
    volumes::VolumePtr volume;
    std::shared_ptr<const Layer> layer; ///< Layers are stacked in the frame's order, from the back.
    bool is2d = false;                  ///< Its pose is in image space.
    HeapOptional<Lens> lens;
    HeapOptional<Light> light;
    /// If they come from a simulated volume, they light surfaces and particles but no volumes.
    std::vector<ParticleLight> particleLights;

    std::vector<std::string> warnings; ///< Problems that arose while simulating it.
    HeapOptional<Error> readError;     ///< Set if a placeholder replaces a frame of footage.

    /// An object can be in several playbacks of an effect at once. Their particles and surfaces are
    /// merged into it, and these hold the lights and volumes of all but the first. If the
    /// playbacks' styles differ, these also hold the particles and ribbons of each.
    std::vector<FrameObject> otherPlaybacks;

    ObjectIdentity& identity() { return *this; }

    /// Removes what it shows and reports, so that it can be written for another time. If
    /// `keepsInstances`, a small batch is left to be reused.
    void clear(bool keepsInstances);

    /// Whether the particles and ribbons of `otherPlaybacks` are drawn in place of its own.
    bool isDrawnByPlayback() const;

    /// The id of the document's object that it is, or that plays it.
    const model::ObjectId& documentId() const { return nestedOrigin ? nestedOrigin->instance : id; }

    /// The object that it was evaluated from.
    const model::Object& objectIn(const model::Document& document) const {
        return nestedOrigin ? *nestedOrigin->object : document.at(id);
    }

    /// The world bounds of its surfaces, instances, ribbons and simulated volume.
    geometry::Bounds bounds() const;

    /// Nothing unless the object is a camera, and so has a lens.
    std::optional<View> view() const;
};

/// The evaluated scene: all that the renderer and the exporters see.
struct Frame {
    Ticks time = 0;
    glm::vec4 background{0}; ///< Premultiplied linear light.
    model::PostProcess postProcess;

    /// The document's objects in its order, then those that they play. The list is the same at all
    /// times.
    std::vector<FrameObject> objects;

    std::optional<Environment> environment{}; ///< Replaces the default lighting.
    Fog fog{};

    /// Whose identities the objects have, if an instance wrote them. Writing to it again reuses
    /// them.
    std::shared_ptr<const FrameLayout> layout{};

    const FrameObject* find(const model::ObjectId& id) const;
    bool hasLayers() const;

    /// Makes the background transparent. The environment still lights the scene.
    void removeBackground();
};

using FramePtr = std::shared_ptr<const Frame>;

/// The simulation warnings of all the frame's objects, each naming its object.
std::vector<std::string> collectFrameWarnings(const Frame& frame);

/// Hashes everything that was evaluated, except the time itself. It is the same in every run.
std::uint64_t hashOf(const Frame& frame);
std::uint64_t hashOf(const FrameObject& object);

} // namespace ember::sim
