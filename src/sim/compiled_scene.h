#pragma once

#include "model/document.h"
#include "model/validation.h"
#include "sim/frame_layout.h"
#include "sim/island_dependencies.h"

namespace ember::sim {

/// An island's plan, with its members as a scene has compiled them.
struct CompiledIsland : IslandPlan {
    std::vector<const CompiledObject*> objects; ///< For each member.

    /// Whether it has one member, on which only its providers and the host act.
    bool isSingle;
};

/// A resolved document with the plans of its islands. It is immutable, so any number of instances
/// on any threads can share it.
class CompiledScene {
public:
    explicit CompiledScene(model::DocumentPtr document);

    const model::DocumentPtr& document() const { return document_; }
    bool wasCompiledFrom(const model::DocumentPtr& document) const {
        return document == document_ ||
               (document_->resolution() && document == document_->resolution()->unresolved);
    }

    /// In the document's order.
    std::span<const CompiledObject> objects() const { return objects_; }
    const std::vector<CompiledIsland>& islands() const { return islands_; }
    bool simulatesPoses() const { return simulatesPoses_; }

    /// That of a frame with every object.
    const std::shared_ptr<const FrameLayout>& layout() const { return layout_; }

    /// The index of the island that steps an object; nothing if the object has no state.
    std::optional<std::size_t> islandOf(const model::ObjectId& id) const;

    /// The time of the 3D scene, which its layer may delay.
    Ticks sceneTimeOf(Ticks time) const;

    /// The last whole step at or before `time`.
    std::int64_t stepAt(Ticks time) const {
        return document_->stepRate().indexAt(sceneTimeOf(time));
    }

private:
    model::DocumentPtr document_;
    std::vector<CompiledObject> objects_;
    std::vector<CompiledIsland> islands_;
    std::shared_ptr<const FrameLayout> layout_;
    bool simulatesPoses_ = false;
    bool has2dObjects_ = false; ///< Only a 2D object can delay the scene.
};

using CompiledScenePtr = std::shared_ptr<const CompiledScene>;

inline CompiledScenePtr compile(model::DocumentPtr document) {
    return std::make_shared<const CompiledScene>(std::move(document));
}

} // namespace ember::sim
