#include "authoring/effect_edits.h"

#include "algo/scripting/script_literals.h"
#include "authoring/driver_edits.h"
#include "authoring/reparent.h"
#include "core/text.h"
#include "model/markers.h"
#include "model/named_objects.h"
#include "sim/pose.h"

#include <algorithm>
#include <fmt/format.h>

namespace ember::authoring {
namespace {

bool isStillGroup(const model::Object& object) {
    const model::Transform& transform = object.transform;
    return object.kind().findTemplate(model::TemplateRole::Group) &&
           !object.isKeyed(model::ObjectPart::Transform) &&
           !object.isKeyed(model::ObjectPart::Identity) && object.drivers.empty() &&
           transform.followPath.empty() && transform.lookAt.empty() &&
           transform.attachments.empty();
}

/// The new group is beside the first object, and at its position.
model::ObjectId groupObjects(model::Document& document, const model::KindRegistry& kinds,
                             const model::ObjectIds& ids) {
    const model::Object first = document.at(ids.front());
    model::ObjectId group = model::addObject(document, kinds, model::TemplateRole::Group);
    document.modify(group, [&](model::Object& object) {
        object.identity.name = ids.size() == 1 ? first.displayName() + " effect" : "Effect";
        object.identity.parent = first.identity.parent;
        object.transform.position = first.transformAt(0).position;
    });
    reparent(document, ids, group, 0);
    model::reorderObjects(document, {group}, first.id);
    return group;
}

/// A source stands outside every group. So it takes copies of their parameters that it uses, and
/// its instance passes on their values.
void takeEnclosingParameters(model::Document& document, const model::ObjectId& source,
                             const model::ObjectId& instance) {
    const model::Document before = document;
    std::set<std::string> names;
    for (const model::ObjectPtr& object : model::withDescendants(before, {source}))
        names.merge(parameterNamesUsedBy(*object));

    model::Object group = before.at(source);
    model::Object player = before.at(instance);
    for (const model::Object* owner : model::enclosingObjectsOf(before, before.at(instance))) {
        for (const model::Parameter& parameter : model::parametersOf(*owner)) {
            if (owner->id == model::sceneId || !names.contains(parameter.name) ||
                model::findParameter(group, parameter.name))
                continue;
            copyParameter(*owner, parameter.name, group, parameter.name);
            if (parameter.type == model::Parameter::Type::Trigger)
                continue;
            model::addParameter(player, parameter);
            setDriver(player, model::valuePathOf(player, parameter),
                      fmt::format(R"(param("{}"))", scripting::escapeString(parameter.name)));
        }
    }
    document.replace(std::move(group));
    document.replace(std::move(player));
}

} // namespace

model::ObjectId addInstance(model::Document& document, const model::KindRegistry& kinds,
                            const std::string& source, const std::string& name) {
    const model::Kind& kind = **std::ranges::find_if(kinds.kinds(), [](const model::Kind* each) {
        return each->findTemplate(model::TemplateRole::Effect);
    });
    model::ObjectTemplate named = *kind.findTemplate(model::TemplateRole::Effect);
    named.label = name.empty() ? named.label : name;

    model::ObjectId id = model::addObject(document, kind, named);
    document.modify(id, [&](model::Object& instance) {
        instance.setValue(model::PropertyPath(*model::sourcePropertyOf(kind)), source);
    });
    return id;
}

Result<model::ObjectId> makeEffect(model::Document& document, const model::KindRegistry& kinds,
                                   const model::ObjectIds& ids) {
    const model::ObjectIds tops = model::topmostObjects(document, ids);
    const std::vector<model::ObjectPtr> objects = model::withDescendants(document, tops);
    if (const auto links = model::findReferencesInto(document, objects); !links.empty()) {
        const model::ObjectReference& link = links.front();
        return Error{{},
                     {},
                     fmt::format("{} refers to {}, which would be hidden",
                                 link.referrer == model::sceneId
                                     ? "the scene"
                                     : inQuotes(document.at(link.referrer).displayName()),
                                 inQuotes(document.at(link.target).displayName()))};
    }
    if (std::ranges::any_of(objects,
                            [](const model::ObjectPtr& object) { return object->kind().is2d; }))
        return Error{{}, {}, "an effect cannot hold layers or tracks"};

    const model::ObjectId source = tops.size() == 1 && isStillGroup(document.at(tops.front()))
                                       ? tops.front()
                                       : groupObjects(document, kinds, tops);
    const model::Object placed = document.at(source);
    document.modify(source, [](model::Object& group) {
        group.identity.name = group.displayName() + " source";
        group.identity.parent.clear();
        group.identity.visible = false;
        group.identity.isolated = true;
        group.transform.parentOffset = {};
    });

    model::ObjectId instance = addInstance(document, kinds, source, placed.displayName());
    document.modify(instance, [&](model::Object& object) {
        object.identity.parent = placed.identity.parent;
        object.identity.tags = placed.identity.tags;
        object.transform.position = placed.transform.position;
        object.transform.parentOffset = placed.transform.parentOffset;
    });
    takeEnclosingParameters(document, source, instance);
    model::reorderObjects(document, {instance}, source);
    return instance;
}

model::Document withSourceShown(const model::Document& document, const model::ObjectId& source) {
    model::Document shown = document;
    const auto setVisible = [&](const model::ObjectId& id, bool isVisible) {
        shown.modify(
            id, [=](model::Object& object) { model::setConstantVisibility(object, isVisible); });
    };

    for (const model::ObjectPtr& object : document.objects()) {
        if (document.isInSubtree(source, object->id)) {
            setVisible(object->id, true);
        } else if (!document.isInSubtree(object->id, source)) {
            const bool isInstance =
                !model::sourceOf(*object).empty() && !object->hasTag(model::stageTag);
            const model::Object* parent = document.parentOf(*object);
            const bool wouldBeRevealed = parent && document.isInSubtree(source, parent->id) &&
                                         !sim::isVisibleInHierarchy(document, *parent, 0);
            if (isInstance || wouldBeRevealed)
                setVisible(object->id, false);
        }
    }
    return shown;
}

} // namespace ember::authoring
