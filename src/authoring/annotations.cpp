#include "authoring/annotations.h"

#include "authoring/tools.h"

namespace ember {

const Outline& Annotations::guideOf(const ObjectId& id) const {
    static const Outline none;
    const auto found = guides.find(id);
    return found == guides.end() ? none : found->second;
}

Annotations writeAnnotatedFrame(const AuthoringRegistry& registry, const Instance& instance,
                                Frame& frame) {
    Annotations annotations;
    annotations.posed = instance.writeFrame(frame);
    annotations.scriptFaults = instance.scriptFaults();

    const Document& document = *annotations.posed;
    const Ticks sceneTime = instance.scene().sceneTimeOf(frame.time);
    for (std::size_t i = 0; i < frame.objects.size(); ++i) {
        const Object& object = *document.objects()[i];
        const FrameObject& shown = frame.objects[i];
        const Moment moment{document, object, shown.isFlat ? frame.time : sceneTime};
        if (Outline guide = registry.of(object).guide(moment, shown); !guide.empty())
            annotations.guides.emplace(object.id, std::move(guide));
        if (const auto* provider =
                shown.layer ? registry.toolOf<OnionSkinProvider>(object.kind()) : nullptr)
            annotations.onionSkins.emplace(object.id, provider->onionSkins(moment));
    }
    return annotations;
}

Insight overlayFor(const AuthoringRegistry& registry, const Instance& instance,
                   const Focus& focus) {
    const CompiledScene& scene = instance.scene();
    const Document& document = *scene.document();
    Insight insight;
    if (const Object* object = document.follow(focus.object))
        registry.of(*object).explain({document, *object, scene.sceneTimeOf(instance.time())},
                                     insight);

    const std::optional<std::size_t> island = scene.islandOf(focus.object);
    if (!island)
        return insight;
    const IslandPlan& plan = scene.islands()[*island];
    const IslandState& state = instance.state(*island);
    if (state.member(*plan.indexOf(focus.object)).crowd()) {
        const std::optional<IslandState> between =
            focus.member ? instance.stateBetweenSteps(*island) : std::nullopt;
        (between ? *between : state).explain(plan, document, focus, insight);
    }
    return insight;
}

std::optional<Polyline> predictPath(const Instance& instance, const Focus& focus, Ticks span,
                                    const Interrupt& interrupted) {
    const std::optional<std::size_t> island = instance.scene().islandOf(focus.object);
    if (!island)
        return Polyline();

    const Document& document = *instance.scene().document();
    const IslandPlan& plan = instance.scene().islands()[*island];
    const std::size_t member = *plan.indexOf(focus.object);
    IslandState state = instance.state(*island).clone();
    Polyline course;
    for (std::int64_t left = document.steps().indexAt(span); left >= 0; --left) {
        const Crowd crowd = state.member(member).crowd();
        if (!crowd)
            break;
        const auto agent =
            std::ranges::find_if(*crowd, [&](const Body& body) { return body.id == focus.member; });
        if (agent == crowd->end())
            break;
        if (interrupted())
            return std::nullopt;
        course.emplace_back(agent->position);
        state.advance(plan, document);
    }
    return course;
}

} // namespace ember
