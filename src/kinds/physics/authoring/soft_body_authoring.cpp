#include "authoring/quick_fixes.h"
#include "kinds/physics/authoring/hair_fitting.h"
#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/physics/physics.h"
#include "kinds/physics/soft_body.h"

namespace ember::physics {
namespace {

class SoftBodyAuthoring : public authoring::Authoring {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        const auto& soft = context.object.stored<SoftBody>();
        return soft.type == SoftBody::Type::Hair ? geometry::wireSphere(soft.scalpRadius)
               : soft.type == SoftBody::Type::Rope
                   ? geometry::Polylines{{{0, 0, 0}, {0, -soft.length, 0}}}
                   : geometry::wireBox(
                         soft.extent *
                         glm::dvec3(1, 1, soft.type == SoftBody::Type::Jelly ? 1 : 0));
    }

    void addOverlay(const sim::EvalContext& context, sim::DebugOverlay& overlay) const override {
        const auto& soft = context.object.stored<SoftBody>();
        if (soft.type == SoftBody::Type::Hair)
            return;
        const SpringMesh springMesh(soft);
        const glm::dmat4 transform =
            sim::rigidPose(context.document, context.object, context.time).matrix;
        geometry::Polylines marks;
        for (std::size_t i = 0; i < springMesh.points.size(); ++i) {
            const auto pinsPoint = [&](const SoftBody::Pin& pin) {
                return springMesh.isInPart(pin.part, i);
            };
            if (std::any_of(soft.pins.begin(), soft.pins.end(), pinsPoint))
                geometry::appendPolylines(
                    marks, geometry::wireBox(glm::dvec3(0.02)),
                    geometry::transformPoint(transform, springMesh.points[i]));
        }
        if (!marks.empty())
            overlay.marks.push_back({"Pinned points at rest", sim::markColor(4), marks});
    }

    std::vector<authoring::QuickFix> quickFixes(const model::Document& document,
                                                const model::Object& object) const override {
        const auto& soft = object.stored<SoftBody>();
        const bool isHair = soft.type == SoftBody::Type::Hair;
        return authoring::collectQuickFixes(
            {authoring::quickFixForFalling(document, object, !isHair && soft.pins.empty()),
             isHair ? hairFittingQuickFix(registry(), document, object) : std::nullopt});
    }
};

} // namespace

void registerSoftBodyAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<SoftBodyAuthoring>(softBodyKind());
}

} // namespace ember::physics
