#include "tests/support/random_edits.h"

#include "authoring/reparent.h"
#include "kinds/all_kinds.h"
#include "model/key_edits.h"
#include "model/validation.h"

namespace ember::test {
namespace {

double randomNumber(Dice& dice, const Property& property) {
    return property.limited(
        dice.between(std::max(property.minimum, -3.0), std::max(property.minimum, 0.0) + 3));
}

template <class Vector>
Vector randomVector(Dice& dice, double low, double high) {
    Vector vector;
    for (int i = 0; i < Vector::length(); ++i)
        vector[i] = dice.between(low, high);
    return vector;
}

UnitCurve randomCurve(Dice& dice, const Property& property) {
    std::vector<UnitCurve::Point> points(1 + dice.below(4));
    for (UnitCurve::Point& point : points) {
        point = {dice.between(0, 1), randomNumber(dice, property)};
        if (dice.below(3) == 0)
            point.slopes = randomVector<glm::dvec2>(dice, -5, 5);
    }
    return UnitCurve(points);
}

Ramp randomRamp(Dice& dice) {
    std::vector<Ramp::Point> points(1 + dice.below(4));
    for (Ramp::Point& point : points)
        point = {dice.between(0, 1), randomVector<Color>(dice, 0, 1)};
    return Ramp(points);
}

ObjectId randomReference(Dice& dice, const Property& property, const Document& document) {
    ObjectIds ids{""};
    for (const ObjectPtr& object : document.objects()) {
        if (object->kind().hasRole(property.role))
            ids.push_back(object->id);
    }
    return dice.pick(ids);
}

std::vector<Modifier> randomModifiers(Dice& dice) {
    std::vector<Modifier> stack(dice.below(2) * dice.below(3));
    for (Modifier& modifier : stack) {
        for (const Property& property : modifierProperties()) {
            if (property.appliesTo(&modifier) && (property.key == "type" || dice.below(2) == 0))
                property.set(&modifier, randomValue(dice, property, {}));
        }
    }
    return stack;
}

void changeProperty(Dice& dice, Object& object, const Document& document) {
    const Slot slot(dice.pick(object.kind().properties));
    const double seconds = document.settings().duration;
    if (!slot.channels().empty() && dice.below(2) == 0) {
        const Slot channel = dice.pick(slot.channels());
        object.setTrack(channel, randomTrack(dice, channel, seconds));
    } else {
        removeTracks(object, slot, 0);
        object.setValue(slot, randomValue(dice, slot.property(), document));
    }
}

void changeOneKey(Dice& dice, Object& object, double seconds) {
    if (object.channels().empty())
        return;
    const Channel channel = std::next(object.channels().begin(),
                                      static_cast<long>(dice.below(object.channels().size())))
                                ->second;
    const Key fresh = randomTrack(dice, channel.slot, seconds).keys().back();
    object.setTrack(channel.slot, channel.track->withValue(fresh.time, fresh.value));
}

void applyRandomEdit(Dice& dice, Document& document) {
    const std::size_t action = dice.below(12);
    if (action == 0 || document.objects().empty()) {
        const Kind& kind = *dice.pick(allKinds().kinds());
        document.modify(addObject(document, kind, dice.pick(kind.starters)), slim);
        return;
    }

    const ObjectId id = dice.pick(document.objects())->id;
    const ObjectId other = dice.pick(document.objects())->id;
    if (action == 1)
        removeObjects(document, {id});
    else if (action == 2)
        insertCopies(document, withDescendants(document, {id}));
    else if (action == 3 && canReparent(document, {id}, other))
        reparent(document, {id}, other, 0);
    else if (action < 8)
        document.modify(
            id, [&](Object& object) { changeOneKey(dice, object, document.settings().duration); });
    else
        document.modify(id, [&](Object& object) { changeProperty(dice, object, document); });
}

} // namespace

Value randomValue(Dice& dice, const Property& property, const Document& document) {
    Values entries;
    switch (property.type) {
    case ValueType::Bool:
        return dice.below(2) == 0;
    case ValueType::Integer:
    case ValueType::Number:
        return randomNumber(dice, property);
    case ValueType::Range: {
        const double low = randomNumber(dice, property);
        return Range{low, property.limited(low + dice.between(0, 1))};
    }
    case ValueType::Vector:
        return randomVector<glm::dvec3>(dice, std::max(property.minimum, -3.0),
                                        std::min(property.maximum, 3.0));
    case ValueType::Quaternion:
        return fromEulerDegrees(randomVector<glm::dvec3>(dice, -180, 180));
    case ValueType::Rgba:
        return randomVector<Color>(dice, 0, 1);
    case ValueType::Curve:
        return Profile{randomCurve(dice, property), dice.below(2) == 0
                                                        ? std::optional(randomCurve(dice, property))
                                                        : std::nullopt};
    case ValueType::Colors:
        return Gradient{randomRamp(dice),
                        dice.below(2) == 0 ? std::optional(randomRamp(dice)) : std::nullopt};
    case ValueType::Choice:
        return dice.pick(property.options);
    case ValueType::File:
        return property.options.empty() ? property.initial : dice.pick(property.options);
    case ValueType::Text:
        return "“é” <b>\"\\" + std::to_string(dice.below(100));
    case ValueType::Reference:
        return randomReference(dice, property, document);
    case ValueType::List:
        for (std::size_t count = 1 + dice.below(2); count > 0; --count)
            entries.push_back(randomValue(dice, property.element(), document));
        break;
    case ValueType::Group:
        for (const Property& field : property.fields)
            entries.push_back(randomValue(dice, field, document));
        break;
    }
    return entries;
}

Track randomTrack(Dice& dice, const Slot& channel, double seconds) {
    std::vector<Key> keys(1 + dice.below(5));
    for (Key& key : keys) {
        key.time = toTicks(dice.between(0, seconds));
        const Value whole = randomValue(dice, channel.property(), {});
        key.value =
            channel.toKey(channel.component() ? whole.component(*channel.component()) : whole);
        if (dice.below(2) == 0)
            key.interpolation = dice.pick(allInterpolations());
        key.handleType = static_cast<HandleType>(dice.below(4));
        key.in = randomVector<Handle>(dice, -1, 0.2);
        key.out = randomVector<Handle>(dice, -0.2, 1);
    }

    const auto end = [&] {
        return dice.below(2) == 0 ? End::Hold : static_cast<End>(dice.below(5));
    };
    const End before = end();
    const End after = end();
    return {channel.trackType().value(), keys, {before, after}, randomModifiers(dice)};
}

void slim(Object& object) {
    for (const auto& [key, few] :
         {std::pair("pre_roll", 0.0), {"count", 5.0}, {"points", 3.0}, {"rate", 20.0}}) {
        const Result<Slot> slot = Slot::find(object.kind(), key);
        if (slot && slot->property().fields.empty())
            object.setValue(*slot, few);
    }
}

DocumentPtr randomlyEdited(Dice& dice, const DocumentPtr& document) {
    while (true) {
        Document copy = *document;
        applyRandomEdit(dice, copy);
        if (!findFault(copy) && copy != *document)
            return publish(std::move(copy));
    }
}

} // namespace ember::test
