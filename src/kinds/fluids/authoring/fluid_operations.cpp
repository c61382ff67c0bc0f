#include "kinds/fluids/authoring/fluid_operations.h"

#include "authoring/quick_fixes.h"
#include "kinds/fluids/fluid.h"
#include "model/object_edits.h"
#include "sim/resolve.h"

namespace ember::fluids {
namespace {

constexpr std::int64_t flipbookGrid = 8;
constexpr double flipbookLoopSeconds = 2;

/// The flames are baked this many times darker, so that eight bits can hold their brightest parts.
constexpr double flameHeadroom = 8;

/// Adds an emitter beside the fluid, at a point in the world.
Result<model::ObjectId> addEmitterBeside(
    const authoring::AuthoringRegistry& registry, model::Document& document,
    const model::ObjectId& fluid, const authoring::OperationContext& context,
    const std::string& name, const glm::dvec3& point,
    const std::function<authoring::ValuesByPath(const authoring::EmitterSetup&)>& valuesFrom) {
    for (const model::Kind* kind : context.kinds->kinds()) {
        const auto* setup = registry.toolOf<authoring::EmitterSetup>(*kind);
        if (!setup)
            continue;
        const model::ObjectId parent = document.at(fluid).identity.parent;
        const glm::dmat4 parentToWorld =
            parent.empty() ? glm::dmat4(1)
                           : sim::worldPose(document, document.at(parent), context.time).matrix;
        const model::ObjectId id = model::addObject(
            document, *kind,
            {name,
             {},
             kind->defaults,
             geometry::transformPoint(geometry::tryInverse(parentToWorld).value_or(glm::dmat4(1)),
                                      point)});
        document.modify(id, [&](model::Object& object) { object.identity.parent = parent; });
        const Result<> done = authoring::setConstantValues(document, id, valuesFrom(*setup));
        return done ? Result<model::ObjectId>(id) : done.error();
    }
    return Error{{}, {}, "this build has no emitters"};
}

/// The scene with dimmed flames, and none of the looks that the emitter will get again when it is
/// drawn.
Result<model::Document> sceneForBaking(model::Document document, const model::ObjectId& id) {
    Result<> done = authoring::setConstantValues(document, id, {{"visible", true}});
    if (done)
        done = authoring::setConstantValues(document, model::sceneId,
                                            {{"exposure", -std::log2(flameHeadroom)},
                                             {"tone_map", "none"},
                                             {"bloom", 0.0},
                                             {"pixel_art.enabled", false}});
    return done ? Result<model::Document>(std::move(document)) : done.error();
}

} // namespace

Result<> addEmbers(const authoring::AuthoringRegistry& registry, model::Document& document,
                   const model::ObjectId& id, const authoring::OperationContext& context) {
    const auto fluid = document.at(id).settingsAt<Fluid>(context.time);
    if (fluid.sources.empty())
        return Error{{}, {}, "embers start at a source; add one first"};
    const FluidSource& source = fluid.sources.front();
    const glm::dvec3 point = geometry::transformPoint(
        sim::worldPose(document, document.at(source.object.empty() ? id : source.object),
                       context.time)
            .matrix,
        source.object.empty() ? source.position : glm::dvec3(0));
    const Result<model::ObjectId> embers =
        addEmitterBeside(registry, document, id, context, "Embers", point,
                         [&](const authoring::EmitterSetup& setup) {
                             return setup.emberValues(source.radius, fluid.emissionWindow());
                         });
    if (!embers)
        return embers.error();
    document.modify(
        id, [&](model::Object& object) { object.stored<Fluid>().carries.push_back({*embers}); });
    return {};
}

Result<> bakeToFlipbook(const authoring::AuthoringRegistry& registry, model::Document& document,
                        const model::ObjectId& id, const authoring::OperationContext& context) {
    if (!context.renderSheet)
        return Error{{}, {}, "sheets cannot be written here"};
    const model::DocumentPtr resolved = sim::resolveDocument(model::publish(document));
    const model::Object& object = resolved->at(id);
    const auto fluid = object.settingsAt<Fluid>(context.time);
    const sim::EmissionTiming timing =
        sim::capabilityOf<sim::TimedEmitter>(object)->emissionTiming(*resolved, object);
    const Rate rate = document.settings().frameRate();

    model::ExportSettings sheet;
    sheet.format = model::ExportFormat::Sheet;
    sheet.output = id;
    sheet.objectIds = {id};
    for (const CarriedEmitter& carried : fluid.carries) {
        if (!carried.emitter.empty())
            sheet.objectIds.push_back(carried.emitter);
    }
    sheet.columns = sheet.rows = flipbookGrid;
    sheet.bleed = 4;
    sheet.godot = model::ExportSettings::GodotVersion::None;
    sheet.resample = sheet.fitCamera = sheet.transparent = sheet.emissivePass = sheet.sixWayPass =
        true;
    sheet.loop = timing.end == distantFuture;
    sheet.trim = !sheet.loop;
    sheet.firstFrame = rate.indexAt(timing.start);
    sheet.lastFrame = rate.indexAt(
        sheet.loop ? timing.start + toTicks(flipbookLoopSeconds) - 1
                   : std::min(timing.finish(),
                              std::max(toTicks(document.settings().duration), timing.end)));

    const Result<model::Document> baked = sceneForBaking(document, id);
    const Result<authoring::RenderedSheet> rendered =
        baked ? context.renderSheet(model::publish(*baked), sheet, context.onProgress)
              : baked.error();
    if (!rendered)
        return rendered.error();

    const sim::View& view = rendered->view;
    const double depth = view.depthOf(sim::worldPose(*resolved, object, context.time).position());
    const geometry::Ray ray = view.rayThrough({0, 0}, 1);
    const std::string stem = rendered->path.substr(0, rendered->path.rfind('.'));
    const authoring::FlipbookRequest flipbook{
        stem + ".emissive.png",
        stem + ".six-way-a.png",
        stem + ".six-way-b.png",
        flipbookGrid,
        flipbookGrid,
        {rate.timeOf(rendered->frames.first), rate.timeOf(rendered->frames.last + 1)},
        sheet.loop,
        2 * view.lens.halfHeightAt(depth),
        {glm::dvec3(fluid.smokeColor), 1},
        flameHeadroom};
    const Result<model::ObjectId> emitter = addEmitterBeside(
        registry, document, id, context, object.displayName() + " flipbook",
        ray.at((depth - view.depthOf(ray.origin)) / glm::dot(ray.direction, view.forward())),
        [&](const authoring::EmitterSetup& setup) { return setup.flipbookValues(flipbook); });
    Result<> done = emitter ? Result<>() : emitter.error();
    for (const model::ObjectId& replaced : sheet.objectIds)
        done = done ? authoring::setConstantValues(document, replaced, {{"visible", false}}) : done;
    return done;
}

} // namespace ember::fluids
