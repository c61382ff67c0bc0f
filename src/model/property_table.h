#pragma once

#include "core/text.h"
#include "model/property.h"

#include <algorithm>
#include <memory>
#include <utility>

/// The functions with which a kind declares its properties.
namespace ember::model::table {

/// Declares one property of the struct `Owner`, through chained calls. `Property` documents what
/// each call sets.
template <class Owner>
class PropertyBuilder {
public:
    /// `encode` turns the member into a `Value`, and `decode` turns it back.
    template <class Member, class Encode, class Decode>
    PropertyBuilder(const char* key, ValueType type, Member Owner::*member, Encode encode,
                    Decode decode) {
        property.key = key;
        property.label = labelFor(key);
        property.type = type;
        property.get = [=](const void* owner) -> Value {
            return encode(static_cast<const Owner*>(owner)->*member);
        };
        property.set = [=](void* owner, const Value& value) {
            static_cast<Owner*>(owner)->*member = decode(value);
        };
        property.address = [=](const void* owner) -> const void* {
            return &(static_cast<const Owner*>(owner)->*member);
        };
        const Owner defaults{};
        property.defaultValue = property.get(&defaults);
    }

    /// For a member whose type a `Value` holds directly.
    template <class Member>
    PropertyBuilder(const char* key, ValueType type, Member Owner::*member)
        : PropertyBuilder(
              key, type, member, [](const Member& stored) { return stored; },
              [](const Value& value) { return value.as<Member>(); }) {}

    PropertyBuilder& label(const char* text) { return with(&Property::label, std::string(text)); }
    PropertyBuilder& help(const char* text) { return with(&Property::help, std::string(text)); }
    PropertyBuilder& unit(const char* text) { return with(&Property::unit, std::string(text)); }
    PropertyBuilder& keyable() { return with(&Property::keyable, true); }
    PropertyBuilder& secondary() { return with(&Property::secondary, true); }
    PropertyBuilder& folded() { return with(&Property::startsFolded, true); }
    PropertyBuilder& zeroIsInfinite() { return with(&Property::zeroIsInfinite, true); }
    PropertyBuilder& over(const char* what) { return with(&Property::domain, std::string(what)); }
    PropertyBuilder& graphEdited() { return with(&Property::isGraphEdited, true); }
    PropertyBuilder& declaresName() { return with(&Property::declaresName, true); }
    PropertyBuilder& offBeforeFirstKey() { return with(&Property::isOffBeforeFirstKey, true); }
    PropertyBuilder& allowsAnyName() { return with(&Property::allowsAnyName, true); }
    PropertyBuilder& entryTitle() { return with(&Property::isEntryTitle, true); }
    PropertyBuilder& planar() { return with(&Property::isPlanar, true); }
    PropertyBuilder& interval() { return with(&Property::isInterval, true); }
    PropertyBuilder& holdsData() { return with(&Property::holdsData, true); }
    PropertyBuilder& readOnly() { return with(&Property::isReadOnly, true); }
    PropertyBuilder& placeholder(const char* meaning) {
        return with(&Property::placeholder, std::string(meaning));
    }
    PropertyBuilder& deletedNameKey(const char* key) {
        return with(&Property::deletedNameKey, std::string(key));
    }
    PropertyBuilder& inlineEntries() {
        property.fields.front().isInline = true;
        return *this;
    }
    PropertyBuilder& spawning(SpawnDirection direction) {
        return with(&Property::spawnDirection, direction);
    }
    PropertyBuilder& isTime() { return with(&Property::timeExponent, 1); }
    PropertyBuilder& isFrequency() { return with(&Property::timeExponent, -1); }
    PropertyBuilder& appearanceOnly() { return with(&Property::affects, Affects::Appearance); }
    PropertyBuilder& structural() { return with(&Property::affects, Affects::Structure); }
    PropertyBuilder& atLeast(double minimum) { return with(&Property::minimum, minimum); }
    PropertyBuilder& within(double minimum, double maximum) {
        return atLeast(minimum).with(&Property::maximum, maximum);
    }
    PropertyBuilder& dragStep(double perPixel) { return with(&Property::dragStep, perPixel); }
    PropertyBuilder& options(std::vector<std::string> names) {
        return with(&Property::options, std::move(names));
    }

