#include "tests/support/random_edits.h"

#include "authoring/effect_edits.h"
#include "authoring/reparent.h"
#include "authoring/timeline_bars.h"
#include "kinds/all_authoring.h"
#include "kinds/all_kinds.h"
#include "model/key_edits.h"
#include "model/named_paths.h"
#include "model/validation.h"
#include "sim/resolve.h"

namespace ember::test {
namespace {

double randomNumber(SeededRandom& rng, const model::Property& property) {
    return property.clamped(
        rng.between(std::max(property.minimum, -3.0), std::max(property.minimum, 0.0) + 3));
}

template <class Vector>
Vector randomVector(SeededRandom& rng, double low, double high) {
    Vector vector;
    for (int i = 0; i < Vector::length(); ++i)
        vector[i] = rng.between(low, high);
    return vector;
}

curves::UnitCurve randomCurve(SeededRandom& rng, const model::Property& property) {
    std::vector<curves::UnitCurve::Point> points(1 + rng.below(4));
    for (curves::UnitCurve::Point& point : points) {
        point = {rng.between(0, 1), randomNumber(rng, property)};
        if (rng.below(3) == 0)
            point.slopes = randomVector<glm::dvec2>(rng, -5, 5);
    }
    return curves::UnitCurve(points);
}

curves::ColorRamp randomRamp(SeededRandom& rng) {
    std::vector<curves::ColorRamp::Point> points(1 + rng.below(4));
    for (curves::ColorRamp::Point& point : points)
        point = {rng.between(0, 1), randomVector<image::Color>(rng, 0, 1)};
    return curves::ColorRamp(points);
}

model::ObjectId randomReference(SeededRandom& rng, const model::Property& property,
                                const model::Document& document) {
    model::ObjectIds ids{""};
    for (const model::ObjectPtr& object : document.objects()) {
        if (object->kind().hasRole(property.role))
            ids.push_back(object->id);
    }
    return rng.pick(ids);
}

model::ObjectId randomGroup(SeededRandom& rng, const model::Document& document) {
    model::ObjectIds ids;
    for (const model::ObjectPtr& object : document.objects()) {
        if (object->kind().findTemplate(model::TemplateRole::Group))
            ids.push_back(object->id);
    }
    return ids.empty() ? "" : rng.pick(ids);
}

model::Values randomParameters(SeededRandom& rng) {
    using enum model::Parameter::Type;

    return {model::entryOf({"a", Number, rng.between(0, 2)}),
            model::entryOf({"b.c", Color, 0, randomVector<image::Color>(rng, 0, 1)}),
            model::entryOf({.name = "é", .type = Trigger, .trigger = true})};
}

std::vector<model::Modifier> randomModifiers(SeededRandom& rng) {
    std::vector<model::Modifier> stack(rng.below(2) * rng.below(3));
    for (model::Modifier& modifier : stack) {
        for (const model::Property& property : model::modifierProperties()) {
            if (property.appliesTo(&modifier) && (property.key == "type" || rng.below(2) == 0))
                property.set(&modifier, randomValue(rng, property, {}));
        }
    }
    return stack;
}

void changeProperty(SeededRandom& rng, model::Object& object, const model::Document& document) {
    const model::PropertyPath propertyPath(rng.pick(object.kind().properties));
    const double seconds = document.settings().duration;
    if (!propertyPath.channels().empty() && rng.below(2) == 0) {
        const model::PropertyPath channel = rng.pick(propertyPath.channels());
        object.setTrack(channel, randomTrack(rng, channel, seconds));
    } else {
        model::removeTracks(object, propertyPath, 0);
        object.setValue(propertyPath, randomValue(rng, propertyPath.property(), document));
    }
}

void changeOneKey(SeededRandom& rng, model::Object& object, double seconds) {
    if (object.channels().empty())
        return;
    const model::Channel channel =
        std::next(object.channels().begin(), static_cast<long>(rng.below(object.channels().size())))
            ->second;
    const curves::Key fresh = randomTrack(rng, channel.propertyPath, seconds).keys().back();
    object.setTrack(channel.propertyPath, channel.track->withValue(fresh.time, fresh.value));
}

/// It may well be in a cycle, or read something that is not there.
void addRandomDriver(SeededRandom& rng, model::Object& object, const model::Object& other) {
    const auto keyablePathOf = [&](const model::Object& owner) {
        while (true) {
            if (const model::PropertyPath path(rng.pick(owner.kind().properties));
                !path.channels().empty())
                return rng.below(2) == 0 ? path : rng.pick(path.channels());
        }
    };
    const std::string id = '"' + scripting::escapeString(other.id) + '"';
    const std::string input = rng.pick(std::vector<std::string>{
        "0.5", "time", "noise(time * 3)", R"(param("a"))", R"(param("Intensity"))",
        "travelled(" + id + ')', "distance(" + id + ", " + id + ')',
        "prop(\"" + scripting::escapeString(model::addressOf(other, keyablePathOf(other))) +
            "\")"});

    // It stays near the undriven value, as that decides how long a test takes.
    object.drivers[keyablePathOf(object).path()] = "value * 0.9 + math.sin(" + input + ") / 10";
}

void moveOrStretchBar(SeededRandom& rng, model::Document& document, const model::ObjectId& id) {
    const authoring::TimelineBars bars = authoring::findTimelineBars(
        kinds::allAuthoring(), *sim::resolveDocument(model::publish(document)));
    const double factor = rng.below(2) == 0 ? 1 : rng.between(0.7, 1.5);
    const Ticks offset = toTicks(rng.between(-0.2, 0.3));
    authoring::retimeBars(
        kinds::allAuthoring(), document, bars, authoring::existingBarItems(bars, {{id}}),
        [=](Ticks time) { return offset + toTicks(toSeconds(time) * factor); }, factor);
}

void applyRandomEdit(SeededRandom& rng, model::Document& document) {
    const std::size_t action = rng.below(16);
    if (action == 0 || document.objects().empty()) {
        const model::Kind& kind = *rng.pick(kinds::allKinds().kinds());
        document.modify(model::addObject(document, kind, rng.pick(kind.templates)), reduceWorkload);
        return;
    }

    const model::ObjectId id = rng.pick(document.objects())->id;
    const model::ObjectId other = rng.pick(document.objects())->id;
    if (action == 1)
        model::removeObjects(document, {id});
    else if (action == 2)
        model::insertCopies(document, model::withDescendants(document, {id}));
    else if (action == 3 && authoring::canReparent(document, {id}, other))
        authoring::reparent(document, {id}, other, 0);
    else if (action == 12 || action == 13)
        document.modify(
            id, [&](model::Object& object) { addRandomDriver(rng, object, document.at(other)); });
    else if (action == 14)
        moveOrStretchBar(rng, document, id);
    else if (action == 15 && !authoring::makeEffect(document, kinds::allKinds(), {id}))
        return;
    else if (action < 8)
        document.modify(id, [&](model::Object& object) {
            changeOneKey(rng, object, document.settings().duration);
        });
    else
        document.modify(id, [&](model::Object& object) { changeProperty(rng, object, document); });
}

} // namespace

model::Value randomValue(SeededRandom& rng, const model::Property& property,
                         const model::Document& document) {
    model::Values entries;
    switch (property.type) {
    case model::ValueType::Bool:
        return rng.below(2) == 0;
    case model::ValueType::Integer:
    case model::ValueType::Number:
        return randomNumber(rng, property);
    case model::ValueType::Range: {
        const double low = randomNumber(rng, property);
        return model::Range{low, property.clamped(low + rng.between(0, 1))};
    }
    case model::ValueType::Vector:
        return randomVector<glm::dvec3>(rng, std::max(property.minimum, -3.0),
                                        std::min(property.maximum, 3.0));
    case model::ValueType::Quaternion:
        return geometry::fromEulerDegrees(randomVector<glm::dvec3>(rng, -180, 180));
    case model::ValueType::Rgba:
        return randomVector<image::Color>(rng, 0, 1);
    case model::ValueType::Curve:
        return curves::LifeCurve{randomCurve(rng, property),
                                 rng.below(2) == 0 ? std::optional(randomCurve(rng, property))
                                                   : std::nullopt};
    case model::ValueType::ColorGradient:
        return curves::Gradient{randomRamp(rng),
                                rng.below(2) == 0 ? std::optional(randomRamp(rng)) : std::nullopt};
    case model::ValueType::Choice:
        return rng.pick(property.options);
    case model::ValueType::File:
        if (property.media == model::MediaType::Scene)
            return randomGroup(rng, document);
        return property.options.empty() ? property.defaultValue : rng.pick(property.options);
    case model::ValueType::Text:
        return "“é” <b>\"\\" + std::to_string(rng.below(100));
    case model::ValueType::Reference:
        return randomReference(rng, property, document);
    case model::ValueType::List:
        if (property.isMap)
            return randomParameters(rng);
        for (std::size_t count = 1 + rng.below(2); count > 0; --count)
            entries.push_back(randomValue(rng, property.element(), document));
        break;
    case model::ValueType::Group:
        for (const model::Property& field : property.fields)
            entries.push_back(randomValue(rng, field, document));
        break;
    }
    return entries;
}

model::Track randomTrack(SeededRandom& rng, const model::PropertyPath& channel, double seconds) {
    std::vector<curves::Key> keys(1 + rng.below(5));
    for (curves::Key& key : keys) {
        key.time = toTicks(rng.between(0, seconds));
        const model::Value whole = randomValue(rng, channel.property(), {});
        key.value =
            channel.toKey(channel.component() ? whole.component(*channel.component()) : whole);
        if (rng.below(2) == 0)
            key.interpolation = rng.pick(curves::allInterpolations());
        key.handleType = static_cast<curves::HandleType>(rng.below(4));
        key.in = randomVector<curves::TangentHandle>(rng, -1, 0.2);
        key.out = randomVector<curves::TangentHandle>(rng, -0.2, 1);
    }

    const auto end = [&] {
        return rng.below(2) == 0 ? curves::ExtrapolationMode::Hold
                                 : static_cast<curves::ExtrapolationMode>(rng.below(5));
    };
    const curves::ExtrapolationMode before = end();
    const curves::ExtrapolationMode after = end();
    return {channel.trackType().value(), keys, {before, after}, randomModifiers(rng)};
}

void reduceWorkload(model::Object& object) {
    for (const auto& [key, few] : {std::pair("pre_roll", 0.0),
                                   {"count", 5.0},
                                   {"points", 3.0},
                                   {"rate", 20.0},
                                   {"resolution", 8.0}}) {
        const Result<model::PropertyPath> propertyPath =
            model::PropertyPath::find(object.kind(), key);
        if (propertyPath && propertyPath->property().fields.empty())
            object.setValue(*propertyPath, few);
    }
}

model::DocumentPtr randomlyEdited(SeededRandom& rng, const model::DocumentPtr& document) {
    while (true) {
        model::Document copy = *document;
        applyRandomEdit(rng, copy);
        if (!model::validateDocument(copy) && copy != *document)
            return model::publish(std::move(copy));
    }
}

} // namespace ember::test
