#include "authoring/quick_fixes.h"
#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/physics/joint.h"
#include "kinds/physics/physics.h"

#include <fmt/format.h>

namespace ember::physics {
namespace {

/// Whether a joint, or a body that is released later, might keep `body` from falling.
bool mayBeSupported(const model::Document& document, const model::Object& body) {
    return std::ranges::any_of(document.objects(), [&](const model::ObjectPtr& other) {
        if (&other->kind() == &body.kind())
            return other->stored<RigidBodySettings>().releaseTime >
                   body.stored<RigidBodySettings>().releaseTime;
        return isJointOn(*other, body.id);
    });
}

class RigidBodyAuthoring : public authoring::Authoring,
                           public authoring::ColliderSetup,
                           public authoring::ShatterSetup {
public:
    authoring::ValuesByPath shatterValues(const model::ObjectId& source,
                                          Ticks time) const override {
        return {{"shape", "title"},
                {"source", source},
                {"release", toSeconds(time)},
                {"breaks", "at_time"},
                {"break_time", toSeconds(time)},
                {"shards", 80.0},
                {"focus", 0.0},
                {"burst", 2.0},
                {"mass", 20.0},
                {"inside_color", image::Color(0.8, 0.8, 0.8, 1)}};
    }

    authoring::ValuesByPath colliderValues(const model::Object& object) const override {
        const auto& settings = object.stored<RigidBodySettings>();
        if (settings.collides || !settings.isSingle())
            return {};
        return {{"collides", true}};
    }

    /// Draws the initial velocity, as the distance covered in a quarter of a second.
    void addOverlay(const sim::EvalContext& context, sim::DebugOverlay& overlay) const override {
        const auto& settings = context.object.stored<RigidBodySettings>();
        geometry::Polylines arrow;
        geometry::appendPolylines(
            arrow, geometry::wireArrow(settings.velocity / 4.0),
            sim::basePose(context.document, context.object, toTicks(settings.releaseTime))
                .position());
        if (!arrow.empty())
            overlay.marks.push_back({"Throw", sim::markColor(1), arrow});
    }

    std::vector<authoring::QuickFix> quickFixes(const model::Document& document,
                                                const model::Object& object) const override {
        return authoring::collectQuickFixes(
            {authoring::quickFixForFalling(document, object, !mayBeSupported(document, object))});
    }

    model::Diagnostics diagnostics(const model::Document& /*document*/,
                                   const model::Object& object) const override {
        const auto& settings = object.stored<RigidBodySettings>();
        if (settings.hasParts() && settings.source.empty())
            return {{"source", "choose the text or the SVG shape that it is made from"}};
        if (settings.collides && !settings.isSingle())
            return {{"collides",
                     "a body with copies or letters collides only with other rigid bodies"}};
        for (int axis = 0; axis < 3; ++axis) {
            if (object.transform.scale[axis] < 0 ||
                object.track(fmt::format("scale.{}", "xyz"[axis])))
                return {
                    {"scale", "a body keeps the size that it has at time 0, and is not mirrored"}};
        }
        if (settings.copyCount() > RigidBodySettings::maxPieces)
            return {{"copies",
                     fmt::format("only the first {} are made", RigidBodySettings::maxPieces)}};
        return {};
    }
};

} // namespace

void registerRigidBodyAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<RigidBodyAuthoring>(rigidBodyKind());
}

} // namespace ember::physics
