#include "sim/behaviour.h"

namespace ember {

FrameObject presentWithoutState(const Moment& moment) {
    FrameObject shown;
    shown.id = moment.object.id;
    shown.kind = moment.object.kind().key;
    shown.pose = worldPose(moment.document, moment.object, moment.time);
    shown.visible = isShown(moment.document, moment.object, moment.time);
    behaviourOf(moment.object).present(moment, shown);
    return shown;
}

} // namespace ember
