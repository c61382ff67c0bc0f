#include "authoring/annotations.h"

#include "authoring/tools.h"

namespace ember::authoring {

const geometry::Polylines& Annotations::guideOf(const model::ObjectId& id) const {
    static const geometry::Polylines none;
    const auto found = guides.find(id);
    return found == guides.end() ? none : found->second;
}

Annotations annotate(const AuthoringRegistry& registry, const sim::Instance& instance,
                     const sim::Frame& frame, model::DocumentPtr posed) {
    Annotations annotations;
    annotations.posed = std::move(posed);
    annotations.scriptFailures = instance.scriptFailures();

    const model::Document& document = *annotations.posed;
    const Ticks sceneTime = instance.scene().sceneTimeOf(frame.time);
    for (std::size_t i = 0; i < document.objects().size(); ++i) {
        const model::Object& object = *document.objects()[i];
        const sim::FrameObject& frameObject = frame.objects[i];
        const sim::EvalContext context{document, object, frameObject.is2d ? frame.time : sceneTime};
        if (geometry::Polylines guide = registry.of(object).guide(context, frameObject);
            !guide.empty())
            annotations.guides.emplace(object.id, std::move(guide));
        if (const auto* provider =
                frameObject.layer ? registry.toolOf<OnionSkinProvider>(object.kind()) : nullptr)
            annotations.onionSkins.emplace(object.id, provider->onionSkins(context));
    }
    return annotations;
}

sim::DebugOverlay buildDebugOverlay(const AuthoringRegistry& registry,
                                    const sim::Instance& instance, const sim::DebugFocus& focus) {
    const sim::CompiledScene& scene = instance.scene();
    const model::Document& document = instance.document();
    sim::DebugOverlay overlay;
    if (const model::Object* object = document.findReferenced(focus.object))
        registry.of(*object).addOverlay({document, *object, scene.sceneTimeOf(instance.time())},
                                        overlay);

    const std::optional<std::size_t> island = scene.islandOf(focus.object);
    if (!island)
        return overlay;
    const sim::CompiledIsland& plan = scene.islands()[*island];
    const sim::IslandState& state = instance.state(*island);
    if (state.member(*plan.indexOf(focus.object)).crowd()) {
        const std::optional<sim::IslandState> between =
            focus.instanceId ? instance.stateBetweenSteps(*island) : std::nullopt;
        (between ? *between : state).addOverlay(plan, document, focus, overlay);
    }
    return overlay;
}

std::optional<geometry::Polyline> predictPath(const sim::Instance& instance,
                                              const sim::DebugFocus& focus, Ticks span,
                                              const sim::InterruptCheck& interrupted) {
    const std::optional<std::size_t> island = instance.scene().islandOf(focus.object);
    if (!island)
        return geometry::Polyline();

    const model::Document& document = instance.document();
    const sim::CompiledIsland& plan = instance.scene().islands()[*island];
    const std::size_t member = *plan.indexOf(focus.object);
    sim::IslandState state = instance.state(*island).clone();
    geometry::Polyline path;
    for (std::int64_t remaining = document.stepRate().indexAt(span); remaining >= 0; --remaining) {
        const sim::CrowdSnapshot crowd = state.member(member).crowd();
        if (!crowd)
            break;
        const auto agent = std::ranges::find_if(*crowd, [&](const agents::AgentState& candidate) {
            return candidate.id == focus.instanceId;
        });
        if (agent == crowd->end())
            break;
        if (interrupted())
            return std::nullopt;
        path.emplace_back(agent->position);
        state.advance(plan, document);
    }
    return path;
}

} // namespace ember::authoring
