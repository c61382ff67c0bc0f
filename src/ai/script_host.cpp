#include "ai/script_host.h"

#include "core/text.h"

namespace ember::ai {
namespace {

constexpr std::size_t maxScriptFiringsPerStep = 1000;
constexpr double maxParticlesPerScriptFiring = 100'000;

scripting::ScriptValues toScriptValues(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

void fireFromScript(const ScriptHost& host, const scripting::ScriptValues& arguments) {
    const std::string& id = scripting::stringArgument(arguments, 0);
    const model::Object* emitter =
        host.targetLookup.find(id, id) ? host.step.document.findReferenced(id) : nullptr;
    if (!emitter || !emitter->kind().hasRole(model::ObjectRole::Emitter))
        throw scripting::ScriptArgumentError{"there is no emitter with the id " + inQuotes(id) +
                                             " written in quotes"};
    if (host.raised.size() >= maxScriptFiringsPerStep)
        throw scripting::ScriptArgumentError{
            "the script fires emitters too many times in one step"};

    dynamics::KinematicState motion{host.self.position, host.self.velocity};
    if (arguments.size() > 2)
        motion = {{scripting::numberArgument(arguments, 2), scripting::numberArgument(arguments, 3),
                   scripting::numberArgument(arguments, 4)},
                  glm::dvec3(0)};
    const auto count = std::llround(
        std::clamp(scripting::numberArgument(arguments, 1), 0.0, maxParticlesPerScriptFiring));
    host.raised.push_back(
        {emitter, host.step.until, hashCombine(host.seed, host.raised.size()), count, motion});
}

} // namespace

std::optional<Target> ScriptHost::findNearest(const std::string& name) const {
    const TargetSet* targets = targetLookup.find(name, name);
    if (!targets)
        throw scripting::ScriptArgumentError{
            "write " + inQuotes(name) +
            " out in quotes, so that the script is known to depend on it"};
    if (targets->subjects().empty())
        throw scripting::ScriptArgumentError{"nothing has the id or the tag " + inQuotes(name)};

    // Skip only the caller itself, and not another object at the same position.
    const std::vector<Target>& bodies = targets->bodies();
    if (bodies.size() == 1 && bodies.front().identity() != self.identity())
        return bodies.front();
    return targets->nearestTo(self.position);
}

scripting::ScriptEnvironment ScriptHost::makeEnvironment() const {
    scripting::ScriptEnvironment environment{
        .numbers = {{"time", toSeconds(step.until)}, {"dt", toSeconds(step.interval.length())}},
        .seed = seed};
    const auto resolveTarget = [this](const scripting::ScriptValues& arguments) {
        return arguments.empty() ? self : findNearest(scripting::stringArgument(arguments, 0));
    };
    environment.functions = {
        {"position",
         [=](const scripting::ScriptValues& arguments) {
             const std::optional<Target> target = resolveTarget(arguments);
             return target ? toScriptValues(target->position) : scripting::ScriptValues();
         }},
        {"velocity",
         [=](const scripting::ScriptValues& arguments) {
             const std::optional<Target> target = resolveTarget(arguments);
             return target ? toScriptValues(target->velocity) : scripting::ScriptValues();
         }},
        {"distance",
         [this](const scripting::ScriptValues& arguments) -> scripting::ScriptValues {
             const std::optional<Target> target =
                 findNearest(scripting::stringArgument(arguments, 0));
             return {target ? double{glm::distance(target->position, self.position)}
                            : model::maxPropertyValue};
         }},
        {"heard",
         [this](const scripting::ScriptValues& arguments) {
             return scripting::ScriptValues{heard(scripting::stringArgument(arguments, 0))};
         }},
        {"send",
         [this](const scripting::ScriptValues& arguments) {
             send(scripting::stringArgument(arguments, 0));
             return scripting::ScriptValues();
         }},
        {"fire",
         [this](const scripting::ScriptValues& arguments) {
             fireFromScript(*this, arguments);
             return scripting::ScriptValues();
         }},
    };
    return environment;
}

} // namespace ember::ai
