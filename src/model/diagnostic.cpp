#include "model/diagnostic.h"

namespace ember::model {

Diagnostics findFailedExpressions(const Object& object, Ticks time) {
    Diagnostics diagnostics;
    if (object.hasOnlyTransformCurves())
        return diagnostics;
    for (const auto& [path, channel] : object.channels()) {
        const TrackFunction* function = channel.track->function();
        if (const auto failure = function ? function->failureAt(time) : std::nullopt)
            diagnostics.push_back(
                {path, "its driver failed, so the undriven value is used instead: " + *failure});

        for (const Modifier& modifier : channel.track->modifiers()) {
            if (modifier.type != Modifier::Type::Expression || !modifier.enabled)
                continue;
            if (const auto error =
                    runExpression(modifier, channel.track->keyedValueAt(time).x, time, 0).error)
                diagnostics.push_back(
                    {path, "its expression failed, so the keyed value is used instead: " +
                               error->describe()});
        }
    }
    return diagnostics;
}

} // namespace ember::model
