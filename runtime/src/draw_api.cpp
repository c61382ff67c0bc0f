#include "algo/curves/orientation_curve.h"
#include "core/parallel.h"
#include "draw_batches.h"
#include "handles.h"
#include "render/data/light_shading.h"

#include <glm/gtc/type_ptr.hpp>

#include <cfloat>

struct EmberDrawList {
    EmberContext& context;
    ember::runtime::DrawResources resources{};
    std::optional<ember::runtime::DrawMaterials> materials{};
    std::optional<ember::runtime::DrawBatches> batches{};
    ember::render::Uniforms uniforms{};
    std::vector<EmberUniform> describedUniforms{};
    std::vector<EmberLight> lights{};
    EmberDrawData data{};
};

namespace ember::runtime {
namespace {

Result<render::RenderView> renderViewOf(const EmberView& view) {
    constexpr std::uint32_t maxPixelHeight = 1'000'000;
    const EmberCamera& camera = view.camera;
    const glm::dmat4 eyeToWorld = glm::make_mat4(camera.eyeToWorld);
    const bool isOrthographic = camera.orthographicHeight > 0;
    if (!SimulationSpace::accepts(eyeToWorld) || glm::determinant(glm::dmat3(eyeToWorld)) <= 0)
        return Error{
            {}, {}, "the camera's transform must be finite, and neither mirrored nor collapsed"};
    if (isOrthographic ? std::isinf(camera.orthographicHeight)
                       : !(camera.verticalFov > 0 && camera.verticalFov < 180))
        return Error{
            {}, {}, "the camera needs a field of view between 0° and 180°, or a finite height"};
    if (view.pixelHeight == 0 || view.pixelHeight > maxPixelHeight)
        return Error{
            {}, {}, fmt::format("the view must be from 1 to {} pixels high", maxPixelHeight)};

    // The game's own projection clips.
    const sim::Lens lens{isOrthographic, isOrthographic ? 45 : camera.verticalFov,
                         camera.orthographicHeight, isOrthographic ? -DBL_MAX : 1e-6, DBL_MAX};
    const glm::dmat3 axes(glm::normalize(eyeToWorld[0]), glm::normalize(eyeToWorld[1]),
                          glm::normalize(eyeToWorld[2]));
    return render::RenderView{{eyeToWorld[3], glm::normalize(glm::quat_cast(axes)), lens},
                              glm::ivec2(static_cast<int>(view.pixelHeight))};
}

EmberLight describeLight(const render::LightInstance& each) {
    const sim::SpotCone cone = each.light.cone.value_or(sim::SpotCone{0, 0});
    EmberLight light{{}, {}, {}, cone.inner, cone.outer, each.light.directional};
    copyComponents(each.pose.position(), light.position);
    copyComponents(each.pose.orientation * glm::dvec3(0, 0, -1), light.direction);
    copyComponents(each.light.color, light.color);
    return light;
}

render::LightInstance lightFrom(const EmberLight& light) {
    const glm::dvec3 direction = geometry::normalizeOr(glm::make_vec3(light.direction), {0, -1, 0});
    return {{.directional = light.isDirectional,
             .color = glm::make_vec3(light.color),
             .cone = light.outerAngle > 0
                         ? std::optional(sim::SpotCone{light.innerAngle, light.outerAngle})
                         : std::nullopt},
            {glm::translate(glm::dmat4(1), glm::dvec3(glm::make_vec3(light.position))),
             curves::lookRotation(direction, {0, 1, 0})}};
}

std::vector<const sim::FrameObject*> objectsOf(std::span<EmberInstance* const> instances) {
    constexpr std::size_t maxTasks = 64;
    forEachChunk(instances.size(), instances.size() / maxTasks + 1, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            frameOf(*instances[i]);
    });
    std::vector<const sim::FrameObject*> objects;
    for (EmberInstance* instance : instances) {
        for (const sim::FrameObject& object : frameOf(*instance).objects)
            objects.push_back(&object);
    }
    return objects;
}

template <class Item>
std::uint32_t countOf(const std::vector<Item>& items) {
    return static_cast<std::uint32_t>(items.size());
}

void buildDrawList(EmberDrawList& handle, std::span<EmberInstance* const> instances,
                   const EmberView& view, const render::RenderView& renderView) {
    handle.batches.reset();
    const render::DrawList list(objectsOf(instances), renderView);
    handle.resources.beginFrame();

    handle.lights.clear();
    std::ranges::transform(list.lights, std::back_inserter(handle.lights), describeLight);
    std::vector<render::LightInstance> lights;
    if (list.needsLighting()) {
        lights = list.lights;
        std::transform(view.lights, view.lights + view.lightCount, std::back_inserter(lights),
                       lightFrom);
    }
    render::keepBrightestLights(lights);
    render::padLights(lights);
    handle.uniforms = render::lightUniforms(lights, renderView.camera, view.studioLight);
    handle.describedUniforms = describeUniforms(handle.uniforms);

    DrawMaterials& materials = handle.materials.emplace(
        handle.resources, render::lightDefines(lights) + "#define SHADOWS 0\n",
        renderView.camera.lens, view.hasSceneDepth);
    const std::vector<EmberBatch>& batches =
        handle.batches.emplace(list, renderView, handle.resources, materials).described();
    const std::vector<std::uint32_t>& released = handle.resources.releasedIds();
    handle.data = {batches.data(),
                   countOf(batches),
                   materials.described().data(),
                   countOf(materials.described()),
                   handle.describedUniforms.data(),
                   countOf(handle.describedUniforms),
                   handle.lights.data(),
                   countOf(handle.lights),
                   released.data(),
                   countOf(released)};
}

} // namespace
} // namespace ember::runtime

using namespace ember;
using namespace ember::runtime;

EmberStatus emberDrawListCreate(EmberContext* context, EmberDrawList** list) {
    *list = nullptr;
    return guarded(*context, [&] {
        *list = new EmberDrawList{*context};
        return Result<>();
    });
}

void emberDrawListDestroy(EmberDrawList* list) {
    destroyHandle(list);
}

EmberStatus emberDrawListBuild(EmberDrawList* list, EmberInstance* const* instances, size_t count,
                               const EmberView* view, const EmberDrawData** data) {
    list->data = {};
    *data = &list->data;
    return guarded(list->context, [&]() -> Result<> {
        const Result<render::RenderView> renderView = renderViewOf(*view);
        if (!renderView)
            return renderView.error();
        buildDrawList(*list, {instances, count}, *view, *renderView);
        return {};
    });
}