    PropertyBuilder& optionLabels(std::map<std::string, std::string> labels) {
        return with(&Property::optionLabels, std::move(labels));
    }

    PropertyBuilder& keywords(const char* words) {
        return with(&Property::keywords, std::string(words));
    }

    /// Starts a section of the inspector, which runs until the next one starts. The section is
    /// `secondary` or `folded` if its first property is.
    PropertyBuilder& section(const char* title) {
        return with(&Property::section, std::string(title));
    }

    /// Shows the property only when it has an effect.
    PropertyBuilder& when(bool (*applies)(const Owner&)) {
        property.applies = [=](const void* owner) {
            return applies(*static_cast<const Owner*>(owner));
        };
        return *this;
    }

    /// Like `when`, for a field of a group or list whose condition tests the kind's settings.
    template <class Settings>
    PropertyBuilder& whenSettings(bool (*applies)(const Settings&)) {
        property.appliesInSettings = [=](const void* settings) {
            return applies(*static_cast<const Settings*>(settings));
        };
        return *this;
    }

    /// The same property, for the table of a struct that derives from `Owner`.
    template <class Derived>
    PropertyBuilder<Derived> in() const {
        return PropertyBuilder<Derived>(property, [](const void* derived) -> const void* {
            return static_cast<const Owner*>(static_cast<const Derived*>(derived));
        });
    }

    /// The same property, for the table of a struct that has an `Owner` as a member.
    template <class Outer>
    PropertyBuilder<Outer> in(Owner Outer::*member) const {
        return PropertyBuilder<Outer>(property, [member](const void* outer) -> const void* {
            return &(static_cast<const Outer*>(outer)->*member);
        });
    }

    Property property;

private:
    template <class>
    friend class PropertyBuilder;

    template <class BaseOf>
    PropertyBuilder(const Property& baseProperty, BaseOf baseOf) : property(baseProperty) {
        if (baseProperty.applies)
            property.applies = [=, applies = baseProperty.applies](const void* owner) {
                return applies(baseOf(owner));
            };
        property.get = [=, get = baseProperty.get](const void* owner) {
            return get(baseOf(owner));
        };
        property.address = [=, address = baseProperty.address](const void* owner) {
            return address(baseOf(owner));
        };
        property.set = [=, set = baseProperty.set](void* owner, const Value& value) {
            set(const_cast<void*>(baseOf(owner)), value);
        };
    }

