#include "io/scene/track_json.h"

#include "core/text.h"
#include "io/scene/value_json.h"
#include "model/easing_properties.h"
#include "model/named_paths.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace ember::io {
namespace {

/// `readFields` and `writeFields` convert between a struct that `table` describes and the fields of
/// a JSON object. Defaults are not written.
void readFields(const JsonNode& node, const model::Properties& table, void* owner) {
    for (const model::Property& property : table) {
        if (const auto given = node.find(property.key))
            property.set(owner, readValue(*given, property, {}));
    }
}

void writeFields(OrderedJson& json, const model::Properties& table, const void* owner) {
    for (const model::Property& property : table) {
        if (const model::Value value = property.get(owner);
            value != property.defaultValue && property.appliesTo(owner))
            json[property.key] = writeValue(value, property, {});
    }
}

curves::HandleType impliedHandleType(const curves::Key& key) {
    return key.in || key.out ? curves::HandleType::Free : curves::HandleType::AutoClamped;
}

/// On a track of a whole vector, the value may be a list with an offset for each component.
std::optional<curves::TangentHandle> readHandle(const JsonNode& key, const char* side,
                                                const model::PropertyPath& propertyPath,
                                                const model::PropertyPath& channel) {
    const std::optional<JsonNode> node = key.find(side);
    if (!node)
        return std::nullopt;
    if (channel.trackType() != model::TrackType::Number)
        node->fail("only numbers take handles; use a named easing here");

    const std::vector<JsonNode> items = node->items(2, "a handle [seconds, value]");
    JsonNode value = items[1];
    if (value.isArray() && !propertyPath.trackType())
        value = value.items(propertyPath.channels().size(),
                            "an offset for each component")[channel.component().value()];
    return curves::TangentHandle(items[0].number(-curves::maxHandleExtent, curves::maxHandleExtent),
                                 value.number(-curves::maxHandleExtent, curves::maxHandleExtent));
}

curves::Key readKey(const JsonNode& node, const model::PropertyPath& propertyPath,
                    const model::PropertyPath& channel) {
    static const std::vector<std::string> known = [] {
        std::vector<std::string> names = model::propertyKeysOf(model::easingProperties());
        names.insert(names.begin(), {"time", "value", "interpolation", "handles", "in", "out"});
        return names;
    }();
    node.rejectUnknownFields(known, "a key");

    curves::Key key;
    key.time = toTicks(node.require("time").number(-maxSceneSeconds, maxSceneSeconds));
    const model::Value value = readValue(node.require("value"), propertyPath, {});
    key.value = channel.toKey(
        propertyPath.trackType() ? value : value.component(channel.component().value()));
    if (const auto given = node.find("interpolation"))
        key.interpolation = curves::allInterpolations()[given->choice(interpolationNames())];
    readFields(node, model::easingProperties(), &key.easing);

    key.in = readHandle(node, "in", propertyPath, channel);
    key.out = readHandle(node, "out", propertyPath, channel);
    key.handleType = impliedHandleType(key);
    if (const auto given = node.find("handles")) {
        key.handleType = static_cast<curves::HandleType>(given->choice(curves::handleTypeNames()));
        if (key.handleType < curves::HandleType::Aligned && (key.in || key.out))
            given->fail(R"(automatic handles cannot be given too; use "aligned" or "free")");
    }
    return key;
}

curves::ExtrapolationMode readExtrapolation(const JsonNode& track, const char* side) {
    const std::optional<JsonNode> node = track.find(side);
    return node ? static_cast<curves::ExtrapolationMode>(
                      node->choice(curves::extrapolationModeNames()))
                : curves::ExtrapolationMode::Hold;
}

model::Modifier readModifier(const JsonNode& node) {
    model::Modifier modifier;
    const model::Property& type = model::modifierProperties().front();
    const model::Value name = readValue(node.require(type.key), type, {});
    type.set(&modifier, name);

    std::vector<std::string> known;
    for (const model::Property& property : model::modifierProperties()) {
        if (property.appliesTo(&modifier))
            known.push_back(property.key);
    }
    node.rejectUnknownFields(known, withArticle(name.as<std::string>() + " modifier"));
    readFields(node, model::modifierProperties(), &modifier);
    return modifier;
}

std::vector<model::Modifier> readModifiers(const JsonNode& track) {
    std::vector<model::Modifier> modifiers;
    if (const std::optional<JsonNode> list = track.find("modifiers")) {
        for (const JsonNode& item : list->items()) {
            if (modifiers.size() == model::maxModifiers)
                item.fail(fmt::format("a track takes at most {} modifiers", model::maxModifiers));
            modifiers.push_back(readModifier(item));
        }
    }
    return modifiers;
}

model::Track readTrack(const JsonNode& node, const model::PropertyPath& propertyPath,
                       const model::PropertyPath& channel) {
    node.rejectUnknownFields({"keys", "before", "after", "modifiers"}, "a track");
    std::vector<curves::Key> keys;
    std::set<Ticks> times;
    for (const JsonNode& item : node.require("keys").items()) {
        keys.push_back(readKey(item, propertyPath, channel));
        if (!times.insert(keys.back().time).second)
            item.require("time").fail("an earlier key is at this time too; move or remove one");
    }
    if (keys.empty())
        node.require("keys").fail("a track needs at least one key");
    return {channel.trackType().value(),
            std::move(keys),
            {readExtrapolation(node, "before"), readExtrapolation(node, "after")},
            readModifiers(node)};
}

OrderedJson writeKey(const curves::Key& key, const model::Channel& channel) {
    OrderedJson json{
        {"time", toSeconds(key.time)},
        {"value", writeValue(channel.propertyPath.fromKey(key.value), channel.propertyPath, {})}};
    if (key.interpolation != curves::Interpolation{} &&
        channel.track->type() != model::TrackType::Discrete)
        json["interpolation"] = curves::nameOf(key.interpolation);
    writeFields(json, model::easingProperties(), &key.easing);
    if (key.handleType != impliedHandleType(key))
        json["handles"] = curves::handleTypeNames()[static_cast<std::size_t>(key.handleType)];
    if (key.in)
        json["in"] = {key.in->x, key.in->y};
    if (key.out)
        json["out"] = {key.out->x, key.out->y};
    return json;
}

} // namespace

