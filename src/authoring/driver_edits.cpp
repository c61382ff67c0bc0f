#include "authoring/driver_edits.h"

#include "core/text.h"
#include "model/curve_edits.h"
#include "model/markers.h"
#include "model/named_objects.h"
#include "sim/driver_binding.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::authoring {
namespace {

model::Track sampleEachFrame(const model::Object& driven, const model::PropertyPath& channel,
                             const model::SceneSettings& settings) {
    std::vector<curves::Key> keys;
    for (std::int64_t frame = 0; frame <= settings.frameCount(); ++frame) {
        const Ticks time = settings.frameRate().timeOf(frame);
        const curves::Key key{time, channel.toKey(driven.evaluatedValueAt(channel, time))};

        // The middle of a run of equal values needs no keys.
        if (keys.size() >= 2 && keys.back().value == key.value &&
            keys[keys.size() - 2].value == key.value)
            keys.pop_back();
        keys.push_back(key);
    }
    return {channel.trackType().value(), std::move(keys)};
}

/// The nearest owner of a parameter with that name or, if there is none, the nearest that could be.
const model::Object& parameterOwnerFor(const model::Document& document, const model::Object& object,
                                       const std::string& name) {
    const model::Object* nearest = nullptr;
    for (const model::Object* owner : model::enclosingObjectsOf(document, object)) {
        if (model::findParameter(*owner, name))
            return *owner;
        if (!nearest && model::parametersPropertyOf(owner->kind()) &&
            !model::sourcePropertyOf(owner->kind()))
            nearest = owner;
    }
    return nearest ? *nearest : document.scene();
}

/// Whether a parameter can hold the whole value.
bool isSingleValue(const model::Object& object, const model::PropertyPath& target) {
    const model::ValueType type = target.property().type;
    return !object.isKeyed(target) && (target.component() || (type != model::ValueType::Range &&
                                                              type != model::ValueType::Vector));
}

void moveParameter(model::Object& object, const std::string& from, const std::string& to) {
    const model::Object before = object;
    if (model::findParameter(before, from)) {
        model::removeParameter(object, from);
        copyParameter(before, from, object, to);
    }
}

/// The expression by which `parameter` controls a value. A number keeps what it has now.
std::string expressionFor(const model::Object& object, const model::PropertyPath& target,
                          const model::Parameter& parameter) {
    std::string read = fmt::format(R"(param("{}"))", scripting::escapeString(parameter.name));
    if (parameter.type == model::Parameter::Type::Color)
        return parameter.color == image::Color(1) || object.isKeyed(target) ? "value * " + read
                                                                            : read;
    if (isSingleValue(object, target) && target.toKey(object.value(target)).x == parameter.number)
        return read;
    if (parameter.number == 0)
        return "value + " + read;
    return parameter.number == 1 ? "value * " + read
                                 : fmt::format("value * {} / {}", read, parameter.number);
}

} // namespace

void copyParameter(const model::Object& from, const std::string& name, model::Object& to,
                   const std::string& newName) {
    const model::Parameter& original = *model::findParameter(from, name);
    model::Parameter copy = original;
    copy.name = newName;
    model::removeParameter(to, newName);
    model::addParameter(to, copy);
    if (!model::findParameter(to, newName))
        return;

    const model::PropertyPath oldPath = model::valuePathOf(from, original);
    const model::PropertyPath newPath = model::valuePathOf(to, copy);
    for (const auto& [path, channel] : from.channels()) {
        const std::optional<int> component = channel.propertyPath.component();
        if (channel.propertyPath.isWithin(oldPath))
            to.setTrack(component ? newPath.child(*component) : newPath, *channel.track);
    }
    const std::string oldNamedPath = model::namedPathOf(from, oldPath);
    for (const auto& [path, code] : from.drivers) {
        if (model::isPathWithin(path, oldNamedPath))
            to.drivers[model::namedPathOf(to, newPath) + path.substr(oldNamedPath.size())] = code;
    }
}

std::set<std::string> parameterNamesUsedBy(const model::Object& object) {
    std::set<std::string> names;
    for (const auto& [path, code] : object.drivers) {
        for (const scripting::LiteralArgument& argument : scripting::findLiteralArguments(code)) {
            if (model::driverArgumentOf(argument.function) == model::DriverArgument::Parameter)
                names.insert(argument.text());
        }
    }
    for (const model::PropertyPath& text : markerPathsOf(object))
        names.insert(object.value(text).as<std::string>());
    return names;
}

std::vector<model::PropertyPath> markerPathsOf(const model::Object& object) {
    std::vector<model::PropertyPath> paths =
        model::propertyPathsOfType(object, model::ValueType::Text);
    std::erase_if(paths, [&](const model::PropertyPath& text) {
        return text.property().nameCategory != model::NameCategory::Marker ||
               object.value(text).as<std::string>().empty();
    });
    return paths;
}

