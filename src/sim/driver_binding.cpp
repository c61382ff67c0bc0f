#include "sim/driver_binding.h"

#include "core/text.h"
#include "model/key_edits.h"
#include "model/markers.h"
#include "model/named_objects.h"
#include "model/named_paths.h"
#include "model/parameters.h"
#include "sim/capabilities.h"
#include "sim/driver_function.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::sim {
namespace {

/// Thrown while one driver is bound. `cause` follows "the driver on X". It is empty if the fault is
/// reported elsewhere.
struct DriverFault {
    std::string cause;
};

bool isNumeric(model::ValueType type) {
    return type <= model::ValueType::Rgba || type == model::ValueType::Choice;
}

int componentCountOf(const model::PropertyPath& propertyPath) {
    const model::ValueType type = propertyPath.property().type;
    return type == model::ValueType::Quaternion
               ? 4
               : std::max(1, static_cast<int>(model::componentNames(type).size()));
}

/// The part of `source` that `channel` reads: the same component, if both have components.
model::PropertyPath matchComponent(const model::PropertyPath& source,
                                   const model::PropertyPath& channel, const std::string& name) {
    if (!isNumeric(source.property().type))
        throw DriverFault{fmt::format("reads {}, which is not a number", inQuotes(name))};
    if (source.component() || componentCountOf(source) == 1 ||
        source.property().type == model::ValueType::Range)
        return source;
    if (componentCountOf(channel) < 3)
        throw DriverFault{fmt::format("reads {}, which has several components; name one of them",
                                      inQuotes(name))};
    return source.property().type == model::ValueType::Vector && channel.component().value_or(3) < 3
               ? source.child(channel.component().value())
               : source;
}

/// The arguments of each call to `audio` that has only numbers.
std::vector<audio::EnvelopeSettings> findAudioBands(const std::string& code) {
    constexpr std::size_t maxBands = 8;
    std::vector<audio::EnvelopeSettings> bands;
    for (const std::vector<double>& numbers : scripting::findNumberArguments(code, "audio")) {
        try {
            bands.push_back(readAudioArguments({numbers.begin(), numbers.end()}));
        } catch (const scripting::ScriptArgumentError& error) {
            throw DriverFault{"calls audio wrongly: " + error.cause};
        }
    }
    if (bands.size() > maxBands)
        throw DriverFault{fmt::format("calls audio more than {} times", maxBands)};
    return bands;
}

/// Binds drivers in an order in which each comes after those that it reads.
class DriverBinder {
public:
    DriverBinder(model::Document& document, Placement placement)
        : document_(document), original_(document), withoutObjects_(document),
          placement_(std::move(placement)) {
        withoutObjects_.setObjects({});
    }

    std::vector<model::SceneIssue> bindAll() {
        const auto everything = [](const model::PropertyPath&) { return true; };
        bindWhere(model::sceneId, everything);
        for (const model::ObjectPtr& object : original_.objects())
            bindWhere(object->id, everything);
        for (const model::ObjectPtr& object : original_.objects())
            revertIfInvalid(*object);
        return std::move(errors_);
    }

private:
    /// A driver that is being bound, and the cycle that it has turned out to be in.
    struct Link {
        model::TrackRef driver;
        std::string cycle{};
    };

    static std::string nameOf(const model::TrackRef& driver) {
        return inQuotes((driver.object == model::sceneId ? "scene" : driver.object) + '.' +
                        driver.path);
    }

    void bindWhere(const model::ObjectId& id,
                   const std::function<bool(const model::PropertyPath&)>& isWanted) {
        const model::Object& object = original_.at(id);
        for (const auto& [path, code] : object.drivers) {
            if (done_.contains({id, path}))
                continue;
            const Result<model::PropertyPath> target = model::findNamedPath(object, path);
            if (target && isWanted(*target))
                bind({id, path}, *target, code);
            else if (!target && done_.insert({id, path}).second)
                report({id, path}, "has no property to drive: " + target.error().message);
        }
    }

    void bind(const model::TrackRef& driver, const model::PropertyPath& target,
              const std::string& code) {
        if (const auto start = std::ranges::find(chain_, driver, &Link::driver);
            start != chain_.end()) {
            std::string cycle;
            for (auto link = start; link != chain_.end(); ++link)
                cycle += nameOf(link->driver) + " → ";
            for (auto link = start; link != chain_.end(); ++link)
                link->cycle = cycle + nameOf(driver);
            return;
        }
        if (std::ssize(chain_) >= maxDriverCost)
            throw DriverFault{tooCostly()};

        chain_.push_back({driver});
        try {
            apply(driver.object, target, code);
        } catch (const DriverFault& fault) {
            report(driver, fault.cause);
        }
        chain_.pop_back();
        done_.insert(driver);
    }

    void report(const model::TrackRef& driver, const std::string& cause) {
        if (!cause.empty())
            errors_.push_back(
                {driver.object == model::sceneId ? std::nullopt
                                                 : std::optional(original_.indexOf(driver.object)),
                 driver.path, fmt::format("the driver on {} {}", nameOf(driver), cause), true,
                 true});
    }

