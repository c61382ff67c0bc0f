#include "sim/behaviour.h"

#include "model/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::sim {
namespace {

void addExpressionWarnings(const EvalContext& context, FrameObject& frameObject) {
    // An expression that already fails at time 0 is reported with the scene's warnings instead.
    for (const auto& [path, message] : model::findFailedExpressions(context.object, context.time)) {
        if (std::ranges::count(model::findFailedExpressions(context.object, 0), path,
                               &model::Diagnostic::path) == 0)
            frameObject.warnings.push_back(fmt::format("has a problem with {}: {}",
                                                       model::propertyLabelOf(context.object, path),
                                                       message));
    }
}

/// Adds all that needs no state, apart from the identity, the pose and the visibility.
void presentContents(const EvalContext& context, const Behaviour& behaviour,
                     FrameObject& frameObject) {
    frameObject.is2d = context.object.kind().is2d;
    behaviour.present(context, frameObject);
    if (!context.object.hasOnlyTransformCurves())
        addExpressionWarnings(context, frameObject);
}

} // namespace

FrameObject presentWithoutState(const EvalContext& context) {
    FrameObject frameObject;
    frameObject.identity() = {context.object.id, context.object.kind().key, nullptr};
    frameObject.pose = worldPose(context.document, context.object, context.time);
    frameObject.visible = isVisibleInHierarchy(context.document, context.object, context.time);
    presentContents(context, behaviourOf(context.object), frameObject);
    return frameObject;
}

void presentWithoutState(const StateContext& context, FrameObject& frameObject) {
    const CompiledObject& compiled = context.compiled;
    frameObject.clear(compiled.reusesInstances);
    frameObject.pose = compiled.worldPose(context.document, context.time);
    frameObject.visible = compiled.isVisibleAt(context.document, context.time);
    presentContents(context, compiled.behaviour, frameObject);
}

} // namespace ember::sim