    template <class Member, class ValueArgument>
    PropertyBuilder& with(Member Property::*member, ValueArgument value) {
        property.*member = std::move(value);
        return *this;
    }
};

template <class Owner>
using PropertyTable = std::vector<PropertyBuilder<Owner>>;

/// Adds the properties of a member struct to its owner's table.
template <class Outer, class Owner>
void appendProperties(PropertyTable<Outer>& table, Owner Outer::*member,
                      const PropertyTable<Owner>& added) {
    for (const PropertyBuilder<Owner>& builder : added)
        table.push_back(builder.in(member));
}

template <class Owner>
Properties properties(const PropertyTable<Owner>& builders,
                      ObjectPart part = ObjectPart::Settings) {
    Properties all;
    for (const PropertyBuilder<Owner>& builder : builders) {
        Property property = builder.property;
        property.part = part;
        if (property.section.empty() && !all.empty()) {
            property.section = all.back().section;
            property.secondary = all.back().secondary;
            property.startsFolded = all.back().startsFolded;
        }
        all.push_back(std::move(property));
    }
    return all;
}

template <class Owner>
PropertyBuilder<Owner> flag(const char* key, bool Owner::*member) {
    return {key, ValueType::Bool, member};
}

template <class Owner>
PropertyBuilder<Owner> integer(const char* key, std::int64_t Owner::*member) {
    return PropertyBuilder<Owner>(
               key, ValueType::Integer, member,
               [](std::int64_t stored) { return static_cast<double>(stored); },
               [](const Value& value) { return static_cast<std::int64_t>(value.as<double>()); })
        .dragStep(0.2);
}

template <class Owner>
PropertyBuilder<Owner> seed(const char* key, std::int64_t Owner::*member) {
    PropertyBuilder<Owner> builder = integer(key, member).within(0, 4'294'967'295);
    builder.property.isSeed = true;
    return builder;
}

template <class Owner>
PropertyBuilder<Owner> number(const char* key, double Owner::*member) {
    return {key, ValueType::Number, member};
}

template <class Owner>
PropertyBuilder<Owner> range(const char* key, Range Owner::*member) {
    return {key, ValueType::Range, member};
}

template <class Owner>
PropertyBuilder<Owner> vector(const char* key, glm::dvec3 Owner::*member) {
    return {key, ValueType::Vector, member};
}

/// Two numbers, such as a texture's U and V.
template <class Owner>
PropertyBuilder<Owner> pair(const char* key, glm::dvec2 Owner::*member) {
    PropertyBuilder<Owner> builder(
        key, ValueType::Vector, member,
        [](const glm::dvec2& stored) { return glm::dvec3(stored, 0); },
        [](const Value& value) { return glm::dvec2(value.as<glm::dvec3>()); });
    builder.property.isPair = true;
    return builder.planar();
}

template <class Owner>
PropertyBuilder<Owner> quaternion(const char* key, glm::dquat Owner::*member) {
    return {key, ValueType::Quaternion, member};
}

template <class Owner>
PropertyBuilder<Owner> color(const char* key, image::Color Owner::*member) {
    return PropertyBuilder<Owner>(key, ValueType::Rgba, member).within(0, 1);
}

template <class Owner>
PropertyBuilder<Owner> curve(const char* key, curves::LifeCurve Owner::*member) {
    return PropertyBuilder<Owner>(key, ValueType::Curve, member).over("life");
}

template <class Owner>
PropertyBuilder<Owner> gradient(const char* key, curves::Gradient Owner::*member) {
    return PropertyBuilder<Owner>(key, ValueType::ColorGradient, member).within(0, 1).over("life");
}

template <class Owner>
PropertyBuilder<Owner> text(const char* key, std::string Owner::*member) {
    return {key, ValueType::Text, member};
}

template <class Owner>
PropertyBuilder<Owner> nameOf(NameCategory category, const char* key, std::string Owner::*member) {
    PropertyBuilder<Owner> builder = text(key, member);
    builder.property.nameCategory = category;
    return builder;
}

template <class Owner>
PropertyBuilder<Owner> code(const char* key, std::string Owner::*member,
                            decltype(Property::checkCode) check = scripting::checkScript) {
    PropertyBuilder<Owner> builder = text(key, member);
    builder.property.checkCode = check;
    builder.property.isCode = true;
    return builder;
}

/// An image file, or one of the names in `builtIn`.
template <class Owner>
PropertyBuilder<Owner> file(const char* key, std::string Owner::*member,
                            std::vector<std::string> builtIn) {
    return PropertyBuilder<Owner>(key, ValueType::File, member).options(std::move(builtIn));
}

/// A sound file, or empty for none.
template <class Owner>
PropertyBuilder<Owner> soundFile(const char* key, std::string Owner::*member) {
    PropertyBuilder<Owner> builder = file(key, member, {""});
    builder.property.media = MediaType::Sound;
    return builder;
}

/// A mesh file, or one of the names in `builtIn`. With `materialsKey`, that property says whether
/// the file's materials are read.
template <class Owner>
PropertyBuilder<Owner> meshFile(const char* key, std::string Owner::*member,
                                std::vector<std::string> builtIn, const char* materialsKey = "") {
    PropertyBuilder<Owner> builder = file(key, member, std::move(builtIn));
    builder.property.media = MediaType::Mesh;
    builder.property.importOptionKey = materialsKey;
    return builder;
}

/// A font file or the built-in font, used to set the property whose key is `text`.
template <class Owner>
PropertyBuilder<Owner> fontFile(const char* key, std::string Owner::*member, const char* text) {
    PropertyBuilder<Owner> builder = file(key, member, {"sans"});
    builder.property.media = MediaType::Font;
    builder.property.importOptionKey = text;
    return builder;
}

/// A file of any media type. `importOptionKey`, if not empty, names the property that says how to
/// read the file.
template <class Owner>
PropertyBuilder<Owner> mediaFile(MediaType media, const char* key, std::string Owner::*member,
                                 std::vector<std::string> builtIn,
                                 const char* importOptionKey = "") {
    PropertyBuilder<Owner> builder = file(key, member, std::move(builtIn));
    builder.property.media = media;
    builder.property.importOptionKey = importOptionKey;
    return builder;
}

/// The id of another object, whose kind must fill `role`.
template <class Owner>
PropertyBuilder<Owner> reference(const char* key, std::string Owner::*member,
                                 ObjectRole role = ObjectRole::Any) {
    PropertyBuilder<Owner> builder(key, ValueType::Reference, member);
    builder.property.role = role;
    return builder;
}

/// `names` are in the order of the enumerators.
template <class Owner, class Enum>
PropertyBuilder<Owner> choice(const char* key, Enum Owner::*member,
                              const std::vector<std::string>& names) {
    const auto encode = [names](Enum stored) { return names.at(static_cast<std::size_t>(stored)); };
    const auto decode = [names](const Value& value) {
        return static_cast<Enum>(std::find(names.begin(), names.end(), value.as<std::string>()) -
                                 names.begin());
    };
    return PropertyBuilder<Owner>(key, ValueType::Choice, member, encode, decode).options(names);
}

/// Converts between a struct and the `Value` of a group. Copies share one table.
template <class Struct>
class GroupCodec {
public:
    explicit GroupCodec(const PropertyTable<Struct>& builders)
        : fields_(std::make_shared<const Properties>(properties(builders))) {}

    Value operator()(const Struct& stored) const {
        Values values;
        values.reserve(fields_->size());
        for (const Property& field : *fields_)
            values.push_back(field.get(&stored));
        return values;
    }

    Struct operator()(const Value& value) const {
        Struct stored{};
        for (std::size_t i = 0; i < fields_->size(); ++i)
            (*fields_)[i].set(&stored, value.as<Values>()[i]);
        return stored;
    }

    /// The fields, with conditions that take the group's value.
    Properties nested() const {
        Properties all = *fields_;
        for (Property& field : all) {
            if (const auto applies = std::exchange(field.applies, nullptr))
                field.appliesInGroup = [applies, codec = *this](const Value& group) {
                    const Struct stored = codec(group);
                    return applies(&stored);
                };
        }
        return all;
    }

private:
    std::shared_ptr<const Properties> fields_;
};

template <class Owner, class Struct>
PropertyBuilder<Owner> group(const char* key, Struct Owner::*member,
                             const PropertyTable<Struct>& builders) {
    const GroupCodec<Struct> codec(builders);
    PropertyBuilder<Owner> builder(key, ValueType::Group, member, codec, codec);
    builder.property.fields = codec.nested();
    return builder;
}

template <class Owner, class Item, class Encode, class Decode>
PropertyBuilder<Owner> listOf(const char* key, std::vector<Item> Owner::*member, Property element,
                              Encode encode, Decode decode) {
    PropertyBuilder<Owner> builder(
        key, ValueType::List, member,
        [encode](const std::vector<Item>& items) {
            Values values;
            std::transform(items.begin(), items.end(), std::back_inserter(values), encode);
            return values;
        },
        [decode](const Value& value) {
            const auto& values = value.as<Values>();
            std::vector<Item> items;
            std::transform(values.begin(), values.end(), std::back_inserter(items), decode);
            return items;
        });
    element.label = labelFor(element.key);
    element.defaultValue = encode(Item{});
    builder.property.fields = {std::move(element)};
    return builder;
}

/// A list of structs. `item` is what one entry is called.
template <class Owner, class Struct>
PropertyBuilder<Owner> list(const char* key, std::vector<Struct> Owner::*member, const char* item,
                            const PropertyTable<Struct>& builders) {
    const GroupCodec<Struct> codec(builders);
    Property element;
    element.key = item;
    element.type = ValueType::Group;
    element.fields = codec.nested();
    return listOf(key, member, std::move(element), codec, codec);
}

template <class Owner>
PropertyBuilder<Owner> textList(const char* key, std::vector<std::string> Owner::*member,
                                const char* item) {
    Property element;
    element.key = item;
    element.type = ValueType::Text;
    return listOf(
        key, member, std::move(element), [](const std::string& stored) { return Value(stored); },
        [](const Value& value) { return value.as<std::string>(); });
}

} // namespace ember::model::table
