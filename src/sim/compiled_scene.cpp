#include "sim/compiled_scene.h"

#include "sim/picture_space.h"

namespace ember {

CompiledScene::CompiledScene(DocumentPtr document)
    : document_(std::move(document)), islands_(planIslands(*document_)),
      hasFlatObjects_(std::ranges::any_of(
          document_->objects(), [](const ObjectPtr& object) { return object->kind().isFlat; })) {}

std::optional<std::size_t> CompiledScene::islandOf(const ObjectId& id) const {
    const auto found = std::ranges::find_if(
        islands_, [&](const IslandPlan& plan) { return plan.indexOf(id).has_value(); });
    return found == islands_.end() ? std::nullopt : std::optional(found - islands_.begin());
}

Ticks CompiledScene::sceneTimeOf(Ticks time) const {
    return hasFlatObjects_ ? sceneTimeAt(*document_, time) : time;
}

} // namespace ember
