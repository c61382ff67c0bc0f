#include "io/scene/track_json.h"

#include "core/text.h"
#include "io/scene/value_json.h"
#include "model/easing_properties.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace ember {
namespace {

/// `readFields` and `writeFields` convert between a struct that `table` describes and the fields of
/// a JSON object. Defaults are not written.
void readFields(const JsonNode& node, const Properties& table, void* owner) {
    for (const Property& property : table) {
        if (const auto given = node.find(property.key))
            property.set(owner, readValue(*given, property, {}));
    }
}

void writeFields(OrderedJson& json, const Properties& table, const void* owner) {
    for (const Property& property : table) {
        if (const Value value = property.get(owner);
            value != property.initial && property.appliesTo(owner))
            json[property.key] = writeValue(value, property, {});
    }
}

HandleType impliedHandleType(const Key& key) {
    return key.in || key.out ? HandleType::Free : HandleType::AutoClamped;
}

/// On a track of a whole vector, the value may be a list with an offset for each component.
std::optional<Handle> readHandle(const JsonNode& key, const char* side, const Slot& slot,
                                 const Slot& channel) {
    const std::optional<JsonNode> node = key.find(side);
    if (!node)
        return std::nullopt;
    if (channel.trackType() != TrackType::Number)
        node->fail("only numbers take handles; use a named easing here");

    const std::vector<JsonNode> items = node->items(2, "a handle [seconds, value]");
    JsonNode value = items[1];
    if (value.isArray() && !slot.trackType())
        value = value.items(slot.channels().size(),
                            "an offset for each component")[channel.component().value()];
    return Handle(items[0].number(-largestHandle, largestHandle),
                  value.number(-largestHandle, largestHandle));
}

Key readKey(const JsonNode& node, const Slot& slot, const Slot& channel) {
    static const std::vector<std::string> known = [] {
        std::vector<std::string> names = keysOf(easingProperties());
        names.insert(names.begin(), {"time", "value", "interpolation", "handles", "in", "out"});
        return names;
    }();
    node.allowOnly(known, "a key");

    Key key;
    key.time = toTicks(node.require("time").number(-longestSeconds, longestSeconds));
    const Value value = readValue(node.require("value"), slot, {});
    key.value =
        channel.toKey(slot.trackType() ? value : value.component(channel.component().value()));
    if (const auto given = node.find("interpolation"))
        key.interpolation = allInterpolations()[given->choice(interpolationNames())];
    readFields(node, easingProperties(), &key.easing);

    key.in = readHandle(node, "in", slot, channel);
    key.out = readHandle(node, "out", slot, channel);
    key.handleType = impliedHandleType(key);
    if (const auto given = node.find("handles")) {
        key.handleType = static_cast<HandleType>(given->choice(handleTypeNames()));
        if (key.handleType < HandleType::Aligned && (key.in || key.out))
            given->fail(R"(automatic handles cannot be given too; use "aligned" or "free")");
    }
    return key;
}

End readEnd(const JsonNode& track, const char* side) {
    const std::optional<JsonNode> node = track.find(side);
    return node ? static_cast<End>(node->choice(endNames())) : End::Hold;
}

Modifier readModifier(const JsonNode& node) {
    Modifier modifier;
    const Property& type = modifierProperties().front();
    const Value name = readValue(node.require(type.key), type, {});
    type.set(&modifier, name);

    std::vector<std::string> known;
    for (const Property& property : modifierProperties()) {
        if (property.appliesTo(&modifier))
            known.push_back(property.key);
    }
    node.allowOnly(known, withArticle(name.as<std::string>() + " modifier"));
    readFields(node, modifierProperties(), &modifier);
    return modifier;
}

std::vector<Modifier> readModifiers(const JsonNode& track) {
    std::vector<Modifier> modifiers;
    if (const std::optional<JsonNode> list = track.find("modifiers")) {
        for (const JsonNode& item : list->items()) {
            if (modifiers.size() == mostModifiers)
                item.fail(fmt::format("a track takes at most {} modifiers", mostModifiers));
            modifiers.push_back(readModifier(item));
        }
    }
    return modifiers;
}

Track readTrack(const JsonNode& node, const Slot& slot, const Slot& channel) {
    node.allowOnly({"keys", "before", "after", "modifiers"}, "a track");
    std::vector<Key> keys;
    std::set<Ticks> times;
    for (const JsonNode& item : node.require("keys").items()) {
        keys.push_back(readKey(item, slot, channel));
        if (!times.insert(keys.back().time).second)
            item.require("time").fail("an earlier key is at this time too; move or remove one");
    }
    if (keys.empty())
        node.require("keys").fail("a track needs at least one key");
    return {channel.trackType().value(),
            std::move(keys),
            {readEnd(node, "before"), readEnd(node, "after")},
            readModifiers(node)};
}

OrderedJson writeKey(const Key& key, const Channel& channel) {
    OrderedJson json{{"time", toSeconds(key.time)},
                     {"value", writeValue(channel.slot.fromKey(key.value), channel.slot, {})}};
    if (key.interpolation != Interpolation{} && channel.track->type() != TrackType::Switch)
        json["interpolation"] = nameOf(key.interpolation);
    writeFields(json, easingProperties(), &key.easing);
    if (key.handleType != impliedHandleType(key))
        json["handles"] = handleTypeNames()[static_cast<std::size_t>(key.handleType)];
    if (key.in)
        json["in"] = {key.in->x, key.in->y};
    if (key.out)
        json["out"] = {key.out->x, key.out->y};
    return json;
}

} // namespace

void readTracks(const JsonNode& node, Object& object) {
    for (const auto& [path, track] : node.fields()) {
        const Result<Slot> slot = Slot::find(object.kind(), path);
        if (!slot)
            track.fail(slot.error().cause);
        if (!object.has(*slot))
            track.fail(fmt::format("{} has no such entry", inQuotes(slot->root().key)));
        if (slot->channels().empty())
            track.fail(fmt::format("{} cannot be keyed", inQuotes(path)));

        for (const Slot& channel : slot->channels()) {
            if (object.track(channel.path()))
                track.fail(
                    fmt::format("another track already drives {}", inQuotes(channel.path())));
            object.setTrack(channel, readTrack(track, *slot, channel));
        }
    }
}

OrderedJson writeTracks(const Object& object) {
    OrderedJson tracks = OrderedJson::object();
    for (const auto& [path, channel] : object.channels()) {
        OrderedJson& json = tracks[path];
        for (const Key& key : channel.track->keys())
            json["keys"].push_back(writeKey(key, channel));

        const Ends ends = channel.track->ends();
        if (ends.before != End::Hold)
            json["before"] = endNames()[static_cast<std::size_t>(ends.before)];
        if (ends.after != End::Hold)
            json["after"] = endNames()[static_cast<std::size_t>(ends.after)];

        for (const Modifier& modifier : channel.track->modifiers()) {
            const Property& type = modifierProperties().front();
            json["modifiers"].push_back({{type.key, writeValue(type.get(&modifier), type, {})}});
            writeFields(json["modifiers"].back(), modifierProperties(), &modifier);
        }
    }
    return tracks;
}

const std::vector<std::string>& interpolationNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        for (const Interpolation interpolation : allInterpolations())
            all.push_back(nameOf(interpolation));
        return all;
    }();
    return names;
}

} // namespace ember
