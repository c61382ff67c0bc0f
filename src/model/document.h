#pragma once

#include "model/assets.h"
#include "model/scene_settings.h"

#include <unordered_map>

namespace ember::sim {
/// The poses of simulated objects; see `sim/pose_override.h`. The model only stores them.
struct SimulatedPoses;

/// What plays a document; see `sim/scene_host.h`. The model only stores it.
class SceneHost;
} // namespace ember::sim

namespace ember::model {

/// See `validation.h`.
struct Resolution;

/// Stands for the scene's own settings wherever an object's id is expected.
inline const ObjectId sceneId;

/// A whole scene. Copies are cheap and share their objects, so an edit changes a copy and then
/// publishes it as an immutable `DocumentPtr`, which any thread may read.
class Document {
public:
    /// Only a saved document is edited or written to a file. The others are derived from one, and
    /// each may also be any of those before it.
    enum class Mode {
        Saved,
        Resolved, ///< Its drivers and effect sources are ready to play; see `sim/resolve.h`.
        Looped,   ///< Time repeats, for a seamless loop; see `sim/seamless_loop.h`.
        Posed,    ///< Has simulated poses or a host.
    };

    Document();

    Mode mode() const;

    const Object& scene() const { return *scene_; }
    const SceneSettings& settings() const { return scene_->stored<SceneSettings>(); }

    /// In outliner order among siblings. A parent need not come before its children.
    const std::vector<ObjectPtr>& objects() const { return *objects_; }
    void setObjects(std::vector<ObjectPtr> objects);

    /// Null if there is no such object. `sceneId` finds the scene's settings.
    const Object* find(const ObjectId& id) const;
    const Object& at(const ObjectId& id) const { return *pointerTo(id); }
    const ObjectPtr& pointerTo(const ObjectId& id) const;
    std::size_t indexOf(const ObjectId& id) const { return index_->at(id); }

    /// The object that a reference names. Null if the reference is empty.
    const Object* findReferenced(const ObjectId& id) const {
        return id.empty() ? nullptr : find(id);
    }
    const Object* parentOf(const Object& object) const {
        return findReferenced(object.identity.parent);
    }

    /// Whether a 3D object has a 2D parent, so that the scene's camera places it in the world.
    bool isAnchoredTo2d(const Object& object) const {
        const Object* parent = object.kind().is2d ? nullptr : parentOf(object);
        return parent && parent->kind().is2d;
    }

    /// Whether `id` is `ancestor` or one of its descendants.
    bool isInSubtree(const ObjectId& id, const ObjectId& ancestor) const;

    /// The object itself if it is isolated, or else its nearest isolated ancestor, or null.
    const Object* isolationRootOf(const Object& object) const;

    /// False if `source` is in an isolated subtree that `target` is outside.
    bool mayAffect(const Object& source, const Object& target) const {
        const Object* isolationRoot = isolationRootOf(source);
        return !isolationRoot || isInSubtree(target.id, isolationRoot->id);
    }

    /// Replaces an object with a changed copy. `change` must not alter the id.
    void modify(const ObjectId& id, const std::function<void(Object&)>& change);

    /// Replaces the object that has the same id, even if the two would be saved alike.
    void replace(Object object);

    /// The seed of everything random: the scene's own, unless a playback has another.
    std::int64_t seed() const { return seed_.value_or(settings().seed); }
    void setSeed(std::int64_t seed) { seed_ = seed; }

    /// Null unless the document is resolved.
    const Resolution* resolution() const { return resolution_.get(); }
    void setResolution(std::shared_ptr<const Resolution> resolution) {
        resolution_ = std::move(resolution);
    }

    const Assets& assets() const { return *assets_; }
    void setAssets(Assets assets) { assets_ = std::make_shared<const Assets>(std::move(assets)); }

    /// Empty unless the document is looped.
    const std::optional<Loop>& loop() const { return loop_; }
    Document looped(const std::optional<Loop>& loop) const;

    /// The transforms that simulated objects have computed. Null in a document that is not posed.
    const std::shared_ptr<const sim::SimulatedPoses>& simulatedPoses() const {
        return simulatedPoses_;
    }
    Document posed(std::shared_ptr<const sim::SimulatedPoses> poses) const;

    /// Null unless a game or an effect instance is playing the document.
    const sim::SceneHost* host() const { return host_.get(); }
    void setHost(std::shared_ptr<const sim::SceneHost> host) { host_ = std::move(host); }

    /// A copy that owns nothing, so that threads which make many do not contend for reference
    /// counts. It must not be changed, nor outlive this document or `host`.
    Document borrowedFor(const sim::SceneHost& host) const;

    /// The simulation's step rate. In a loop, it is the nearest rate that makes the loop period a
    /// whole number of steps.
    Rate stepRate() const { return stepRate_; }

    /// Compares the data that is saved to a file, which excludes the assets.
    bool operator==(const Document& other) const;

private:
    using Index = std::unordered_map<ObjectId, std::size_t>;

    struct Borrowing {};
    Document(const Document& owner, Borrowing /*tag*/);

    void store(ObjectPtr object);
    Rate computeStepRate() const;

    ObjectPtr scene_;
    std::shared_ptr<std::vector<ObjectPtr>> objects_; ///< Shared with copies until one is changed.
    std::shared_ptr<const Index> index_;
    std::shared_ptr<const Assets> assets_;
    std::optional<Loop> loop_;
    std::shared_ptr<const sim::SimulatedPoses> simulatedPoses_;
    std::shared_ptr<const sim::SceneHost> host_;
    std::shared_ptr<const Resolution> resolution_;
    std::optional<std::int64_t> seed_;
    Rate stepRate_;
};

using DocumentPtr = std::shared_ptr<const Document>;

inline DocumentPtr publish(Document document) {
    return std::make_shared<const Document>(std::move(document));
}

} // namespace ember::model
