#include "sim/behaviour.h"

#include "authoring/names.h"
#include "model/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {

FrameObject presentWithoutState(const Moment& moment) {
    FrameObject shown;
    presentWithoutState(moment, shown);
    return shown;
}

void presentWithoutState(const Moment& moment, FrameObject& shown) {
    shown.id = moment.object.id;
    shown.kind = moment.object.kind().key;
    shown.pose = worldPose(moment.document, moment.object, moment.time);
    shown.isFlat = moment.object.kind().isFlat;
    shown.visible = isShown(moment.document, moment.object, moment.time);
    behaviourOf(moment.object).present(moment, shown);
    // An expression that already fails at time 0 is reported with the scene's warnings instead.
    for (const auto& [path, cause] : failedExpressions(moment.object, moment.time)) {
        if (failedExpressions(moment.object, 0).empty())
            shown.warnings.push_back(fmt::format("has a track, {}, where {}", path, cause));
    }
}

} // namespace ember