    /// Each driven value is within its own range, but a kind may limit several together.
    void revertIfInvalid(const model::Object& undriven) {
        const auto validate = undriven.kind().validate;
        if (!validate || undriven.drivers.empty())
            return;
        if (const std::optional<model::Kind::SettingsError> error =
                validate(document_.at(undriven.id))) {
            errors_.push_back({original_.indexOf(undriven.id), error->path,
                               fmt::format("the drivers on {} are left out, because {}",
                                           inQuotes(undriven.id), error->message),
                               true});
            document_.replace(undriven);
        }
    }

    static std::string tooCostly() {
        return fmt::format("depends on more than {} other drivers", maxDriverCost);
    }

    void apply(const model::ObjectId& id, const model::PropertyPath& target,
               const std::string& code) {
        const std::vector<model::PropertyPath> channels =
            drivenChannelsOf(original_.at(id), target);
        if (channels.empty())
            throw DriverFault{"does nothing, because that property cannot be driven"};

        // A driver on one component takes its value from a driver on the whole.
        if (target.component())
            bindWhere(id, [&](const model::PropertyPath& other) {
                return !other.component() && target.isWithin(other);
            });

        std::vector<std::shared_ptr<const DriverFunction>> functions;
        functions.reserve(channels.size());
        for (const model::PropertyPath& channel : channels)
            functions.push_back(makeFunction(id, channel, code));

        model::Object driven = document_.at(id);
        for (std::size_t i = 0; i < channels.size(); ++i)
            setChannel(driven, channels[i], functions[i]);
        document_.replace(std::move(driven));
    }

    static void setChannel(model::Object& object, const model::PropertyPath& channel,
                           const std::shared_ptr<const DriverFunction>& function) {
        if (!function->varies()) {
            if (const std::optional<std::string> failure = function->failureAt(0))
                throw DriverFault{"failed: " + *failure};
            object.setValue(channel, channel.fromKey(function->valueAt(0)));
            return;
        }

        const std::optional<model::TrackType> type = channel.trackType();
        if (!type)
            throw DriverFault{"changes over time, but that property cannot be keyed"};
        model::removeTracks(object, channel, 0);
        object.setTrack(channel, model::Track(*type, function));
    }

    std::shared_ptr<const DriverFunction> makeFunction(const model::ObjectId& id,
                                                       const model::PropertyPath& channel,
                                                       const std::string& code) {
        DriverInputs inputs;
        inputs.loop = document_.loop();
        inputs.audio = audioInputFor(code);
        int cost = 1;
        for (const scripting::LiteralArgument& argument : scripting::findLiteralArguments(code))
            cost += addInput(id, channel, argument, inputs);
        if (!chain_.back().cycle.empty())
            throw DriverFault{"is in a cycle: " + chain_.back().cycle + "; remove one of them"};

        PropertyInput undriven{document_.pointerTo(id), channel};
        cost += costOf(undriven.tracks());
        if (cost > maxDriverCost)
            throw DriverFault{tooCostly()};

        auto function =
            std::make_shared<const DriverFunction>(code, std::move(undriven), std::move(inputs));
        if (const auto error = function->failureAt(0) ? scripting::checkScript(code) : std::nullopt)
            throw DriverFault{"is not valid Lua: " + error->describe()};
        if (const std::optional<std::string> name = function->findUnknownName())
            throw DriverFault{
                fmt::format("uses {}, which is not a name that drivers know", inQuotes(*name))};
        costs_[function.get()] = cost;
        return function;
    }

    /// Returns the input's cost.
    int addInput(const model::ObjectId& id, const model::PropertyPath& channel,
                 const scripting::LiteralArgument& argument, DriverInputs& inputs) {
        const model::DriverArgument type = model::driverArgumentOf(argument.function);
        const std::string name = argument.text();
        if (type == model::DriverArgument::None)
            return 0;
        if (type == model::DriverArgument::Object)
            return addTrajectory(name, inputs);

        const bool isParameter = type == model::DriverArgument::Parameter;
        const Result<model::PropertyAddress> address =
            isParameter ? findParameterFor(original_.at(id), channel, name)
                        : model::findAddress(original_, name);
        if (!address)
            throw DriverFault{
                fmt::format("reads {}, but {}", inQuotes(name), address.error().message)};

        const model::PropertyPath source = matchComponent(address->propertyPath, channel, name);
        bindWhere(address->object,
                  [&](const model::PropertyPath& other) { return other.overlaps(source); });
        const PropertyInput input{document_.pointerTo(address->object), source};
        return (isParameter ? inputs.parameters : inputs.properties).emplace(name, input).second
                   ? costOf(input.tracks())
                   : 0;
    }

