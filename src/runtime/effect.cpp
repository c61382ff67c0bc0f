#include "runtime/effect.h"

#include "algo/scripting/script_literals.h"
#include "core/text.h"
#include "model/exposed_parameters.h"
#include "model/named_objects.h"
#include "model/named_paths.h"
#include "sim/capabilities.h"

#include <fmt/format.h>

namespace ember::runtime {
namespace {

/// The drivers, in a scene and its sources, through which a parameter can reach a simulated
/// property that cannot be keyed.
class FixedDrivers {
public:
    explicit FixedDrivers(const model::Document& document) { addScene(document); }

    bool mayRead(const std::string& parameter) const {
        return readsProperties_ || (passesParameters_ && !names_.empty()) ||
               names_.contains(parameter);
    }

private:
    void addScene(const model::Document& document) {
        if (!visited_.insert(&document).second)
            return;
        addObject(document.scene());
        for (const model::ObjectPtr& object : document.objects())
            addObject(*object);
        for (const auto& [key, asset] : document.assets()) {
            if (asset.scene)
                addScene(*asset.scene);
        }
    }

    void addObject(const model::Object& object) {
        for (const auto& [path, code] : object.drivers) {
            const Result<model::PropertyPath> target = model::findNamedPath(object, path);
            passesParameters_ |= target && target->root().isMap;
            if (!target || target->property().keyable ||
                target->root().affects == model::Affects::Appearance)
                continue;
            for (const scripting::LiteralArgument& argument :
                 scripting::findLiteralArguments(code)) {
                if (model::driverArgumentOf(argument.function) == model::DriverArgument::Parameter)
                    names_.insert(argument.text());
                readsProperties_ |=
                    model::driverArgumentOf(argument.function) == model::DriverArgument::Address;
            }
        }
    }

    std::set<const model::Document*> visited_;
    std::set<std::string> names_;
    bool readsProperties_ = false;
    bool passesParameters_ = false;
};

/// A trigger fires at its keys, so the game's firings join those that it has.
void addFirings(model::Object& owner, const model::Parameter& trigger, std::vector<Ticks> times) {
    std::ranges::copy(model::firingTimesOf(owner, trigger), std::back_inserter(times));
    std::vector<curves::Key> keys;
    keys.reserve(times.size());
    for (const Ticks time : times)
        keys.push_back({time, glm::dvec4(1, 0, 0, 0)});
    owner.setTrack(model::valuePathOf(owner, trigger),
                   {model::TrackType::Discrete, std::move(keys)});
}

void overrideParameters(const EffectOverrides& overrides, model::Document& document) {
    for (const model::ObjectId& id : model::parameterOwnersOf(document, model::sceneId)) {
        model::Object owner = document.at(id);
        for (const auto& [name, parameter] : overrides.parameters) {
            if (model::findParameter(owner, name)) {
                model::removeParameter(owner, name);
                model::addParameter(owner, parameter);
            }
        }
        for (const auto& [name, times] : overrides.firings) {
            if (const model::Parameter* trigger = model::findParameter(owner, name);
                trigger && trigger->type == model::Parameter::Type::Trigger && !times.empty())
                addFirings(owner, *trigger, times);
        }
        document.replace(std::move(owner));
    }
}

CompiledEffect compileWith(model::Document document, const EffectOverrides& overrides) {
    overrideParameters(overrides, document);

    model::ObjectIds tagged;
    for (const model::ObjectPtr& object : document.objects()) {
        if (object->hasTag(model::stageTag))
            tagged.push_back(object->id);
    }
    CompiledEffect compiled;
    for (const model::ObjectPtr& object : model::withDescendants(document, tagged)) {
        compiled.stage.insert(object->id);
        // An isolated object acts on nothing outside itself, and stays for those that refer to it.
        if (!overrides.stageCollides && sim::provides(*object, sim::InfluenceType::Collider))
            document.modify(object->id,
                            [](model::Object& collider) { collider.identity.isolated = true; });
    }

    compiled.scene = sim::compile(model::publish(std::move(document)));
    const model::Document& resolved = *compiled.scene->document();
    std::set<model::ObjectId> shown;
    for (const model::ObjectPtr& object : resolved.objects()) {
        if (compiled.stage.contains(object->id))
            continue;
        shown.insert(object->id);
        compiled.hasAgents |= object->kind().hasRole(model::ObjectRole::Crowd);
    }
    compiled.timing = sim::measureTiming(resolved, shown);
    return compiled;
}

} // namespace

Effect::Effect(model::DocumentPtr document)
    : document_(std::move(document)),
      parameters_(model::exposedParametersOf(*document_, model::sceneId)) {
    const FixedDrivers drivers(*document_);
    for (const model::Parameter& parameter : parameters_) {
        if (parameter.type != model::Parameter::Type::Trigger && drivers.mayRead(parameter.name))
            fixedParameters_.insert(parameter.name);
    }
}

Result<model::Parameter> Effect::findParameter(const std::string& name,
                                               model::Parameter::Type type) const {
    std::vector<std::string> names;
    for (const model::Parameter& parameter : parameters_) {
        if (parameter.type == type && parameter.name == name)
            return parameter;
        if (parameter.type == type)
            names.push_back(parameter.name);
    }
    constexpr std::array typeNames{"number", "colour", "trigger"};
    return Error{{},
                 {},
                 fmt::format("the effect has no {} named {}{}",
                             typeNames.at(static_cast<std::size_t>(type)), inQuotes(name),
                             names.empty() ? "" : didYouMeanOrList(name, names))};
}

std::shared_ptr<const CompiledEffect> Effect::compile(const EffectOverrides& overrides) const {
    constexpr std::size_t maxRecent = 16;
    std::unique_lock lock(mutex_);
    if (const auto found =
            std::ranges::find(recent_, overrides, &decltype(recent_)::value_type::first);
        found != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, found);
        return found->second;
    }

    lock.unlock();
    auto compiled = std::make_shared<const CompiledEffect>(compileWith(*document_, overrides));
    lock.lock();
    recent_.emplace_front(overrides, compiled);
    if (recent_.size() > maxRecent)
        recent_.pop_back();
    return compiled;
}

} // namespace ember::runtime
