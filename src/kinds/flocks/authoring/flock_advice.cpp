#include "kinds/flocks/authoring/flock_advice.h"

#include "authoring/remedies.h"
#include "core/text.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

std::string titleOf(const Conduct& conduct) {
    return labelFor(conductNames()[static_cast<std::size_t>(conduct.type)]);
}

/// Describes what a behaviour is missing, or returns null. An unused tag is reported elsewhere,
/// like any unknown name.
const char* needOf(const Document& document, const Conduct& conduct) {
    using enum Conduct::Type;
    const Object* target = document.follow(conduct.target);
    const bool suits = target && suitsConduct(conduct, *target);
    const auto unless = [](bool isFine, const char* need) { return isFine ? nullptr : need; };
    switch (conduct.type) {
    case Wander:
    case AvoidObstacles:
    case AvoidAgents:
    case FollowWall:
        return nullptr;
    case FollowPath:
        return unless(suits, "a path with points as its target");
    case FormShape:
        return unless(suits, "a shape or a path as its target");
    case StayContained:
        return unless(!target || suits, "a shape as its target, or none");
    case FollowFlow:
        return unless(!target || suits, "a force as its target, or none for all forces");
    case Interpose:
        return unless(target && !conduct.tag.empty(), "a target, and a tag for the other side");
    default:
        return unless(target || !conduct.tag.empty(), "a target, or a tag that some object has");
    }
}

/// Offers to zero the settings that work against Form shape. Keyed values are left alone, since the
/// artist is animating them.
std::optional<Advice> adviceOnForming(const Object& object) {
    using enum Conduct::Type;
    const std::vector<Conduct>& stack = object.stored<Flock>().behaviours;
    std::vector<std::string> rivals{"min_speed", "separation.weight", "alignment.weight",
                                    "cohesion.weight"};
    bool forms = false;
    for (std::size_t i = 0; i < stack.size(); ++i) {
        const std::string weight = fmt::format("behaviours.{}.weight", i);
        forms =
            forms || (stack[i].type == FormShape && stack[i].weight > 0 && !object.track(weight));
        if (stack[i].isAnyOf(Wander, StayContained))
            rivals.push_back(weight);
    }

    ValuesByPath silenced;
    for (const std::string& path : rivals) {
        if (!object.track(path) && object.value(*Slot::find(object.kind(), path)) != Value(0.0))
            silenced.emplace_back(path, 0.0);
    }
    if (!forms || silenced.empty())
        return std::nullopt;
    return Advice{"Form shape is blurred by Min speed, flocking, Wander and Stay contained. For a "
                  "crisp shape, set them to 0 or key them down.",
                  settingOf("Let it take over", object.id, silenced)};
}

std::optional<Advice> adviceOnStopping(const Object& object) {
    using enum Conduct::Type;
    const auto& flock = object.stored<Flock>();
    const auto stopping = std::ranges::find_if(flock.behaviours, [](const Conduct& conduct) {
        return conduct.isAnyOf(Arrive, Interpose, Hide, FormShape);
    });
    if (stopping == flock.behaviours.end() || flock.minSpeed == 0 ||
        object.isKeyed(&Flock::minSpeed))
        return std::nullopt;
    return Advice{fmt::format("{} cannot bring the agents to rest while Min speed is above 0.",
                              titleOf(*stopping)),
                  settingOf("Let them stop", object.id, {{"min_speed", 0.0}})};
}

} // namespace

bool suitsConduct(const Conduct& conduct, const Object& target) {
    using enum Conduct::Type;

    if (!conduct.isAnyOf(FollowPath, FormShape, StayContained, FollowFlow))
        return !target.kind().isFlat;
    return (conduct.isAnyOf(FollowPath, FormShape) && !splineOf(target, 0).points.empty()) ||
           (conduct.isAnyOf(FormShape, StayContained) && capabilityOf<SurfaceProvider>(target)) ||
           (conduct.type == FollowFlow && provides(target, Influence::Force));
}

Diagnostics doubtsAboutFlock(const Document& document, const Object& object) {
    const auto& flock = object.stored<Flock>();
    Diagnostics all;
    for (std::size_t i = 0; i < flock.behaviours.size(); ++i) {
        const Conduct& conduct = flock.behaviours[i];
        const std::string path = fmt::format("behaviours.{}", i);
        if (const char* need = needOf(document, conduct))
            all.push_back({path, fmt::format("{} needs {}", titleOf(conduct), need)});
        else if (conduct.type != Conduct::Type::Navigate)
            continue;
        else if (const std::optional<std::string> lack = lackOfNavigation(document))
            all.push_back({path, *lack});
        else if (!flock.walks())
            all.push_back({path, "paths lie on the ground, so set the medium to ground"});
    }
    return all;
}

std::vector<Advice> adviceOnFlock(const AuthoringRegistry& registry, const Document& document,
                                  const Object& object) {
    const auto& flock = object.stored<Flock>();
    std::vector<ObjectId> meant{flock.container, flock.goal};
    for (const Conduct& conduct : flock.behaviours) {
        for (const Object* target : objectsMeant(document, conduct.target, conduct.tag))
            meant.push_back(target->id);
    }

    const std::optional<Advice> forming = adviceOnForming(object);
    return adviceAmong(
        {forming ? forming : adviceOnStopping(object),
         flock.collides ? adviceOnWalls(registry, document, object, meant) : std::nullopt});
}

Result<> addTrailsTo(const AuthoringRegistry& registry, Document& document, const ObjectId& id,
                     const Task& task) {
    const Flock flock = document.at(id).stored<Flock>();
    const Wake wake{id, flock.size.at(0.5) / 5, flock.color * Color(1, 1, 1, 0.5), flock.preRoll};
    for (const Kind* kind : task.kinds->kinds()) {
        if (const auto* setup = registry.toolOf<EmitterSetup>(*kind))
            return setOutright(document, addObject(document, *kind, {"Trails", {}, kind->defaults}),
                               setup->toLay(wake));
    }
    return Error{{}, {}, "no kind of emitter can draw trails"};
}

} // namespace ember
