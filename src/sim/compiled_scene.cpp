#include "sim/compiled_scene.h"

#include "sim/image_space.h"
#include "sim/resolve.h"

namespace ember::sim {

CompiledScene::CompiledScene(model::DocumentPtr document)
    : document_(resolveDocument(std::move(document))), islands_(planIslands(*document_)),
      has2dObjects_(std::ranges::any_of(document_->objects(), [](const model::ObjectPtr& object) {
          return object->kind().is2d;
      })) {}

std::optional<std::size_t> CompiledScene::islandOf(const model::ObjectId& id) const {
    const auto found = std::ranges::find_if(
        islands_, [&](const IslandPlan& plan) { return plan.indexOf(id).has_value(); });
    return found == islands_.end() ? std::nullopt : std::optional(found - islands_.begin());
}

Ticks CompiledScene::sceneTimeOf(Ticks time) const {
    return has2dObjects_ ? sceneTimeAt(*document_, time) : time;
}

} // namespace ember::sim
