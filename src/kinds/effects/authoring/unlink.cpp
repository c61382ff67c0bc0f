#include "kinds/effects/authoring/unlink.h"

#include "authoring/driver_edits.h"
#include "authoring/quick_fixes.h"
#include "authoring/timeline_bars.h"
#include "core/text.h"
#include "kinds/effects/source_content.h"
#include "kinds/effects/source_graph.h"
#include "model/markers.h"
#include "model/named_objects.h"
#include "sim/behaviour.h"
#include "sim/pose.h"
#include "sim/resolve.h"

#include <algorithm>

namespace ember::effects {
namespace {

model::ObjectId copyGroupSource(model::Document& document, const model::ObjectId& group) {
    return model::insertCopies(document, model::withDescendants(document, {group})).front();
}

/// Replaces the markers of `scene` that start `original` by a trigger on the group of its copy.
void replaceMarkersByTriggers(const model::Document& scene, const model::Object& original,
                              model::Object& copy, model::Object& group) {
    for (const model::PropertyPath& path : authoring::markerPathsOf(original)) {
        const auto pattern = original.value(path).as<std::string>();
        if (std::ranges::none_of(scene.settings().markers, [&](const model::Marker& marker) {
                return matchesWildcard(marker.name, pattern);
            }))
            continue;

        std::vector<curves::Key> keys;
        for (const Ticks time : model::markerTimesFor(scene, original, pattern))
            keys.push_back({time, glm::dvec4(1, 0, 0, 0)});
        const model::Parameter trigger{"Start " + copy.id, model::Parameter::Type::Trigger};
        model::addParameter(group, trigger);
        if (model::findParameter(group, trigger.name))
            group.setTrack(model::valuePathOf(group, trigger),
                           {model::TrackType::Discrete, std::move(keys)});
        copy.setValue(path, trigger.name);
    }
}

/// Copies what the instance plays into a new group, which takes the parameters that it exposes.
model::ObjectId copySceneSource(model::Document& document, const model::Document& scene,
                                const model::Object& instance, const model::KindRegistry& kinds) {
    std::set<const model::Kind*> outerKinds;
    for (const model::ObjectPtr& provider : document.objects()) {
        if (sim::actsOn(document, *provider, instance))
            outerKinds.insert(&provider->kind());
    }

    const SourceContent content = extractScene(scene, outerKinds);
    const std::vector<model::ObjectPtr>& originals = content.document.objects();
    model::Object group =
        document.at(model::addObject(document, kinds, model::TemplateRole::Group));
    const std::size_t firstCopy = document.objects().size();
    model::insertCopies(document, originals);

    std::map<model::ObjectId, model::ObjectId> newIds;
    for (std::size_t i = 0; i < originals.size(); ++i)
        newIds[originals[i]->id] = document.objects()[firstCopy + i]->id;
    for (const model::ObjectId& owner : content.parameterOwners) {
        for (const model::Parameter& parameter : model::parametersOf(scene.at(owner))) {
            if (!model::findParameter(group, parameter.name))
                authoring::copyParameter(scene.at(owner), parameter.name, group, parameter.name);
        }
    }
    model::renameNamedObjects(group, newIds);

    for (const model::ObjectPtr& original : originals) {
        document.modify(newIds.at(original->id), [&](model::Object& copy) {
            copy.identity.parent = copy.identity.parent.empty() ? group.id : copy.identity.parent;
            copy.identity.visible = copy.identity.visible && content.shown.contains(original->id);
            replaceMarkersByTriggers(scene, *original, copy, group);
            if (std::ranges::count(content.parameterOwners, original->id) == 0)
                return;
            for (const model::Parameter& parameter : model::parametersOf(*original))
                model::removeParameter(copy, parameter.name);
        });
    }
    document.replace(group);
    return group.id;
}

/// Only emitters and keys can be delayed without an instance. `object` is resolved.
bool canBeDelayed(const model::ObjectPtr& object) {
    const auto isComputed = [](const auto& channel) {
        return channel.second.track->function() != nullptr;
    };
    if (std::ranges::any_of(object->channels(), isComputed) ||
        !authoring::markerPathsOf(*object).empty())
        return false;
    return object->kind().findTemplate(model::TemplateRole::Group) ||
           sim::providesAnything(*object) ||
           (object->kind().hasRole(model::ObjectRole::Emitter) &&
            sim::behaviourOf(*object).prewarmTime(*object) == 0);
}

bool canBecomeGroup(const model::Document& document, const model::Object& instance,
                    const model::Object& source) {
    const auto& effect = instance.stored<Effect>();
    const bool isPlainInstance =
        effect.speed == 1 && effect.duration == 0 && effect.tint == image::Color(1) &&
        effect.hue == 0 && !effect.triggerOnly && !instance.isKeyed(model::ObjectPart::Settings) &&
        instance.drivers.empty() && !instance.isKeyed(&model::Transform::scale) &&
        glm::distance(sim::worldPose(document, instance, 0).scale(), glm::dvec3(1)) < 1e-9 &&
        !authoring::isReferencedAsEmitter(document, instance);
    const bool isPlainSource =
        source.identity.parent.empty() && source.channels().empty() && source.drivers.empty() &&
        source.transform.scale == glm::dvec3(1) &&
        sim::worldPose(document, source, 0).orientation == geometry::identityRotation &&
        !sim::poseCanMove(document, source);

    // A group does not turn its gravity or its wind.
    const std::vector<model::ObjectPtr> objects =
        model::withDescendants(*sim::resolveDocument(model::publish(document)), {source.id});
    const bool turnsForces =
        sim::worldPose(document, instance, toTicks(effect.start)).orientation !=
            geometry::identityRotation &&
        std::ranges::any_of(
            objects, [](const model::ObjectPtr& object) { return sim::providesAnything(*object); });
    return isPlainInstance && isPlainSource && !turnsForces &&
           (effect.start == 0 || std::ranges::all_of(objects, canBeDelayed));
}

/// The group takes the instance's id, so whatever is attached to the instance stays attached.
void replaceByGroup(const authoring::AuthoringRegistry& registry, model::Document& document,
                    const model::Object& instance, const model::ObjectId& source) {
    const Ticks delay = toTicks(instance.stored<Effect>().start);
    const authoring::TimelineBars bars =
        authoring::findTimelineBars(registry, *sim::resolveDocument(model::publish(document)));
    if (delay > 0 && bars.contains(source)) {
        model::changeKeys(document, authoring::keysCarriedBy(document, bars, {{source}}),
                          [=](curves::Key& key, const model::TrackRef&, const model::Track&) {
                              key.time += delay;
                          });
        authoring::retimeBars(
            registry, document, bars, {{source}}, [=](Ticks time) { return time + delay; }, 1);
    }

    model::Object group = document.at(source);
    group.id = instance.id;
    group.identity = instance.identity;
    group.identity.isolated = true;
    group.transform = instance.transform;
    for (const auto& [path, channel] : instance.channels())
        group.setTrack(*model::PropertyPath::find(group.kind(), path), *channel.track);
    for (const model::Parameter& parameter : model::parametersOf(instance)) {
        model::removeParameter(group, parameter.name);
        model::addParameter(group, parameter);
    }
    document.replace(std::move(group));

    for (const model::ObjectPtr& object : model::withDescendants(document, {source})) {
        document.modify(object->id, [&](model::Object& each) {
            model::renameNamedObjects(each, {{source, instance.id}});
            for (const model::PropertyPath& reference :
                 model::propertyPathsOfType(each, model::ValueType::Reference)) {
                if (each.value(reference) == model::Value(source))
                    each.setValue(reference, instance.id);
            }
        });
    }
    model::removeObjects(document, {source});
}

} // namespace

Result<> unlinkEffect(const authoring::AuthoringRegistry& registry, model::Document& document,
                      const model::ObjectId& id, const model::KindRegistry& kinds) {
    const model::DocumentPtr before = model::publish(document);
    const Result<SourceLocation> source = locateSource(before, before->at(id));
    if (!source)
        return Error{{}, {}, "it has no source to copy"};

    const model::Object& instance = before->at(id);
    const model::ObjectId copy = source->root == model::sceneId
                                     ? copySceneSource(document, *source->library, instance, kinds)
                                     : copyGroupSource(document, source->root);
    document.modify(copy, [&](model::Object& group) {
        group.identity.name = instance.displayName() + " source";
        group.identity.visible = false;
        group.identity.isolated = true;
    });
    document.modify(id, [&](model::Object& object) { object.stored<Effect>().source = copy; });

    if (canBecomeGroup(document, document.at(id), document.at(copy)))
        replaceByGroup(registry, document, instance, copy);
    return {};
}

} // namespace ember::effects
