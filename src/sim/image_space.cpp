#include "sim/image_space.h"

#include "sim/camera_framing.h"
#include "sim/capabilities.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::sim {

Pose anchorPoseFrom2d(const model::Document& document, const model::Object& object2d, Ticks time) {
    constexpr double defaultDistance = 5;
    const EvalContext context{document, object2d, time};
    const View view = cameraView(document, time).value_or(View());
    const auto* anchor = capabilityOf<AnchorPointProvider>(object2d);
    return {glm::translate(glm::dmat4(1), anchor
                                              ? anchor->anchorPoint(context, view)
                                              : unprojectObject2d(context, view, defaultDistance))};
}

Ticks sceneTimeAt(const model::Document& document, Ticks time) {
    for (const model::ObjectPtr& object : document.objects()) {
        if (const auto* layer =
                object->kind().is2d ? capabilityOf<SceneLayerProvider>(*object) : nullptr)
            return std::max(time - layer->sceneDelay(*object, time), std::min<Ticks>(time, 0));
    }
    return time;
}

glm::dvec3 unprojectObject2d(const EvalContext& context, const View& view, double distance) {
    const glm::dvec2 imagePosition =
        rigidPose(context.document, context.object, context.time).position();
    return view.position +
           view.orientation *
               glm::dvec3(imagePosition * (2 * view.lens.halfHeightAt(distance)), -distance);
}

} // namespace ember::sim
