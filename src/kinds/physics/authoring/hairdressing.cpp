#include "kinds/physics/authoring/hairdressing.h"

#include "algo/rigs/anatomy.h"
#include "core/text.h"
#include "kinds/physics/soft.h"
#include "model/key_edits.h"
#include "sim/instance.h"

namespace ember {
namespace {

/// The rest-pose bounds of the vertices that are mostly weighted to a joint. `transform` maps from
/// that joint's space.
Bounds skinRound(const Rig& rig, std::size_t joint, const glm::dmat4& placing) {
    Bounds bounds;
    for (const SkinPart& part : rig.parts) {
        for (std::size_t i = 0; i < part.influences.size(); ++i) {
            for (int k = 0; k < 4; ++k) {
                const SkinPart::Bone& bone = part.bones[part.influences[i].bones[k]];
                if (bone.joint == joint && part.influences[i].weights[k] > 0.6F)
                    bounds.add(
                        transformPoint(placing * bone.inverseBind, part.mesh.vertices[i].position));
            }
        }
    }
    return bounds;
}

Result<> putOnHead(Document& document, const ObjectId& hair, const ObjectId& wearer,
                   const GoOn& goOn) {
    Instance instance(compile(publish(document)));
    const std::optional<Frame> frame =
        instance.frameAt(0, [&] { return !goOn(instance.progress()); });
    if (!frame)
        return {};
    const FrameObject& shown = *frame->find(wearer);
    if (shown.puppets.size() != 1)
        return Error{{}, {}, "hair cannot be attached to the joints of a crowd"};
    const Rig& rig = *shown.puppets.front().rig;
    const std::optional<std::size_t> head = Anatomy(rig.skeleton).jointFor(Role::Head);
    if (!head)
        return Error{{}, {}, "no head was found among the character's joint names"};

    // This is in metres, along the wearer's own axes.
    const glm::dmat4 upright = glm::mat4_cast(glm::conjugate(shown.pose.orientation)) *
                               shown.puppets.front().world *
                               rig.skeleton.matricesOf(rig.rest())[*head];
    const Bounds skull = skinRound(rig, *head, upright);
    if (skull.empty())
        return Error{{}, {}, "the character's head has no skinned vertices to grow hair on"};
    const glm::dvec3 size = skull.high - skull.low;
    const double radius = std::clamp(std::max(size.x, size.z) / 2, 0.001, 100.0);
    const glm::dvec3 middle(skull.centre().x, skull.high.y - radius, skull.centre().z);

    const JointPose joint = JointPose::nearest(upright);
    const glm::dquat undo = glm::conjugate(joint.rotation);
    const auto tidy = [](auto value) { return glm::round(value * 1e4) / 1e4 + 0.0; };
    document.modify(hair, [&](Object& object) {
        removeTracks(object, *Slot::find(object.kind(), "attachments"), 0);
        object.transform.attachments = {{wearer, rig.skeleton.joints[*head].name, 1,
                                         tidy(undo * (middle - joint.translation)),
                                         tidy(toEulerDegrees(undo, glm::dvec3(0)))}};
        object.stored<Soft>().scalp = tidy(radius);
    });
    return {};
}

} // namespace

std::optional<Advice> adviceOnHair(const AuthoringRegistry& registry, const Document& document,
                                   const Object& hair) {
    const std::vector<Attachment>& holds = hair.transform.attachments;
    if (holds.size() > 1 || (!holds.empty() && holds.front().offset != glm::dvec3(0)))
        return std::nullopt;

    std::map<double, const Object*> figures;
    for (const ObjectPtr& other : document.objects()) {
        const auto* editor = registry.toolOf<SkeletonEditor>(other->kind());
        const bool mayHold =
            holds.empty() || holds.front().to.empty() || holds.front().to == other->id;
        if (mayHold && editor && editor->isOneFigure(*other) &&
            !registry.of(*other).vocabulary(document, *other, Named::Joint).empty())
            figures.emplace(glm::distance(worldPose(document, hair, 0).position(),
                                          worldPose(document, *other, 0).position()),
                            other.get());
    }
    if (figures.empty())
        return std::nullopt;
    const Object& wearer = *figures.begin()->second;
    return Advice{"The hair can be sized and attached to the head of " +
                      inQuotes(wearer.displayName()) + '.',
                  {"Put it on the head",
                   {},
                   [wearer = wearer.id](Document& changed, const ObjectId& id, const Task& task) {
                       return putOnHead(changed, id, wearer, task.goOn);
                   }}};
}

} // namespace ember
