#include "kinds/fluids/authoring/fluids_authoring.h"

#include "kinds/fluids/authoring/fluid_operations.h"
#include "kinds/fluids/fluid.h"

namespace ember::fluids {
namespace {

bool isOutsideBox(const model::Document& document, const model::Object& object,
                  const FluidSource& source) {
    const glm::dvec3 reach = object.stored<Fluid>().extent / 2.0 + source.radius;
    const model::Object* other = document.findReferenced(source.object);
    if (!other)
        return glm::any(glm::greaterThan(glm::abs(source.position), reach)) &&
               object.channels().empty();
    if (sim::poseCanMove(document, *other) || sim::poseCanMove(document, object))
        return false;

    geometry::Bounds bounds;
    const std::optional<glm::dmat4> toFluid =
        geometry::tryInverse(sim::worldPose(document, object, 0).matrix);
    for (const sim::Surface& surface : sim::presentWithoutState({document, *other, 0}).surfaces)
        bounds.add(
            geometry::worldBoundsOf(surface.mesh, toFluid.value_or(glm::dmat4(0)) * surface.world));
    return !bounds.empty() && !bounds.overlapsSegmentBounds(-reach, reach);
}

class FluidAuthoring : public authoring::Authoring,
                       public authoring::BarEditor,
                       public authoring::HandleEditor {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        const auto fluid = context.object.settingsAt<Fluid>(context.time);
        geometry::Polylines lines = geometry::wireBox(fluid.extent);
        for (const FluidSource& source : fluid.sources) {
            if (source.object.empty())
                geometry::appendPolylines(lines, geometry::wireSphere(source.radius),
                                          source.position);
        }
        return lines;
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& fluid = object.stored<Fluid>();
        model::Diagnostics all;
        if (fluid.sources.empty())
            all.push_back({"sources", "this fluid has no source, so it stays empty; add one"});
        for (std::size_t i = 0; i < fluid.sources.size(); ++i) {
            if (isOutsideBox(document, object, fluid.sources[i]))
                all.push_back(
                    {"sources." + std::to_string(i),
                     "this source is outside the fluid's box; move it, or enlarge the box"});
        }
        return all;
    }

    bool isValidReferenceTarget(const model::Document& /*document*/, const model::Object& object,
                                const model::PropertyPath& reference,
                                const model::Object& other) const override {
        return reference.root().key != "sources" ||
               (&other.kind() != &object.kind() && other.kind().hasTransform && !other.kind().is2d);
    }

    std::vector<authoring::Operation> operations() const override {
        return {{"Add embers",
                 "Adds an emitter at the first source, whose particles are carried by the gas.",
                 [this](model::Document& document, const model::ObjectId& id,
                        const authoring::OperationContext& context) {
                     return addEmbers(registry(), document, id, context);
                 },
                 "Carried particles"},
                {"Bake to flipbook",
                 "Renders the fluid into sprite sheets beside the scene, and puts an emitter that "
                 "plays them in its place. The emitter is lit by the scene's lights, and a game "
                 "can play it.",
                 [this](model::Document& document, const model::ObjectId& id,
                        const authoring::OperationContext& context) {
                     return bakeToFlipbook(registry(), document, id, context);
                 },
                 "Fluid"}};
    }

    std::vector<authoring::Handle> handles(const model::Object& object, Ticks time) const override {
        const auto fluid = object.settingsAt<Fluid>(time);
        std::vector<authoring::Handle> all;
        for (std::size_t i = 0; i < fluid.sources.size(); ++i) {
            if (fluid.sources[i].object.empty())
                all.push_back(
                    {"sources." + std::to_string(i) + ".position", fluid.sources[i].position});
        }
        return all;
    }

    void setStart(model::Object& object, Ticks start) const override {
        object.stored<Fluid>().start = toSeconds(start);
    }

    bool hasDuration(const model::Object& object) const override {
        return object.stored<Fluid>().duration > 0;
    }

    void trim(model::Object& object, Interval span) const override {
        auto& fluid = object.stored<Fluid>();
        fluid.start = toSeconds(span.begin);
        fluid.duration =
            span.end == distantFuture ? 0 : std::min(toSeconds(span.length()), maxSceneSeconds);
    }
};

} // namespace

void registerFluidsAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<FluidAuthoring>(fluidKind());
}

} // namespace ember::fluids
