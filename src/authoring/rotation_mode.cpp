#include "authoring/rotation_mode.h"

namespace ember {

bool rotatesByQuaternion(const Object& object) {
    return object.transform.rotationMode == RotationMode::Quaternion || object.track("orientation");
}

bool isOtherRotation(const Object& object, const Property& property) {
    const bool isEuler = object.transform.rotationMode == RotationMode::Euler;
    return property.part == Part::Transform &&
           property.key == (isEuler ? "orientation" : "rotation");
}

void setRotationMode(Object& object, RotationMode mode) {
    Transform& transform = object.transform;
    if (std::exchange(transform.rotationMode, mode) == mode ||
        object.isKeyed(*Slot::find(object.kind(), "rotation")) || object.track("orientation"))
        return;

    const glm::dquat whole =
        glm::normalize(transform.orientation) * fromEulerDegrees(transform.rotation);
    const bool isEuler = mode == RotationMode::Euler;
    transform.rotation = isEuler ? toEulerDegrees(whole, transform.rotation) : glm::dvec3(0);
    transform.orientation = isEuler ? noRotation : whole;
}

} // namespace ember