    Result<model::PropertyAddress> findParameterFor(const model::Object& object,
                                                    const model::PropertyPath& channel,
                                                    const std::string& name) const {
        // An instance's parameters are for its source, and no parameter reads itself.
        std::vector<const model::Object*> owners = model::enclosingObjectsOf(original_, object);
        if (const model::Parameter* own = model::findParameter(object, name);
            own && !model::sourcePropertyOf(object.kind()) &&
            !channel.overlaps(model::valuePathOf(object, *own)))
            owners.insert(owners.begin(), &object);

        std::vector<std::string> names;
        for (const model::Object* owner : owners) {
            for (const model::Parameter& parameter : model::parametersOf(*owner)) {
                if (parameter.name == name)
                    return model::PropertyAddress{owner->id, model::valuePathOf(*owner, parameter)};
                names.push_back(parameter.name);
            }
        }

        // A source may leave a parameter for its instances to supply.
        for (const model::ObjectPtr& instance : original_.objects()) {
            if (model::findParameter(*instance, name) &&
                original_.isInSubtree(object.id, model::sourceOf(*instance)))
                throw DriverFault{};
        }
        return Error{{},
                     {},
                     "neither the scene nor a group around it has such a parameter" +
                         didYouMean(name, names)};
    }

    int addTrajectory(const model::ObjectId& id, DriverInputs& inputs) {
        if (!original_.findReferenced(id))
            throw DriverFault{fmt::format("reads the motion of {}, but {}", inQuotes(id),
                                          model::unknownObjectMessage(original_, id))};

        int cost = 0;
        std::vector<model::ObjectPtr> objects;
        for (const model::ObjectId& inputId : Trajectory::poseInputsOf(original_, id)) {
            const model::Object& input = original_.at(inputId);
            if (simulatesPose(input))
                throw DriverFault{fmt::format("reads the motion of {}, but {} is simulated, and a "
                                              "driver can read only keyed and driven motion",
                                              inQuotes(id), inQuotes(inputId))};

            const auto movesIt = [&](const model::PropertyPath& path) {
                return Trajectory::dependsOn(id, input, path.root());
            };
            bindWhere(inputId, movesIt);
            objects.push_back(document_.pointerTo(inputId));

            for (const auto& [path, channel] : objects.back()->channels())
                cost += movesIt(channel.propertyPath) ? costOf({channel.track.get()}) : 0;
            objects.back() = withoutDriversExcept(*objects.back(), movesIt);
        }

        model::Document subset = withoutObjects_;
        subset.setObjects(std::move(objects));
        inputs.trajectories.emplace(
            id, std::make_shared<const Trajectory>(std::move(subset), id, placement_));

        // A distance takes the pose at several times.
        constexpr int posesPerDistance = 8;
        return cost * posesPerDistance;
    }

    static model::ObjectPtr
    withoutDriversExcept(const model::Object& object,
                         const std::function<bool(const model::PropertyPath&)>& isKept) {
        auto copy = std::make_shared<model::Object>(object);
        for (const auto& [path, channel] : object.channels()) {
            if (channel.track->function() && !isKept(channel.propertyPath))
                copy->removeTrack(path);
        }
        return copy;
    }

    AudioInput audioInputFor(const std::string& code) const {
        if (!scripting::usesName(code, "audio"))
            return {};
        const model::SceneSettings& settings = original_.settings();
        if (settings.audio.empty())
            throw DriverFault{"reads the sound, but the scene has none; choose a file under Audio"};
        const auto asset = original_.assets().find({model::MediaType::Sound, settings.audio});
        return {asset == original_.assets().end() ? nullptr : asset->second.sound,
                toTicks(settings.audioStart), findAudioBands(code)};
    }

    int costOf(const std::vector<const model::Track*>& tracks) const {
        int cost = 0;
        for (const model::Track* track : tracks) {
            if (const auto known = costs_.find(track->function()); known != costs_.end())
                cost += known->second;
        }
        return cost;
    }

    model::Document& document_;
    const model::Document original_;
    model::Document withoutObjects_;
    Placement placement_;
    std::set<model::TrackRef> done_;
    std::vector<Link> chain_;
    std::map<const model::TrackFunction*, int> costs_;
    std::vector<model::SceneIssue> errors_;
};

} // namespace

std::vector<model::SceneIssue> bindDrivers(model::Document& document, const Placement& placement) {
    return DriverBinder(document, placement).bindAll();
}

std::vector<model::PropertyPath> drivenChannelsOf(const model::Object& object,
                                                  const model::PropertyPath& propertyPath) {
    const model::Property& property = propertyPath.property();
    if (property.keyable)
        return propertyPath.root().isMap && property.type == model::ValueType::Bool
                   ? std::vector<model::PropertyPath>()
                   : propertyPath.channels();

    // Exports read the scene's other settings before anything is resolved.
    if (object.id == model::sceneId || propertyPath.root().affects == model::Affects::Structure ||
        !isNumeric(property.type))
        return {};
    if (propertyPath.component() || model::componentNames(property.type).empty())
        return {propertyPath};

    std::vector<model::PropertyPath> channels;
    for (std::size_t i = 0; i < model::componentNames(property.type).size(); ++i)
        channels.push_back(propertyPath.child(i));
    return channels;
}

} // namespace ember::sim
