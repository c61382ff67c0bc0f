#pragma once

#include "authoring/authoring.h"
#include "authoring/image_editor_layout.h"

/// Optional interfaces of an `Authoring`, found by `AuthoringRegistry::toolOf`.
namespace ember::authoring {

/// A vector property that the viewport shows as a point to drag, in the object's space.
struct Handle {
    std::string path;
    glm::dvec3 value;

    /// A tangent handle's value is an offset from its anchor, and stays aligned with its opposite.
    std::optional<glm::dvec3> anchor{};
    std::string opposite{};

    /// A point to draw a line to, which shows the order of control points that lie off the curve.
    std::optional<glm::dvec3> previous{};

    glm::dvec3 origin{0}; ///< The origin that the value is measured from.
};

/// Has points that can be dragged in the viewport.
class HandleEditor {
public:
    virtual ~HandleEditor() = default;
    virtual std::vector<Handle> handles(const model::Object& object, Ticks time) const = 0;

    /// Adds a point for a click along a unit `ray` in the object's space. `slack` is the pick
    /// tolerance.
    virtual void addHandle(model::Object& /*object*/, const geometry::Ray& /*ray*/,
                           double /*slack*/, Ticks /*time*/) const {}
    virtual void removeHandle(model::Object& /*object*/, std::size_t /*index*/) const {}
};

/// A skeleton's joint being dragged to a point in world space.
struct JointDrag {
    const sim::SkeletonInstance& before;
    std::size_t joint;
    glm::dvec3 target;
    bool rotatesBone; ///< Rotates only the joint's own bone, without pulling the limb along.

    /// If set, the joint stays in place and is rotated by this, in world space.
    std::optional<glm::dquat> rotation{};
};

/// Has a skeleton that can be posed in the viewport.
class SkeletonEditor {
public:
    virtual ~SkeletonEditor() = default;

    /// False for a crowd, whose joints cannot hold attachments.
    virtual bool isSingleSkeleton(const model::Object& object) const = 0;

    /// Adds any list entries that the drag needs to `edited`, and returns new values by path.
    virtual std::map<std::string, model::Value> dragJoint(const sim::EvalContext& context,
                                                          const JointDrag& drag,
                                                          model::Object& edited) const = 0;
};

/// A list entry with a duration, drawn as a strip in the timeline. All times are in seconds.
struct ClipStrip {
    std::string label;
    std::string path; ///< The path of the entry, which has a `start` and a `length`.
    double start = 0;
    double end = 0; ///< When the clip starts to fade out, or to hold its pose.
    double fade = 0;
    bool isEndless = false;           ///< The clip never fades out.
    std::vector<double> loopStarts{}; ///< The times at which the clip repeats.
    std::vector<std::pair<double, std::string>> events{};
};

/// Has clips that the timeline shows as strips.
class ClipStripProvider {
public:
    virtual ~ClipStripProvider() = default;
    virtual std::vector<ClipStrip> clipStrips(const model::Document& document,
                                              const model::Object& object) const = 0;
};

/// One entry of an emitter's burst list, in scene time.
struct BurstTick {
    std::string path; ///< The path of the entry.
    Ticks time = 0;
    Ticks interval = 0;
    std::optional<std::int64_t> count; ///< How many times it fires. Nothing if it never stops.
};

/// Has a bar on the timeline, whose extent is its `sim::EmissionTiming`. Times are the scene's.
class BarEditor {
public:
    virtual ~BarEditor() = default;

    /// Moves the whole bar, with its bursts.
    virtual void setStart(model::Object& object, Ticks start) const = 0;

    /// False if it ends only because it has nothing more to emit.
    virtual bool hasDuration(const model::Object& object) const = 0;

    /// Sets both ends, leaving the bursts where they are. The end may be `distantFuture`.
    virtual void trim(model::Object& object, Interval span) const = 0;

    virtual std::vector<BurstTick> burstTicks(const model::Object& /*object*/) const { return {}; }

    /// The bar grows to include the burst.
    virtual void setBurstTime(model::Object& /*object*/, std::size_t /*index*/,
                              Ticks /*time*/) const {}

