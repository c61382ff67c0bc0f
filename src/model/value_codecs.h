#pragma once

#include "model/property.h"

/// The `ValueCodec` for each type of member. None depends on the struct that holds the member, so
/// that little is compiled for each property.
namespace ember::model::table {

/// For a member that a `Value` holds as a `Held`.
template <class Member, class Held = Member>
inline constexpr ValueCodec plainCodec{
    [](const Property&, const void* member) {
        return Value(static_cast<Held>(*static_cast<const Member*>(member)));
    },
    [](const Property&, void* member, const Value& value) {
        *static_cast<Member*>(member) = static_cast<Member>(value.as<Held>());
    }};

inline constexpr ValueCodec pairCodec{
    [](const Property&, const void* member) {
        return Value(glm::dvec3(*static_cast<const glm::dvec2*>(member), 0));
    },
    [](const Property&, void* member, const Value& value) {
        *static_cast<glm::dvec2*>(member) = value.as<glm::dvec3>();
    }};

std::size_t optionIndexOf(const Property& choice, const Value& value);
Value optionAt(const Property& choice, std::size_t index);

template <class Enum>
inline constexpr ValueCodec choiceCodec{
    [](const Property& choice, const void* member) {
        return optionAt(choice, static_cast<std::size_t>(*static_cast<const Enum*>(member)));
    },
    [](const Property& choice, void* member, const Value& value) {
        *static_cast<Enum*>(member) = static_cast<Enum>(optionIndexOf(choice, value));
    }};

Value readFields(const Property& group, const void* stored);
void writeFields(const Properties& fields, void* stored, const Value& value);

template <class Struct>
inline constexpr ValueCodec groupCodec{readFields,
                                       [](const Property& group, void* member, const Value& value) {
                                           Struct stored{};
                                           writeFields(group.fields, &stored, value);
                                           *static_cast<Struct*>(member) = std::move(stored);
                                       }};

template <class Item>
inline constexpr ValueCodec listCodec{
    [](const Property& list, const void* member) {
        Values values;
        for (const Item& item : *static_cast<const std::vector<Item>*>(member))
            values.push_back(list.element().get(&item));
        return Value(std::move(values));
    },
    [](const Property& list, void* member, const Value& value) {
        const auto& values = value.as<Values>();
        std::vector<Item> items(values.size());
        for (std::size_t i = 0; i < items.size(); ++i)
            list.element().set(&items[i], values[i]);
        *static_cast<std::vector<Item>*>(member) = std::move(items);
    }};

} // namespace ember::model::table
