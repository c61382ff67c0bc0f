#include "kinds/titles/authoring/extrusion_operations.h"

#include "authoring/quick_fixes.h"
#include "authoring/tools.h"
#include "kinds/titles/extrusion_behaviour.h"
#include "model/key_edits.h"
#include "model/object_edits.h"
#include "sim/resolve.h"

namespace ember::titles {

Result<> animateIn(const std::string& partsKey, model::Document& document,
                   const model::ObjectId& id, const authoring::OperationContext& context) {
    constexpr double seconds = 0.6;
    const Ticks end = document.settings().frameRate().snap(context.time + toTicks(seconds));
    const geometry::Bounds bounds =
        geometry::computeBounds(*sim::surfaceOf({document, document.at(id), end}).value().mesh);
    const double drop = std::round(std::min(bounds.max.y - bounds.min.y, 1.0) * 50) / 100;

    document.modify(id, [&](model::Object& object) {
        for (const auto& [key, from, to, method] :
             {std::tuple(".position.y", drop, 0.0, curves::InterpolationMethod::Back),
              {".scale", 0.0, 1.0, curves::InterpolationMethod::Back},
              {".rotation.x", -90.0, 0.0, curves::InterpolationMethod::Cubic}}) {
            object.setTrack(
                *model::PropertyPath::find(object.kind(), partsKey + key),
                model::Track(model::TrackType::Number,
                             {{context.time, {from, 0, 0, 0}, {method, curves::EaseDirection::Out}},
                              {std::max(end, context.time + 1), {to, 0, 0, 0}}}));
        }
    });
    return {};
}

Result<> shatter(const authoring::AuthoringRegistry& registry, model::Document& document,
                 const model::ObjectId& id, const authoring::OperationContext& context) {
    const model::Kind* bodyKind = context.kinds->findByRole(model::ObjectRole::RigidBody);
    if (!bodyKind)
        return Error{{}, {}, "this build has no rigid bodies"};
    if (document.at(id).drivers.contains("visible"))
        return Error{
            {}, {}, "shattering keys Visible, which has a driver; bake or remove it first"};
    const model::Object source =
        sim::resolveDocument(model::publish(document))->at(id).snapshotAt(context.time);
    if (!(sim::capabilityOf<ExtrusionBehaviour>(source)->storedSettings(source).depth > 0))
        return Error{{}, {}, "a flat shape cannot shatter; give it some depth"};

    const Ticks earlier = document.settings().frameRate().timeOf(
        document.settings().frameRate().indexAt(context.time) - 1);
    const auto keyVisibility = [&](model::Object& object, bool fromNowOn) {
        const model::PropertyPath visible = *model::PropertyPath::find(object.kind(), "visible");
        if (!object.isKeyed(visible))
            model::setKey(object, visible, earlier, !fromNowOn);
        model::setKey(object, visible, context.time, fromNowOn);
    };
    const model::ObjectId body = model::addObject(
        document, *bodyKind, {source.displayName() + " shards", "shards", bodyKind->defaults});
    document.modify(body, [&](model::Object& object) {
        object.identity.parent = source.identity.parent;
        object.transform = source.transform;
        keyVisibility(object, true);
    });
    document.modify(id, [&](model::Object& object) { keyVisibility(object, false); });
    return authoring::setConstantValues(
        document, body,
        registry.toolOf<authoring::ShatterSetup>(*bodyKind)->shatterValues(id, context.time));
}

} // namespace ember::titles
