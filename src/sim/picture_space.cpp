#include "sim/picture_space.h"

#include "sim/capabilities.h"
#include "sim/scene_view.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {

Pose liftedPose(const Document& document, const Object& flat, Ticks time) {
    constexpr double defaultDistance = 5;
    const Moment moment{document, flat, time};
    const View view = cameraView(document, time).value_or(View());
    const auto* anchor = capabilityOf<WorldAnchor>(flat);
    return {glm::translate(glm::dmat4(1), anchor ? anchor->landmark(moment, view)
                                                 : seenBehind(moment, view, defaultDistance))};
}

Ticks sceneTimeAt(const Document& document, Ticks time) {
    for (const ObjectPtr& object : document.objects()) {
        if (const auto* layer =
                object->kind().isFlat ? capabilityOf<SceneLayerProvider>(*object) : nullptr)
            return std::max(time - layer->sceneDelay(*object, time), std::min<Ticks>(time, 0));
    }
    return time;
}

glm::dvec3 seenBehind(const Moment& flat, const View& view, double distance) {
    const glm::dvec2 place = rigidPose(flat.document, flat.object, flat.time).position();
    return view.position +
           view.orientation * glm::dvec3(place * (2 * view.lens.halfHeightAt(distance)), -distance);
}

} // namespace ember
