#include "model/diagnostic.h"

#include <fmt/format.h>

namespace ember {

Diagnostics failedExpressions(const Object& object, Ticks time) {
    Diagnostics doubts;
    if (object.isPlainlyKeyed())
        return doubts;
    for (const auto& [path, channel] : object.channels()) {
        for (const Modifier& modifier : channel.track->modifiers()) {
            if (modifier.type != Modifier::Type::Expression || !modifier.enabled)
                continue;
            if (const auto error =
                    runExpression(modifier, channel.track->keyedValueAt(time).x, time, 0).error)
                doubts.push_back(
                    {path,
                     fmt::format(
                         "the expression on {} failed, so the keyed value is used instead: {}",
                         labelIn(object, channel.slot), error->describe())});
        }
    }
    return doubts;
}

} // namespace ember
