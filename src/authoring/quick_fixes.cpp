#include "authoring/quick_fixes.h"

#include "core/text.h"
#include "model/key_edits.h"
#include "model/object_edits.h"
#include "sim/behaviour.h"

#include <algorithm>

namespace ember::authoring {
namespace {

bool isActedOn(const model::Document& document, const model::Object& object,
               sim::InfluenceType influence) {
    return std::ranges::any_of(document.objects(), [&](const model::ObjectPtr& other) {
        return sim::actsOn(document, *other, object, influence);
    });
}

bool hasGravity(const model::Document& document, const model::Object& object) {
    return std::ranges::any_of(document.objects(), [&](const model::ObjectPtr& other) {
        return other->kind().findTemplate(model::TemplateRole::Gravity) &&
               document.mayAffect(*other, object);
    });
}

} // namespace

Result<> setConstantValues(model::Document& document, const model::ObjectId& id,
                           const ValuesByPath& values) {
    for (const auto& setting : values) {
        const Result<model::PropertyPath> propertyPath =
            model::PropertyPath::find(document.at(id).kind(), setting.first);
        if (!propertyPath)
            return propertyPath.error();
        document.modify(id, [&](model::Object& object) {
            model::removeTracks(object, *propertyPath, 0);
            model::removeDrivers(object, *propertyPath);
            object.setValue(*propertyPath, setting.second);
        });
    }
    return {};
}

Operation makeSetValuesOperation(std::string label, model::ObjectId id, ValuesByPath values) {
    return {std::move(label),
            {},
            [id = std::move(id), values = std::move(values)](
                model::Document& document, const model::ObjectId&, const OperationContext&) {
                return setConstantValues(document, id, values);
            }};
}

std::vector<QuickFix> collectQuickFixes(std::initializer_list<std::optional<QuickFix>> candidates) {
    std::vector<QuickFix> all;
    for (const std::optional<QuickFix>& candidate : candidates) {
        if (candidate)
            all.push_back(*candidate);
    }
    return all;
}

std::optional<QuickFix> quickFixForFalling(const model::Document& document,
                                           const model::Object& object, bool needsFloor) {
    // If the scene's gravity skips this object, or another force replaces it, that is deliberate.
    const bool hasForce = isActedOn(document, object, sim::InfluenceType::Force);
    if (!hasForce && hasGravity(document, object))
        return std::nullopt;
    const bool lacksGravity = !hasForce;
    const bool lacksFloor = needsFloor &&
                            !isActedOn(document, object, sim::InfluenceType::Collider) &&
                            !isActedOn(document, object, sim::InfluenceType::Water);
    if (!lacksGravity && !lacksFloor)
        return std::nullopt;

    const auto add = [=](model::Document& changed, const model::ObjectId&,
                         const OperationContext& context) {
        if (lacksGravity)
            model::addObject(changed, *context.kinds, model::TemplateRole::Gravity);
        if (lacksFloor)
            model::addObject(changed, *context.kinds, model::TemplateRole::Floor);
        return Result<>();
    };
    if (!lacksGravity)
        return QuickFix{"This object has nothing to land on.", {"Add a floor", {}, add}};
    return QuickFix{"This object hangs in the air, because no force pulls it down.",
                    {lacksFloor ? "Add gravity and a floor" : "Add gravity", {}, add}};
}

std::optional<QuickFix> quickFixForNonColliders(const AuthoringRegistry& registry,
                                                const model::Document& document,
                                                const model::Object& object,
                                                const std::vector<model::ObjectId>& ignored) {
    const glm::dvec3 position = sim::worldPose(document, object, 0).position();
    const auto colliderValuesOf = [&](const model::Object& other) {
        const auto* setup = registry.toolOf<ColliderSetup>(other.kind());
        return setup ? setup->colliderValues(other) : ValuesByPath();
    };
    const model::Object* nearest = nullptr;
    double nearestDistance = model::maxPropertyValue;
    for (const model::ObjectPtr& other : document.objects()) {
        if (colliderValuesOf(*other).empty() || !sim::isVisibleInHierarchy(document, *other, 0) ||
            std::ranges::count(ignored, other->id) > 0 || !document.mayAffect(*other, object))
            continue;
        const std::optional<sim::Surface> surface = sim::surfaceOf({document, *other, 0});
        if (const double distance =
                surface ? glm::distance(position, glm::dvec3(surface->world[3])) : nearestDistance;
            distance < nearestDistance)
            std::tie(nearest, nearestDistance) = std::pair(other.get(), distance);
    }
    if (!nearest)
        return std::nullopt;
    return QuickFix{
        inQuotes(nearest->displayName()) + " does not collide, so agents pass through it.",
        makeSetValuesOperation("Make it collide", nearest->id, colliderValuesOf(*nearest))};
}

model::Diagnostics diagnosePointSource(const sim::PointSourceSettings& settings,
                                       sim::PointSourceType type) {
    if (type == sim::PointSourceType::Path && settings.path.empty())
        return {{"path", "no path is chosen, so a single point is used"}};
    if ((type == sim::PointSourceType::Surface || type == sim::PointSourceType::Vertices) &&
        settings.mesh.empty())
        return {{"mesh", "no shape is chosen, so a single point is used"}};
    return {};
}

bool isReferencedAsEmitter(const model::Document& document, const model::Object& object) {
    for (const model::ObjectPtr& other : document.objects()) {
        for (const model::PropertyPath& propertyPath :
             model::propertyPathsOfType(*other, model::ValueType::Reference)) {
            if (propertyPath.property().role == model::ObjectRole::Emitter &&
                other->value(propertyPath) == model::Value(object.id))
                return true;
        }
        const auto watched = sim::simulatesPose(*other)
                                 ? sim::behaviourOf(*other).watchedObjects(document, *other)
                                 : std::vector<model::ObjectId>();
        if (std::find(watched.begin(), watched.end(), object.id) != watched.end())
            return true;
    }
    return false;
}

} // namespace ember::authoring