void setDriver(model::Object& object, const model::PropertyPath& propertyPath,
               const std::string& code) {
    model::removeDrivers(object, propertyPath);
    object.drivers[model::namedPathOf(object, propertyPath)] = code;
}

Result<> bakeDrivers(model::Document& document, const model::Document& resolved,
                     const model::PropertyAddress& address) {
    constexpr std::int64_t maxBakedFrames = 100'000;
    if (document.settings().frameCount() > maxBakedFrames)
        return Error{
            {}, {}, fmt::format("more than {} frames are too many to bake", maxBakedFrames)};

    // A driver on the whole value and those on its components are baked together.
    const model::Object& driven = resolved.at(address.object);
    const model::PropertyPath whole = address.propertyPath.withoutComponent();
    const model::PropertyPath baked =
        driven.drivers.contains(model::namedPathOf(driven, whole)) ? whole : address.propertyPath;
    document.modify(address.object, [&](model::Object& object) {
        for (const model::PropertyPath& channel : sim::drivenChannelsOf(object, baked)) {
            if (!model::findDriverOn(object, channel))
                continue;
            model::removeTracks(object, channel, 0);
            if (driven.isKeyed(channel))
                object.setTrack(channel, sampleEachFrame(driven, channel, document.settings()));
            else
                object.setValue(channel, driven.value(channel));
        }
        model::removeDrivers(object, baked);
    });
    return {};
}

std::optional<model::Parameter::Type> parameterTypeFor(const model::Object& object,
                                                       const model::PropertyPath& propertyPath) {
    const model::ValueType type = propertyPath.property().type;
    if (sim::drivenChannelsOf(object, propertyPath).empty() || type == model::ValueType::Quaternion)
        return std::nullopt;
    return type == model::ValueType::Rgba && !propertyPath.component()
               ? model::Parameter::Type::Color
               : model::Parameter::Type::Number;
}

Result<> exposeAsParameter(model::Document& document, const model::PropertyAddress& address,
                           const std::string& name) {
    const model::Object& object = document.at(address.object);
    const model::PropertyPath& target = address.propertyPath;
    model::Parameter parameter{name, parameterTypeFor(object, target).value()};
    const model::Object& owner = parameterOwnerFor(document, object, name);
    const model::Parameter* existing = model::findParameter(owner, name);
    if (name.empty() || (existing && existing->type != parameter.type))
        return Error{{},
                     {},
                     name.empty()
                         ? "a parameter needs a name"
                         : fmt::format("{} is a parameter of another type", inQuotes(name))};

    // A new parameter takes the value itself if it can. Otherwise it is a multiplier.
    const bool takesValue = !existing && isSingleValue(object, target);
    parameter.number = parameter.type == model::Parameter::Type::Number ? 1 : 0;
    if (takesValue)
        parameter.setValue(parameter.type == model::Parameter::Type::Number
                               ? target.toKey(object.value(target)).x
                               : object.value(target));

    const model::ObjectId ownerId = owner.id;
    const std::string code = expressionFor(object, target, existing ? *existing : parameter);
    document.modify(address.object,
                    [&](model::Object& driven) { setDriver(driven, target, code); });
    document.modify(ownerId, [&](model::Object& group) { model::addParameter(group, parameter); });
    return {};
}

Result<> renameParameter(model::Document& document, const model::ObjectId& owner,
                         const std::string& from, const std::string& to) {
    if (from == to)
        return {};
    if (to.empty() || model::findParameter(document.at(owner), to))
        return Error{{},
                     {},
                     to.empty()
                         ? "a parameter needs a name"
                         : fmt::format("there is already a parameter named {}", inQuotes(to))};

    const model::Document before = document;
    const model::Object& oldOwner = before.at(owner);
    const std::string oldAddress = model::addressOf(
        oldOwner, model::valuePathOf(oldOwner, *model::findParameter(oldOwner, from)));
    const std::string newAddress = oldAddress.substr(0, oldAddress.size() - from.size()) + to;
    const auto rename = [&](model::Object& object) {
        const bool isInScope =
            &parameterOwnerFor(before, object, from) == &oldOwner || object.id == owner;
        model::changeDriverArguments(
            object, [&](model::DriverArgument type, const std::string& text) {
                if (type == model::DriverArgument::Address && model::isPathWithin(text, oldAddress))
                    return newAddress + text.substr(oldAddress.size());
                return isInScope && type == model::DriverArgument::Parameter && text == from ? to
                                                                                             : text;
            });
        for (const model::PropertyPath& text : markerPathsOf(object)) {
            if (isInScope && object.value(text) == model::Value(from))
                object.setValue(text, to);
        }
        if (object.id == owner || (owner != model::sceneId && model::sourceOf(object) == owner))
            moveParameter(object, from, to);
    };

    document.modify(model::sceneId, rename);
    for (const model::ObjectPtr& object : before.objects())
        document.modify(object->id, rename);
    return {};
}

} // namespace ember::authoring
