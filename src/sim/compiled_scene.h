#pragma once

#include "model/document.h"
#include "sim/dependencies.h"

namespace ember {

/// A document with the plans of its islands. It is immutable, so any number of instances on any
/// threads can share it.
class CompiledScene {
public:
    explicit CompiledScene(DocumentPtr document);

    const DocumentPtr& document() const { return document_; }
    const std::vector<IslandPlan>& islands() const { return islands_; }

    /// The index of the island that steps an object; nothing if the object has no state.
    std::optional<std::size_t> islandOf(const ObjectId& id) const;

    /// The time of the 3D scene, which its layer may delay.
    Ticks sceneTimeOf(Ticks time) const;

    /// The last whole step at or before `time`.
    std::int64_t stepAt(Ticks time) const { return document_->steps().indexAt(sceneTimeOf(time)); }

private:
    DocumentPtr document_;
    std::vector<IslandPlan> islands_;
    bool hasFlatObjects_; ///< Only a 2D object can delay the scene.
};

using CompiledScenePtr = std::shared_ptr<const CompiledScene>;

inline CompiledScenePtr compile(DocumentPtr document) {
    return std::make_shared<const CompiledScene>(std::move(document));
}

} // namespace ember
