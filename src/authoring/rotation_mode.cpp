#include "authoring/rotation_mode.h"

#include "model/object_edits.h"

namespace ember::authoring {

bool rotatesByQuaternion(const model::Object& object) {
    return object.transform.rotationMode == model::RotationMode::Quaternion ||
           object.track("orientation");
}

bool isInactiveRotation(const model::Object& object, const model::Property& property) {
    const bool isEuler = object.transform.rotationMode == model::RotationMode::Euler;
    return property.part == model::ObjectPart::Transform &&
           property.key == (isEuler ? "orientation" : "rotation");
}

void setRotationMode(model::Object& object, model::RotationMode mode) {
    model::Transform& transform = object.transform;
    const auto isAnimated = [&](const char* key) {
        const model::PropertyPath form = *model::PropertyPath::find(object.kind(), key);
        return object.isKeyed(form) || model::findDriverOn(object, form).has_value();
    };
    if (std::exchange(transform.rotationMode, mode) == mode || isAnimated("rotation") ||
        isAnimated("orientation"))
        return;

    const glm::dquat whole =
        glm::normalize(transform.orientation) * geometry::fromEulerDegrees(transform.rotation);
    const bool isEuler = mode == model::RotationMode::Euler;
    transform.rotation =
        isEuler ? geometry::toEulerDegrees(whole, transform.rotation) : glm::dvec3(0);
    transform.orientation = isEuler ? geometry::identityRotation : whole;
}

} // namespace ember::authoring
