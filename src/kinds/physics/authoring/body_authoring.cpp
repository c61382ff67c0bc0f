#include "authoring/remedies.h"
#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/physics/joint.h"
#include "kinds/physics/physics.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// Whether a joint, or a body that is released later, might keep `body` from falling.
bool mayBeHeldUp(const Document& document, const Object& body) {
    return std::ranges::any_of(document.objects(), [&](const ObjectPtr& other) {
        if (&other->kind() == &body.kind())
            return other->stored<BodySettings>().release > body.stored<BodySettings>().release;
        return isJointOn(*other, body.id);
    });
}

class BodyAuthoring : public Authoring, public ColliderSetup {
public:
    ValuesByPath toCollide(const Object& object) const override {
        const auto& settings = object.stored<BodySettings>();
        if (settings.collides || settings.copyCount() > 1)
            return {};
        return {{"collides", true}};
    }

    /// Draws the initial velocity, as the distance covered in a quarter of a second.
    void explain(const Moment& moment, Insight& insight) const override {
        const auto& settings = moment.object.stored<BodySettings>();
        Outline arrow;
        append(arrow, arrowOutline(settings.velocity / 4.0),
               anchorPose(moment.document, moment.object, toTicks(settings.release)).position());
        if (!arrow.empty())
            insight.marks.push_back({"Throw", markColor(1), arrow});
    }

    std::vector<Advice> advice(const Document& document, const Object& object) const override {
        return adviceAmong({adviceOnFalling(document, object, !mayBeHeldUp(document, object))});
    }

    Diagnostics doubts(const Document& /*document*/, const Object& object) const override {
        const auto& settings = object.stored<BodySettings>();
        if (settings.collides && settings.copyCount() > 1)
            return {{"collides", "a body with copies collides only with other rigid bodies"}};
        for (int axis = 0; axis < 3; ++axis) {
            if (object.transform.scale[axis] < 0 ||
                object.track(fmt::format("scale.{}", "xyz"[axis])))
                return {
                    {"scale", "a body keeps the size that it has at time 0, and is not mirrored"}};
        }
        if (settings.copyCount() > BodySettings::mostPieces)
            return {
                {"copies", fmt::format("only the first {} are made", BodySettings::mostPieces)}};
        return {};
    }
};

} // namespace

void registerBodyAuthoring(AuthoringRegistry& registry) {
    registry.add<BodyAuthoring>(bodyKind());
}

} // namespace ember
