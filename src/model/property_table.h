#pragma once

#include "core/text.h"
#include "model/property.h"

#include <algorithm>
#include <memory>
#include <utility>

/// The functions with which a kind declares its properties.
namespace ember::table {

/// Declares one property of the struct `Owner`, through chained calls. `Property` documents what
/// each call sets.
template <class Owner>
class Line {
public:
    /// `encode` turns the member into a `Value`, and `decode` turns it back.
    template <class Member, class Encode, class Decode>
    Line(const char* key, ValueType type, Member Owner::*member, Encode encode, Decode decode) {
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
        property.initial = property.get(&defaults);
    }

    /// For a member whose type a `Value` holds directly.
    template <class Member>
    Line(const char* key, ValueType type, Member Owner::*member)
        : Line(
              key, type, member, [](const Member& held) { return held; },
              [](const Value& value) { return value.as<Member>(); }) {}

    Line& label(const char* text) { return with(&Property::label, std::string(text)); }
    Line& help(const char* text) { return with(&Property::help, std::string(text)); }
    Line& unit(const char* text) { return with(&Property::unit, std::string(text)); }
    Line& keyable() { return with(&Property::keyable, true); }
    Line& secondary() { return with(&Property::secondary, true); }
    Line& folded() { return with(&Property::startsFolded, true); }
    Line& zeroIsInfinite() { return with(&Property::zeroIsInfinite, true); }
    Line& over(const char* what) { return with(&Property::over, std::string(what)); }
    Line& drawn() { return with(&Property::isDrawn, true); }
    Line& declares() { return with(&Property::declares, true); }
    Line& startsOff() { return with(&Property::startsOff, true); }
    Line& suggests() { return with(&Property::suggests, true); }
    Line& titles() { return with(&Property::titles, true); }
    Line& planar() { return with(&Property::isPlanar, true); }
    Line& span() { return with(&Property::isSpan, true); }
    Line& result() { return with(&Property::isResult, true); }
    Line& blank(const char* meaning) { return with(&Property::blank, std::string(meaning)); }
    Line& leavesNameIn(const char* key) { return with(&Property::leavesNameIn, std::string(key)); }
    Line& entryToARow() {
        property.fields.front().isInline = true;
        return *this;
    }
    Line& spawning(Spawning way) { return with(&Property::spawning, way); }
    Line& isTime() { return with(&Property::timePower, 1); }
    Line& isFrequency() { return with(&Property::timePower, -1); }
    Line& lookOnly() { return with(&Property::affects, Affects::Look); }
    Line& structural() { return with(&Property::affects, Affects::Structure); }
    Line& atLeast(double least) { return with(&Property::minimum, least); }
    Line& within(double least, double most) {
        return atLeast(least).with(&Property::maximum, most);
    }
    Line& dragStep(double perPixel) { return with(&Property::dragStep, perPixel); }
    Line& options(std::vector<std::string> names) {
        return with(&Property::options, std::move(names));
    }

    Line& optionLabels(std::map<std::string, std::string> labels) {
        return with(&Property::optionLabels, std::move(labels));
    }

    Line& keywords(const char* words) { return with(&Property::keywords, std::string(words)); }

    /// Starts a section of the inspector, which runs until the next one starts. The section is
    /// `secondary` or `folded` if its first property is.
    Line& section(const char* title) { return with(&Property::section, std::string(title)); }

    /// Shows the property only when it has an effect.
    Line& when(bool (*applies)(const Owner&)) {
        property.applies = [=](const void* owner) {
            return applies(*static_cast<const Owner*>(owner));
        };
        return *this;
    }

    /// Like `when`, for a field of a group or list whose condition tests the kind's settings.
    template <class Outermost>
    Line& whenOutermost(bool (*applies)(const Outermost&)) {
        property.appliesUnder = [=](const void* outermost) {
            return applies(*static_cast<const Outermost*>(outermost));
        };
        return *this;
    }

    /// The same property, for the table of a struct that derives from `Owner`.
    template <class Derived>
    Line<Derived> in() const {
        return Line<Derived>(property, [](const void* derived) -> const void* {
            return static_cast<const Owner*>(static_cast<const Derived*>(derived));
        });
    }

