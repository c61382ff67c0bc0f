#include "sim/compiled_object.h"

#include "sim/capabilities.h"

namespace ember::sim {
namespace {

template <class Test>
bool holdsUpToTheRoot(const model::Document& document, const model::Object& object, Test test) {
    for (const model::Object* each = &object; each; each = document.parentOf(*each)) {
        if (!test(*each))
            return false;
    }
    return true;
}

/// Whether the object's parent and its stored transform alone place it.
bool hasFixedPlace(const model::Document& document, const model::Object& object) {
    const model::Transform& transform = object.transform;
    return !object.isKeyed(model::ObjectPart::Transform) && transform.followPath.empty() &&
           transform.lookAt.empty() && transform.attachments.empty() && transform.squash == 0 &&
           !simulatesPose(object) && !document.isAnchoredTo2d(object);
}

} // namespace

CompiledObject::CompiledObject(const model::Document& document, const model::Object& source)
    : object(source), behaviour(behaviourOf(source)), player(capabilityOf<SourcePlayer>(source)),
      index(document.indexOf(source.id)), received(influencesReceivedBy(source)),
      reusesInstances(behaviour.reusesInstances()), settings(behaviour.compile(document, source)) {
    if (holdsUpToTheRoot(document, object, [](const model::Object& each) {
            return !each.isKeyed(model::ObjectPart::Identity);
        }))
        constantVisibility_ = isVisibleInHierarchy(document, object, 0);
    if (document.mode() < model::Document::Mode::Posed &&
        holdsUpToTheRoot(document, object,
                         [&](const model::Object& each) { return hasFixedPlace(document, each); }))
        stillPose_ = sim::worldPose(document, object, 0);
}

bool CompiledObject::poseCanMove(const model::Document& document) const {
    return !stillPoseIn(document) && sim::poseCanMove(document, object);
}

} // namespace ember::sim
