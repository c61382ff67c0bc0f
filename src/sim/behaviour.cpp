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

} // namespace

FrameObject presentWithoutState(const EvalContext& context) {
    FrameObject frameObject;
    frameObject.id = context.object.id;
    frameObject.kind = context.object.kind().key;
    frameObject.pose = worldPose(context.document, context.object, context.time);
    frameObject.is2d = context.object.kind().is2d;
    frameObject.visible = isVisibleInHierarchy(context.document, context.object, context.time);
    behaviourOf(context.object).present(context, frameObject);
    addExpressionWarnings(context, frameObject);
    return frameObject;
}

void presentWithoutState(const StateContext& context, FrameObject& frameObject) {
    const CompiledObject& compiled = context.compiled;
    frameObject.clear(compiled.reusesInstances);

    const Pose* stillPose = compiled.stillPoseIn(context.document);
    frameObject.pose =
        stillPose ? *stillPose : worldPose(context.document, context.object, context.time);
    frameObject.is2d = context.object.kind().is2d;
    frameObject.visible =
        compiled.constantVisibility
            ? *compiled.constantVisibility
            : isVisibleInHierarchy(context.document, context.object, context.time);
    compiled.behaviour.present(context, frameObject);
    if (!context.object.hasOnlyTransformCurves())
        addExpressionWarnings(context, frameObject);
}

} // namespace ember::sim
