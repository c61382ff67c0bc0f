#include "sim/picture_space.h"

#include "sim/behaviour.h"
#include "sim/scene_view.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {

Pose liftedPose(const Document& document, const Object& flat, Ticks time) {
    const View view = cameraView(document, time).value_or(View());
    return {
        glm::translate(glm::dmat4(1), behaviourOf(flat).landmark({document, flat, time}, view))};
}

Ticks sceneTimeAt(const Document& document, Ticks time) {
    for (const ObjectPtr& object : document.objects()) {
        if (const std::optional<Ticks> delay = object->kind().isFlat
                                                   ? behaviourOf(*object).sceneDelay(*object, time)
                                                   : std::nullopt)
            return std::max(time - *delay, std::min<Ticks>(time, 0));
    }
    return time;
}

} // namespace ember
