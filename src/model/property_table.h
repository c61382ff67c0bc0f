#pragma once

#include "core/platform.h"
#include "core/text.h"
#include "model/untyped_builder.h"
#include "model/value_codecs.h"

#include <algorithm>
#include <memory>
#include <utility>

/// The functions with which a kind declares its properties.
namespace ember::model::table {

template <class Struct>
const Struct& defaultsOf() noexcept {
    static const Struct defaults{};
    return defaults;
}

/// Declares one property of the struct `Owner`, through chained calls. `Property` documents what
/// each call sets.
template <class Owner>
class PropertyBuilder : public UntypedBuilder {
public:
    /// `untyped` must have all that its codec reads, such as its options or fields.
    template <class Member>
    PropertyBuilder(const UntypedBuilder& untyped, Member Owner::*member)
        : UntypedBuilder(untyped) {
        locate(&defaultsOf<Owner>(), &(defaultsOf<Owner>().*member));
    }

    template <class Member>
    PropertyBuilder(const char* key, ValueType type, Member Owner::*member,
                    ValueCodec codec = plainCodec<Member>)
        : UntypedBuilder(key, type, codec) {
        locate(&defaultsOf<Owner>(), &(defaultsOf<Owner>().*member));
    }

    [[gnu::always_inline]] PropertyBuilder& label(const char* text) {
        return withEditorText(&Property::label, text);
    }
    [[gnu::always_inline]] PropertyBuilder& help(const char* text) {
        return withEditorText(&Property::help, text);
    }
    [[gnu::always_inline]] PropertyBuilder& unit(const char* text) {
        return withEditorText(&Property::unit, text);
    }
    PropertyBuilder& keyable() { return with(&Property::keyable, true); }
    PropertyBuilder& secondary() { return with(&Property::secondary, true); }
    PropertyBuilder& folded() { return with(&Property::startsFolded, true); }
    PropertyBuilder& zeroIsInfinite() { return with(&Property::zeroIsInfinite, true); }
    [[gnu::always_inline]] PropertyBuilder& over(const char* what) {
        return withEditorText(&Property::domain, what);
    }
    PropertyBuilder& graphEdited() { return with(&Property::isGraphEdited, true); }
    PropertyBuilder& declaresName() { return with(&Property::declaresName, true); }
    PropertyBuilder& offBeforeFirstKey() { return with(&Property::isOffBeforeFirstKey, true); }
    PropertyBuilder& allowsAnyName() { return with(&Property::allowsAnyName, true); }
    PropertyBuilder& entryTitle() { return with(&Property::isEntryTitle, true); }
    PropertyBuilder& planar() { return with(&Property::isPlanar, true); }
    PropertyBuilder& interval() { return with(&Property::isInterval, true); }
    PropertyBuilder& holdsData() { return with(&Property::holdsData, true); }
    PropertyBuilder& readOnly() { return with(&Property::isReadOnly, true); }
    [[gnu::always_inline]] PropertyBuilder& placeholder(const char* meaning) {
        return withEditorText(&Property::placeholder, meaning);
    }
    PropertyBuilder& deletedNameKey(const char* key) {
        setText(&Property::deletedNameKey, key);
        return *this;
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
    PropertyBuilder& options(const NameList& names) {
        setOptions(names);
        return *this;
    }

    [[gnu::always_inline]] PropertyBuilder& optionLabels(OptionLabels labels) {
        if (!isGameRuntime)
            setOptionLabels(labels);
        return *this;
    }

    [[gnu::always_inline]] PropertyBuilder& keywords(const char* words) {
        return withEditorText(&Property::keywords, words);
    }

    /// Starts a section of the inspector, which runs until the next one starts. The section is
    /// `secondary` or `folded` if its first property is.
    [[gnu::always_inline]] PropertyBuilder& section(const char* title) {
        return withEditorText(&Property::section, title);
    }

    /// Shows the property only when it has an effect.
    [[gnu::noinline]] PropertyBuilder& when(bool (*applies)(const Owner&)) noexcept {
        property.applies = [=](const void* owner) {
            return applies(*static_cast<const Owner*>(owner));
        };
        return *this;
    }

    /// Like `when`, for a field of a group or list whose condition tests the kind's settings.
    template <class Settings>
    [[gnu::noinline]] PropertyBuilder& whenSettings(bool (*applies)(const Settings&)) noexcept {
        property.appliesInSettings = [=](const void* settings) {
            return applies(*static_cast<const Settings*>(settings));
        };
        return *this;
    }

    /// The same property, for the table of a struct that derives from `Owner`.
    template <class Derived>
    PropertyBuilder<Derived> in() const {
        const auto& derived = defaultsOf<Derived>();
        return PropertyBuilder<Derived>(*this, derived, static_cast<const Owner*>(&derived));
    }

    /// The same property, for the table of a struct that has an `Owner` as a member.
    template <class Outer>
    PropertyBuilder<Outer> in(Owner Outer::*member) const {
        return PropertyBuilder<Outer>(*this, defaultsOf<Outer>(), &(defaultsOf<Outer>().*member));
    }

private:
    template <class>
    friend class PropertyBuilder;

    PropertyBuilder(const UntypedBuilder& inner, const Owner& defaults, const void* innerDefaults)
        : UntypedBuilder(inner) {
        relocate(&defaults, innerDefaults);
    }

    template <class Member, class ValueArgument>
    PropertyBuilder& with(Member Property::*member, ValueArgument value) {
        property.*member = std::move(value);
        return *this;
    }

    [[gnu::always_inline]] PropertyBuilder& withEditorText(std::string Property::*member,
                                                           const char* text) {
        if (!isGameRuntime)
            setText(member, text);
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
    for (const PropertyBuilder<Owner>& builder : builders)
        appendProperty(all, builder, part);
    return all;
}

template <class Owner>
PropertyBuilder<Owner> flag(const char* key, bool Owner::*member) {
    return {key, ValueType::Bool, member};
}

template <class Owner>
PropertyBuilder<Owner> integer(const char* key, std::int64_t Owner::*member) {
    return PropertyBuilder<Owner>(key, ValueType::Integer, member, plainCodec<std::int64_t, double>)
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
    PropertyBuilder<Owner> builder(key, ValueType::Vector, member, pairCodec);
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
PropertyBuilder<Owner> file(const char* key, std::string Owner::*member, const NameList& builtIn) {
    return PropertyBuilder<Owner>(key, ValueType::File, member).options(builtIn);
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
                                const NameList& builtIn, const char* materialsKey = "") {
    PropertyBuilder<Owner> builder = file(key, member, builtIn);
    builder.property.media = MediaType::Mesh;
    builder.setText(&Property::importOptionKey, materialsKey);
    return builder;
}

/// A font file or the built-in font, used to set the property whose key is `text`.
template <class Owner>
PropertyBuilder<Owner> fontFile(const char* key, std::string Owner::*member, const char* text) {
    PropertyBuilder<Owner> builder = file(key, member, {"sans"});
    builder.property.media = MediaType::Font;
    builder.setText(&Property::importOptionKey, text);
    return builder;
}

/// A file of any media type. `importOptionKey`, if not empty, names the property that says how to
/// read the file.
template <class Owner>
PropertyBuilder<Owner> mediaFile(MediaType media, const char* key, std::string Owner::*member,
                                 const NameList& builtIn, const char* importOptionKey = "") {
    PropertyBuilder<Owner> builder = file(key, member, builtIn);
    builder.property.media = media;
    builder.setText(&Property::importOptionKey, importOptionKey);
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
PropertyBuilder<Owner> choice(const char* key, Enum Owner::*member, const NameList& names) {
    UntypedBuilder untyped(key, ValueType::Choice, choiceCodec<Enum>);
    untyped.setOptions(names);
    return {untyped, member};
}

/// A group with no owner yet. Its fields' conditions take the group's value.
template <class Struct>
UntypedBuilder untypedGroup(const char* key, const PropertyTable<Struct>& builders) {
    UntypedBuilder untyped(key, ValueType::Group, groupCodec<Struct>);
    untyped.property.fields = properties(builders);
    nestConditions(untyped.property.fields, [](const Properties& fields, const Value& group,
                                               const std::function<bool(const void*)>& applies) {
        Struct stored{};
        writeFields(fields, &stored, group);
        return applies(&stored);
    });
    return untyped;
}

template <class Owner, class Struct>
PropertyBuilder<Owner> group(const char* key, Struct Owner::*member,
                             const PropertyTable<Struct>& builders) {
    return {untypedGroup(key, builders), member};
}

template <class Owner, class Item>
PropertyBuilder<Owner> listOf(const char* key, std::vector<Item> Owner::*member,
                              UntypedBuilder element) {
    element.locate(&defaultsOf<Item>(), &defaultsOf<Item>());
    UntypedBuilder untyped(key, ValueType::List, listCodec<Item>);
    untyped.addField(element);
    return {untyped, member};
}

/// A list of structs. `item` is what one entry is called.
template <class Owner, class Struct>
PropertyBuilder<Owner> list(const char* key, std::vector<Struct> Owner::*member, const char* item,
                            const PropertyTable<Struct>& builders) {
    return listOf(key, member, untypedGroup(item, builders));
}

template <class Owner>
PropertyBuilder<Owner> textList(const char* key, std::vector<std::string> Owner::*member,
                                const char* item) {
    return listOf(key, member, {item, ValueType::Text, plainCodec<std::string>});
}

} // namespace ember::model::table