void readTracks(const JsonNode& node, model::Object& object) {
    for (const auto& [path, track] : node.fields()) {
        const Result<model::PropertyPath> propertyPath = model::findNamedPath(object, path);
        if (!propertyPath)
            track.fail(propertyPath.error().message);

        if (propertyPath->channels().empty())
            track.fail(fmt::format("{} cannot be keyed", inQuotes(path)));

        for (const model::PropertyPath& channel : propertyPath->channels()) {
            if (object.track(channel.path()))
                track.fail(
                    fmt::format("another track already drives {}", inQuotes(channel.path())));
            object.setTrack(channel, readTrack(track, *propertyPath, channel));
        }
    }
}

OrderedJson writeTracks(const model::Object& object) {
    OrderedJson tracks = OrderedJson::object();
    for (const auto& [path, channel] : object.channels()) {
        OrderedJson& json = tracks[model::namedPathOf(object, channel.propertyPath)];
        for (const curves::Key& key : channel.track->keys())
            json["keys"].push_back(writeKey(key, channel));

        const curves::Extrapolation ends = channel.track->extrapolation();
        if (ends.before != curves::ExtrapolationMode::Hold)
            json["before"] =
                curves::extrapolationModeNames()[static_cast<std::size_t>(ends.before)];
        if (ends.after != curves::ExtrapolationMode::Hold)
            json["after"] = curves::extrapolationModeNames()[static_cast<std::size_t>(ends.after)];

        for (const model::Modifier& modifier : channel.track->modifiers()) {
            const model::Property& type = model::modifierProperties().front();
            json["modifiers"].push_back({{type.key, writeValue(type.get(&modifier), type, {})}});
            writeFields(json["modifiers"].back(), model::modifierProperties(), &modifier);
        }
    }
    return tracks;
}

const std::vector<std::string>& interpolationNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        for (const curves::Interpolation interpolation : curves::allInterpolations())
            all.push_back(curves::nameOf(interpolation));
        return all;
    }();
    return names;
}

} // namespace ember::io
