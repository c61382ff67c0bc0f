#include "kinds/physics/authoring/hair_fitting.h"

#include "algo/rigs/humanoid_map.h"
#include "core/text.h"
#include "kinds/physics/soft_body.h"
#include "model/key_edits.h"
#include "sim/instance.h"

namespace ember::physics {
namespace {

/// The rest-pose bounds of the vertices that are mostly weighted to a joint. `transform` maps from
/// that joint's space.
geometry::Bounds skinBoundsOfJoint(const rigs::Rig& rig, std::size_t joint,
                                   const glm::dmat4& transform) {
    geometry::Bounds bounds;
    for (const rigs::SkinnedMesh& part : rig.parts) {
        for (std::size_t i = 0; i < part.influences.size(); ++i) {
            for (int k = 0; k < 4; ++k) {
                const rigs::SkinnedMesh::Bone& bone = part.bones[part.influences[i].bones[k]];
                if (bone.joint == joint && part.influences[i].weights[k] > 0.6F)
                    bounds.add(geometry::transformPoint(transform * bone.inverseBind,
                                                        part.mesh.vertices[i].position));
            }
        }
    }
    return bounds;
}

Result<> fitHairToHead(model::Document& document, const model::ObjectId& hair,
                       const model::ObjectId& wearer,
                       const authoring::ProgressCallback& onProgress) {
    sim::Instance instance(sim::compile(model::publish(document)));
    const std::optional<sim::Frame> frame =
        instance.frameAt(0, [&] { return !onProgress(instance.progress()); });
    if (!frame)
        return {};
    const sim::FrameObject& frameObject = *frame->find(wearer);
    if (frameObject.skeletons.size() != 1)
        return Error{{}, {}, "hair cannot be attached to the joints of a crowd"};
    const rigs::Rig& rig = *frameObject.skeletons.front().rig;
    const std::optional<std::size_t> head =
        rigs::HumanoidMap(rig.skeleton).jointFor(rigs::HumanoidBone::Head);
    if (!head)
        return Error{{}, {}, "no head was found among the character's joint names"};

    // This is in metres, along the wearer's own axes.
    const glm::dmat4 upright = glm::mat4_cast(glm::conjugate(frameObject.pose.orientation)) *
                               frameObject.skeletons.front().world *
                               rig.skeleton.modelMatrices(rig.restPose())[*head];
    const geometry::Bounds skull = skinBoundsOfJoint(rig, *head, upright);
    if (skull.empty())
        return Error{{}, {}, "the character's head has no skinned vertices to grow hair on"};
    const glm::dvec3 size = skull.max - skull.min;
    const double radius = std::clamp(std::max(size.x, size.z) / 2, 0.001, 100.0);
    const glm::dvec3 centre(skull.centre().x, skull.max.y - radius, skull.centre().z);

    const rigs::JointPose joint = rigs::JointPose::fromMatrix(upright);
    const glm::dquat toJoint = glm::conjugate(joint.rotation);
    const auto roundValue = [](auto value) { return glm::round(value * 1e4) / 1e4 + 0.0; };
    document.modify(hair, [&](model::Object& object) {
        model::removeTracks(object, *model::PropertyPath::find(object.kind(), "attachments"), 0);
        object.transform.attachments = {
            {wearer, rig.skeleton.joints[*head].name, 1,
             roundValue(toJoint * (centre - joint.translation)),
             roundValue(geometry::toEulerDegrees(toJoint, glm::dvec3(0)))}};
        object.stored<SoftBody>().scalpRadius = roundValue(radius);
    });
    return {};
}

} // namespace

std::optional<authoring::QuickFix> hairFittingQuickFix(const authoring::AuthoringRegistry& registry,
                                                       const model::Document& document,
                                                       const model::Object& hair) {
    const std::vector<model::Attachment>& attachments = hair.transform.attachments;
    if (attachments.size() > 1 ||
        (!attachments.empty() && attachments.front().offset != glm::dvec3(0)))
        return std::nullopt;

    std::map<double, const model::Object*> characters;
    for (const model::ObjectPtr& other : document.objects()) {
        const auto* editor = registry.toolOf<authoring::SkeletonEditor>(other->kind());
        const bool mayHold = attachments.empty() || attachments.front().holder.empty() ||
                             attachments.front().holder == other->id;
        if (mayHold && editor && editor->isSingleSkeleton(*other) &&
            !registry.of(*other)
                 .declaredNames(document, *other, model::NameCategory::Joint)
                 .empty())
            characters.emplace(glm::distance(sim::worldPose(document, hair, 0).position(),
                                             sim::worldPose(document, *other, 0).position()),
                               other.get());
    }
    if (characters.empty())
        return std::nullopt;
    const model::Object& wearer = *characters.begin()->second;
    return authoring::QuickFix{
        "The hair can be sized and attached to the head of " + inQuotes(wearer.displayName()) + '.',
        {"Put it on the head",
         {},
         [wearer = wearer.id](model::Document& changed, const model::ObjectId& id,
                              const authoring::OperationContext& context) {
             return fitHairToHead(changed, id, wearer, context.onProgress);
         }}};
}

} // namespace ember::physics