    /// Does nothing for a kind that has no bursts.
    virtual void addBurst(model::Object& /*object*/, Ticks /*time*/) const {}
    virtual void removeBurst(model::Object& /*object*/, std::size_t /*index*/) const {}
};

/// Has parameters that follow those of a source until they are set.
class ParameterInheritor {
public:
    virtual ~ParameterInheritor() = default;

    virtual model::Parameters inheritedParameters(const model::Document& document,
                                                  const model::Object& object) const = 0;
};

/// Is edited on images, in a panel above the viewport.
class ImageEditorProvider {
public:
    virtual ~ImageEditorProvider() = default;
    virtual std::optional<ImageEditorLayout>
    imageEditorLayout(const sim::EvalContext& context) const = 0;
};

/// A layer whose earlier images can be shown faintly over it.
class OnionSkinProvider {
public:
    virtual ~OnionSkinProvider() = default;
    virtual std::vector<sim::Layer> onionSkins(const sim::EvalContext& context) const = 0;
};

/// One result of a search, which the artist can apply or ignore.
struct SettingsSearchResult {
    std::string label;
    geometry::Polylines preview; ///< What would happen, in world space.
    std::function<void(model::Object&)> apply;
};

/// Searches for settings that give a result which the artist has described.
class SettingsSearch {
public:
    virtual ~SettingsSearch() = default;

    /// The search may be slow, and runs on any thread.
    virtual Result<std::vector<SettingsSearchResult>>
    search(const model::DocumentPtr& document, const model::ObjectId& id,
           const ProgressCallback& onProgress) const = 0;
};

/// Can be made a collider by the quick fix of another kind.
class ColliderSetup {
public:
    virtual ~ColliderSetup() = default;

    /// The values to set. None if the object collides already, or cannot.
    virtual ValuesByPath colliderValues(const model::Object& object) const = 0;
};

/// A rigid body that the operation of another kind can set up.
class ShatterSetup {
public:
    virtual ~ShatterSetup() = default;

    /// The values that make a new body take the parts of `source`, and break them at `time`.
    virtual ValuesByPath shatterValues(const model::ObjectId& source, Ticks time) const = 0;
};

/// Has a text that is typed in the viewport.
class TextEditor {
public:
    virtual ~TextEditor() = default;

    /// The text property, in which `\n` ends a line.
    virtual std::string textPath() const = 0;

    /// The caret before each character and after the last, from its foot to its top, in the
    /// object's space. The end of a line is a character. Empty if the text cannot be laid out.
    virtual geometry::Polylines carets(const sim::EvalContext& context) const = 0;
};

/// The particle trails that a crowd asks to have drawn behind its agents.
struct ParticleTrailRequest {
    model::ObjectId crowd;
    double width;
    image::Color color;
    double prewarm;
};

/// A baked sheet for an emitter to play, with its six-way maps.
struct FlipbookRequest {
    std::string emission; ///< The three sheets' paths.
    std::string sixWayA;
    std::string sixWayB;
    std::int64_t columns;
    std::int64_t rows;
    Interval span; ///< When it plays.
    bool loops;
    double size; ///< In metres.
    image::Color smokeColor;
    double emissive;
};

/// An emitter that the quick fixes and operations of other kinds can set up.
class EmitterSetup {
public:
    virtual ~EmitterSetup() = default;

    /// The values that make particles take their colours from `source`. Empty if they already have
    /// a colour source.
    virtual ValuesByPath colorSourceValues(const model::Object& object,
                                           const model::ObjectId& source) const = 0;

    /// The values that make a new emitter draw these trails.
    virtual ValuesByPath trailValues(const ParticleTrailRequest& trail) const = 0;

    /// The values that make a new emitter show one billboard with this flipbook.
    virtual ValuesByPath flipbookValues(const FlipbookRequest& flipbook) const = 0;

    /// The values that make a new emitter give off embers from a ball, for a flow to carry.
    virtual ValuesByPath emberValues(double radius, Interval window) const = 0;
};

} // namespace ember::authoring