    Property property;

private:
    template <class>
    friend class Line;

    Line(const Property& ofBase, const void* (*baseOf)(const void*)) : property(ofBase) {
        if (ofBase.applies)
            property.applies = [=, applies = ofBase.applies](const void* owner) {
                return applies(baseOf(owner));
            };
        property.get = [=, get = ofBase.get](const void* owner) { return get(baseOf(owner)); };
        property.address = [=, address = ofBase.address](const void* owner) {
            return address(baseOf(owner));
        };
        property.set = [=, set = ofBase.set](void* owner, const Value& value) {
            set(const_cast<void*>(baseOf(owner)), value);
        };
    }

    template <class Member, class Given>
    Line& with(Member Property::*member, Given given) {
        property.*member = std::move(given);
        return *this;
    }
};

template <class Owner>
using Lines = std::vector<Line<Owner>>;

template <class Owner>
Properties properties(const Lines<Owner>& lines, Part part = Part::Settings) {
    Properties all;
    for (const Line<Owner>& line : lines) {
        Property property = line.property;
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
Line<Owner> flag(const char* key, bool Owner::*member) {
    return {key, ValueType::Bool, member};
}

template <class Owner>
Line<Owner> integer(const char* key, std::int64_t Owner::*member) {
    return Line<Owner>(
               key, ValueType::Integer, member,
               [](std::int64_t held) { return static_cast<double>(held); },
               [](const Value& value) { return static_cast<std::int64_t>(value.as<double>()); })
        .dragStep(0.2);
}

template <class Owner>
Line<Owner> seed(const char* key, std::int64_t Owner::*member) {
    Line<Owner> line = integer(key, member).within(0, 4'294'967'295);
    line.property.isSeed = true;
    return line;
}

template <class Owner>
Line<Owner> number(const char* key, double Owner::*member) {
    return {key, ValueType::Number, member};
}

template <class Owner>
Line<Owner> range(const char* key, Range Owner::*member) {
    return {key, ValueType::Range, member};
}

template <class Owner>
Line<Owner> vector(const char* key, glm::dvec3 Owner::*member) {
    return {key, ValueType::Vector, member};
}

template <class Owner>
Line<Owner> quaternion(const char* key, glm::dquat Owner::*member) {
    return {key, ValueType::Quaternion, member};
}

template <class Owner>
Line<Owner> color(const char* key, Color Owner::*member) {
    return Line<Owner>(key, ValueType::Rgba, member).within(0, 1);
}

template <class Owner>
Line<Owner> curve(const char* key, Profile Owner::*member) {
    return Line<Owner>(key, ValueType::Curve, member).over("life");
}

template <class Owner>
Line<Owner> gradient(const char* key, Gradient Owner::*member) {
    return Line<Owner>(key, ValueType::Colors, member).within(0, 1).over("life");
}

template <class Owner>
Line<Owner> text(const char* key, std::string Owner::*member) {
    return {key, ValueType::Text, member};
}

template <class Owner>
Line<Owner> nameOf(Named what, const char* key, std::string Owner::*member) {
    Line<Owner> line = text(key, member);
    line.property.names = what;
    return line;
}

template <class Owner>
Line<Owner> code(const char* key, std::string Owner::*member,
                 decltype(Property::check) check = checkScript) {
    Line<Owner> line = text(key, member);
    line.property.check = check;
    line.property.isCode = true;
    return line;
}

/// An image file, or one of the names in `builtIn`.
template <class Owner>
Line<Owner> file(const char* key, std::string Owner::*member, std::vector<std::string> builtIn) {
    return Line<Owner>(key, ValueType::File, member).options(std::move(builtIn));
}

/// A sound file, or empty for none.
template <class Owner>
Line<Owner> soundFile(const char* key, std::string Owner::*member) {
    Line<Owner> line = file(key, member, {""});
    line.property.media = Media::Sound;
    return line;
}

/// A mesh file, or one of the names in `builtIn`.
template <class Owner>
Line<Owner> meshFile(const char* key, std::string Owner::*member,
                     std::vector<std::string> builtIn) {
    Line<Owner> line = file(key, member, std::move(builtIn));
    line.property.media = Media::Mesh;
    return line;
}

/// A font file or the built-in font, used to rasterize the property whose key is `text`.
template <class Owner>
Line<Owner> fontFile(const char* key, std::string Owner::*member, const char* text) {
    Line<Owner> line = file(key, member, {"sans"});
    line.property.media = Media::Font;
    line.property.readsBy = text;
    return line;
}

/// A file of any media type. `importOptionKey`, if not empty, names the property that says how to
/// read the file.
template <class Owner>
Line<Owner> mediaFile(Media media, const char* key, std::string Owner::*member,
                      std::vector<std::string> builtIn, const char* readsBy = "") {
    Line<Owner> line = file(key, member, std::move(builtIn));
    line.property.media = media;
    line.property.readsBy = readsBy;
    return line;
}

/// The id of another object, whose kind must fill `role`.
template <class Owner>
Line<Owner> reference(const char* key, std::string Owner::*member,
                      ObjectRole role = ObjectRole::Any) {
    Line<Owner> line(key, ValueType::Reference, member);
    line.property.role = role;
    return line;
}

/// `names` are in the order of the enumerators.
template <class Owner, class Enum>
Line<Owner> choice(const char* key, Enum Owner::*member, const std::vector<std::string>& names) {
    const auto encode = [names](Enum held) { return names.at(static_cast<std::size_t>(held)); };
    const auto decode = [names](const Value& value) {
        return static_cast<Enum>(std::find(names.begin(), names.end(), value.as<std::string>()) -
                                 names.begin());
    };
    return Line<Owner>(key, ValueType::Choice, member, encode, decode).options(names);
}

/// Converts between a struct and the `Value` of a group. Copies share one table.
template <class Struct>
class GroupCodec {
public:
    explicit GroupCodec(const Lines<Struct>& lines)
        : fields_(std::make_shared<const Properties>(properties(lines))) {}

    Value operator()(const Struct& held) const {
        Values values;
        values.reserve(fields_->size());
        for (const Property& field : *fields_)
            values.push_back(field.get(&held));
        return values;
    }

    Struct operator()(const Value& value) const {
        Struct held{};
        for (std::size_t i = 0; i < fields_->size(); ++i)
            (*fields_)[i].set(&held, value.as<Values>()[i]);
        return held;
    }

    /// The fields, with conditions that take the group's value.
    Properties nested() const {
        Properties all = *fields_;
        for (Property& field : all) {
            if (const auto applies = std::exchange(field.applies, nullptr))
                field.appliesWithin = [applies, codec = *this](const Value& group) {
                    const Struct held = codec(group);
                    return applies(&held);
                };
        }
        return all;
    }

private:
    std::shared_ptr<const Properties> fields_;
};

template <class Owner, class Struct>
Line<Owner> group(const char* key, Struct Owner::*member, const Lines<Struct>& lines) {
    const GroupCodec<Struct> codec(lines);
    Line<Owner> line(key, ValueType::Group, member, codec, codec);
    line.property.fields = codec.nested();
    return line;
}

template <class Owner, class Item, class Encode, class Decode>
Line<Owner> listOf(const char* key, std::vector<Item> Owner::*member, Property element,
                   Encode encode, Decode decode) {
    Line<Owner> line(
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
    element.initial = encode(Item{});
    line.property.fields = {std::move(element)};
    return line;
}

/// A list of structs. `item` is what one entry is called.
template <class Owner, class Struct>
Line<Owner> list(const char* key, std::vector<Struct> Owner::*member, const char* item,
                 const Lines<Struct>& lines) {
    const GroupCodec<Struct> codec(lines);
    Property element;
    element.key = item;
    element.type = ValueType::Group;
    element.fields = codec.nested();
    return listOf(key, member, std::move(element), codec, codec);
}

template <class Owner>
Line<Owner> textList(const char* key, std::vector<std::string> Owner::*member, const char* item) {
    Property element;
    element.key = item;
    element.type = ValueType::Text;
    return listOf(
        key, member, std::move(element), [](const std::string& held) { return Value(held); },
        [](const Value& value) { return value.as<std::string>(); });
}

} // namespace ember::table
