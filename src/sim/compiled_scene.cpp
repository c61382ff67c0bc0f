#include "sim/compiled_scene.h"

#include "sim/image_space.h"
#include "sim/resolve.h"

namespace ember::sim {

namespace {

CompiledIsland compileIsland(IslandPlan plan, const model::Document& document,
                             std::span<CompiledObject> objects) {
    CompiledIsland island{std::move(plan), {}, false};
    for (const model::ObjectId& id : island.members) {
        CompiledObject& member = objects[document.indexOf(id)];
        member.hasState = true;
        island.objects.push_back(&member);
    }
    island.isSingle =
        island.members.size() == 1 && island.simulatedObjects.empty() &&
        island.moverLinks.empty() && island.surfaceLinks.empty() && island.flowLinks.empty() &&
        !island.providers.front()->hasMutualForce() &&
        !island.objects.front()->received[static_cast<std::size_t>(InfluenceType::Sound)];
    return island;
}

} // namespace

CompiledScene::CompiledScene(model::DocumentPtr document)
    : document_(resolveDocument(std::move(document))) {
    objects_.reserve(document_->objects().size());
    for (const model::ObjectPtr& object : document_->objects()) {
        objects_.emplace_back(*document_, *object);
        has2dObjects_ |= object->kind().is2d;
    }
    for (IslandPlan& plan : planIslands(*document_)) {
        simulatesPoses_ |= !plan.simulatedObjects.empty();
        islands_.push_back(compileIsland(std::move(plan), *document_, objects_));
    }
    layout_ = std::make_shared<const FrameLayout>(objects_);
}

std::optional<std::size_t> CompiledScene::islandOf(const model::ObjectId& id) const {
    const auto found = std::ranges::find_if(
        islands_, [&](const IslandPlan& plan) { return plan.indexOf(id).has_value(); });
    return found == islands_.end() ? std::nullopt : std::optional(found - islands_.begin());
}

Ticks CompiledScene::sceneTimeOf(Ticks time) const {
    return has2dObjects_ ? sceneTimeAt(*document_, time) : time;
}

} // namespace ember::sim
