#include "kinds/characters/scripting.h"

#include "core/text.h"

namespace ember {
namespace {

constexpr std::size_t mostFirings = 1000;
constexpr double mostFired = 100'000;

ScriptValues valuesOf(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

void fireFromScript(const ScriptHost& host, const ScriptValues& arguments) {
    const std::string& id = textIn(arguments, 0);
    const Object* emitter = host.lookout.find(id, id) ? host.step.document.follow(id) : nullptr;
    if (!emitter || !emitter->kind().hasRole(ObjectRole::Emitter))
        throw ScriptMisuse{"there is no emitter with the id " + inQuotes(id) +
                           " written in quotes"};
    if (host.raised.size() >= mostFirings)
        throw ScriptMisuse{"the script fires emitters too many times in one step"};

    Motion motion{host.self.position, host.self.velocity};
    if (arguments.size() > 2)
        motion = {{numberIn(arguments, 2), numberIn(arguments, 3), numberIn(arguments, 4)},
                  glm::dvec3(0)};
    const auto count = std::llround(std::clamp(numberIn(arguments, 1), 0.0, mostFired));
    host.raised.push_back(
        {emitter, host.step.until, combine(host.seed, host.raised.size()), count, motion});
}

} // namespace

std::optional<Target> ScriptHost::nearest(const std::string& name) const {
    const Targets* targets = lookout.find(name, name);
    if (!targets)
        throw ScriptMisuse{"write " + inQuotes(name) +
                           " out in quotes, so that the script is known to depend on it"};
    if (targets->subjects().empty())
        throw ScriptMisuse{"nothing has the id or the tag " + inQuotes(name)};

    // Skip only the caller itself, and not another object at the same position.
    const std::vector<Target>& bodies = targets->bodies();
    if (bodies.size() == 1 && bodies.front().identity() != self.identity())
        return bodies.front();
    return targets->nearestTo(self.position);
}

ScriptRun ScriptHost::run() const {
    ScriptRun made{
        .numbers = {{"time", toSeconds(step.until)}, {"dt", toSeconds(step.whole.length())}},
        .seed = seed};
    const auto about = [this](const ScriptValues& arguments) {
        return arguments.empty() ? self : nearest(textIn(arguments, 0));
    };
    made.functions = {
        {"position",
         [=](const ScriptValues& arguments) {
             const std::optional<Target> target = about(arguments);
             return target ? valuesOf(target->position) : ScriptValues();
         }},
        {"velocity",
         [=](const ScriptValues& arguments) {
             const std::optional<Target> target = about(arguments);
             return target ? valuesOf(target->velocity) : ScriptValues();
         }},
        {"distance",
         [this](const ScriptValues& arguments) -> ScriptValues {
             const std::optional<Target> target = nearest(textIn(arguments, 0));
             return {target ? double{glm::distance(target->position, self.position)}
                            : largestNumber};
         }},
        {"heard",
         [this](const ScriptValues& arguments) {
             return ScriptValues{heard(textIn(arguments, 0))};
         }},
        {"send",
         [this](const ScriptValues& arguments) {
             send(textIn(arguments, 0));
             return ScriptValues();
         }},
        {"fire",
         [this](const ScriptValues& arguments) {
             fireFromScript(*this, arguments);
             return ScriptValues();
         }},
    };
    return made;
}

} // namespace ember
