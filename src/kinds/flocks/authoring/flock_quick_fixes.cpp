#include "kinds/flocks/authoring/flock_quick_fixes.h"

#include "authoring/quick_fixes.h"
#include "core/text.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember::flocks {
namespace {

std::string behaviourLabelOf(const SteeringBehaviour& behaviour) {
    return labelFor(steeringBehaviourNames()[static_cast<std::size_t>(behaviour.type)]);
}

/// Describes what a behaviour is missing, or returns null. An unused tag is reported elsewhere,
/// like any unknown name.
const char* missingRequirementOf(const model::Document& document,
                                 const SteeringBehaviour& behaviour) {
    using enum SteeringBehaviour::Type;
    const model::Object* target = document.findReferenced(behaviour.target);
    const bool isValid = target && isValidBehaviourTarget(behaviour, *target);
    const auto unless = [](bool isFine, const char* requirement) {
        return isFine ? nullptr : requirement;
    };
    switch (behaviour.type) {
    case Wander:
    case AvoidObstacles:
    case AvoidAgents:
    case FollowWall:
        return nullptr;
    case FollowPath:
        return unless(isValid, "a path with points as its target");
    case FormShape:
        return unless(isValid, "a shape or a path as its target");
    case StayContained:
        return unless(!target || isValid, "a shape as its target, or none");
    case FollowFlow:
        return unless(!target || isValid, "a force as its target, or none for all forces");
    case Interpose:
        return unless(target && !behaviour.tag.empty(), "a target, and a tag for the other side");
    default:
        return unless(target || !behaviour.tag.empty(), "a target, or a tag that some object has");
    }
}

/// Offers to zero the settings that work against Form shape. Keyed values are left alone, since the
/// artist is animating them.
std::optional<authoring::QuickFix> formShapeQuickFix(const model::Object& object) {
    using enum SteeringBehaviour::Type;
    const std::vector<SteeringBehaviour>& stack = object.stored<Flock>().behaviours;
    std::vector<std::string> competingPaths{"min_speed", "separation.weight", "alignment.weight",
                                            "cohesion.weight"};
    bool forms = false;
    for (std::size_t i = 0; i < stack.size(); ++i) {
        const std::string weight = fmt::format("behaviours.{}.weight", i);
        forms =
            forms || (stack[i].type == FormShape && stack[i].weight > 0 && !object.track(weight));
        if (stack[i].isAnyOf(Wander, StayContained))
            competingPaths.push_back(weight);
    }

    authoring::ValuesByPath zeroed;
    for (const std::string& path : competingPaths) {
        if (!object.track(path) &&
            object.value(*model::PropertyPath::find(object.kind(), path)) != model::Value(0.0))
            zeroed.emplace_back(path, 0.0);
    }
    if (!forms || zeroed.empty())
        return std::nullopt;
    return authoring::QuickFix{
        "Form shape is blurred by Min speed, flocking, Wander and Stay contained. For a "
        "crisp shape, set them to 0 or key them down.",
        authoring::makeSetValuesOperation("Let it take over", object.id, zeroed)};
}

std::optional<authoring::QuickFix> minSpeedQuickFix(const model::Object& object) {
    using enum SteeringBehaviour::Type;
    const auto& flock = object.stored<Flock>();
    const auto stopping =
        std::ranges::find_if(flock.behaviours, [](const SteeringBehaviour& behaviour) {
            return behaviour.isAnyOf(Arrive, Interpose, Hide, FormShape);
        });
    if (stopping == flock.behaviours.end() || flock.minSpeed == 0 ||
        object.isKeyed(&Flock::minSpeed))
        return std::nullopt;
    return authoring::QuickFix{
        fmt::format("{} cannot bring the agents to rest while Min speed is above 0.",
                    behaviourLabelOf(*stopping)),
        authoring::makeSetValuesOperation("Let them stop", object.id, {{"min_speed", 0.0}})};
}

} // namespace

bool isValidBehaviourTarget(const SteeringBehaviour& behaviour, const model::Object& target) {
    using enum SteeringBehaviour::Type;

    if (!behaviour.isAnyOf(FollowPath, FormShape, StayContained, FollowFlow))
        return !target.kind().is2d;
    return (behaviour.isAnyOf(FollowPath, FormShape) && !sim::splineOf(target, 0).points.empty()) ||
           (behaviour.isAnyOf(FormShape, StayContained) &&
            sim::capabilityOf<sim::SurfaceProvider>(target)) ||
           (behaviour.type == FollowFlow && sim::provides(target, sim::InfluenceType::Force));
}

model::Diagnostics flockDiagnostics(const model::Document& document, const model::Object& object) {
    const auto& flock = object.stored<Flock>();
    model::Diagnostics all;
    for (std::size_t i = 0; i < flock.behaviours.size(); ++i) {
        const SteeringBehaviour& behaviour = flock.behaviours[i];
        const std::string path = fmt::format("behaviours.{}", i);
        if (const char* requirement = missingRequirementOf(document, behaviour))
            all.push_back({path, fmt::format("needs {}", requirement)});
        else if (behaviour.type != SteeringBehaviour::Type::Navigate)
            continue;
        else if (const std::optional<std::string> problem = ai::diagnoseMissingNavMesh(document))
            all.push_back({path, *problem});
        else if (!flock.walks())
            all.push_back({path, "paths lie on the ground, so set the medium to ground"});
    }
    return all;
}

std::vector<authoring::QuickFix> flockQuickFixes(const authoring::AuthoringRegistry& registry,
                                                 const model::Document& document,
                                                 const model::Object& object) {
    const auto& flock = object.stored<Flock>();
    std::vector<model::ObjectId> targetIds{flock.container, flock.goal};
    for (const SteeringBehaviour& behaviour : flock.behaviours) {
        for (const model::Object* target :
             ai::findTargetObjects(document, behaviour.target, behaviour.tag))
            targetIds.push_back(target->id);
    }

    const std::optional<authoring::QuickFix> forming = formShapeQuickFix(object);
    return authoring::collectQuickFixes(
        {forming ? forming : minSpeedQuickFix(object),
         flock.collides ? authoring::quickFixForNonColliders(registry, document, object, targetIds)
                        : std::nullopt});
}

Result<> addTrailsTo(const authoring::AuthoringRegistry& registry, model::Document& document,
                     const model::ObjectId& id, const authoring::OperationContext& context) {
    const Flock flock = document.at(id).stored<Flock>();
    const authoring::ParticleTrailRequest trail{
        id, flock.size.lerp(0.5) / 5, flock.color * image::Color(1, 1, 1, 0.5), flock.prewarm};
    for (const model::Kind* kind : context.kinds->kinds()) {
        if (const auto* setup = registry.toolOf<authoring::EmitterSetup>(*kind))
            return authoring::setConstantValues(
                document, model::addObject(document, *kind, {"Trails", {}, kind->defaults}),
                setup->trailValues(trail));
    }
    return Error{{}, {}, "no kind of emitter can draw trails"};
}

} // namespace ember::flocks
