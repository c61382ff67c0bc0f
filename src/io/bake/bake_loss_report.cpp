#include "io/bake/bake_loss_report.h"

#include "core/hash.h"
#include "core/text.h"

#include <fmt/format.h>

namespace ember::io {
namespace {

constexpr std::size_t maxNamedLossObjects = 8;

/// Whether `value` differs from `first`. The first call stores `value` in `first`.
template <class Value>
bool differsFromFirst(std::optional<Value>& first, const Value& value) {
    if (!first)
        first = value;
    return *first != value;
}

bool isSheared(const glm::dmat3& axes) {
    const auto isSkewed = [&](int a, int b) {
        return std::abs(glm::dot(axes[a], axes[b])) >
               1e-4 * glm::length(axes[a]) * glm::length(axes[b]);
    };
    return isSkewed(0, 1) || isSkewed(0, 2) || isSkewed(1, 2);
}

bool hasActiveMorphs(const sim::SkeletonInstance& skeleton) {
    return std::ranges::any_of(skeleton.pose.morphWeights,
                               [](double weight) { return weight != 0; });
}

} // namespace

BakeLossReport::BakeLossReport(model::ExportFormat format, const model::Document& document)
    : format_(format) {
    const model::SceneSettings& settings = document.settings();
    if (format != model::ExportFormat::Bvh && !settings.audio.empty())
        sceneLosses_.emplace("sound");
    if (format == model::ExportFormat::Glb &&
        (settings.bloom > 0 || settings.toneMap != model::ToneMap::None || settings.exposure != 0 ||
         document.scene().isKeyed(model::ObjectPart::Settings)))
        sceneLosses_.emplace("bloom, exposure and tone map");
    if (format == model::ExportFormat::Glb &&
        (!settings.environment.source.empty() || settings.environment.fogDensity > 0 ||
         settings.ambientOcclusion > 0))
        sceneLosses_.emplace("environment, fog and ambient occlusion");
    if (format != model::ExportFormat::Bvh && !settings.cuts.empty())
        sceneLosses_.emplace("cuts");
    if (format == model::ExportFormat::Glb && !settings.grade.isNeutral())
        sceneLosses_.emplace("colour grade");
}

void BakeLossReport::addFrame(const sim::Frame& frame) {
    for (const sim::FrameObject& object : frame.objects) {
        if (!object.visible)
            continue;
        if (format_ != model::ExportFormat::Glb)
            recordLossIf(std::ranges::any_of(object.skeletons, hasActiveMorphs), "morph targets",
                         object);
        if (format_ == model::ExportFormat::Bvh) {
            recordLossIf(object.skeletons.empty() && (object.instances || !object.surfaces.empty()),
                         "meshes and particles", object);
            continue;
        }

        recordLossIf(static_cast<bool>(object.ribbons), "trails", object);
        recordLossIf(!object.particleLights.empty(), "the lights of particles", object);
        recordLossIf(object.instances && object.instances->material.effect, "effect materials",
                     object);
        recordLossIf(object.volume != nullptr, "volumes", object);
        recordLossIf(object.light && !object.otherPlaybacks.empty(),
                     "the lights of overlapping playbacks", object);
        recordLossIf(object.layer && !object.layer->isScene(), "footage layers", object);
        recordLossIf(isSheared(object.pose.matrix), "shear", object);
        InitialValues& first = initialValues_[object.id];
        if (format_ == model::ExportFormat::Glb) {
            checkGltfLosses(object, first);
        } else if (!object.surfaces.empty() && object.skeletons.empty()) {
            const geometry::MeshPtr& mesh = object.surfaces.front().mesh;
            first.mesh = first.mesh ? first.mesh : mesh;
            recordLossIf(first.mesh != mesh && Hasher().values(first.mesh->vertices).result() !=
                                                   Hasher().values(mesh->vertices).result(),
                         "deforming meshes", object);
        }
    }
}

std::vector<std::string> BakeLossReport::warnings() const {
    const char* format = format_ == model::ExportFormat::Baked ? "baked JSON"
                         : format_ == model::ExportFormat::Glb ? "glTF"
                                                               : "BVH";
    std::vector<std::string> lines;
    for (const std::string& loss : sceneLosses_)
        lines.push_back(fmt::format("{} does not hold the scene's {}", format, loss));
    for (const auto& [loss, ids] : objectLosses_) {
        std::vector<std::string> names;
        for (auto id = ids.begin(); id != ids.end() && names.size() < maxNamedLossObjects; ++id)
            names.push_back(inQuotes(*id));
        if (names.size() < ids.size())
            names.push_back(fmt::format("and {} more", ids.size() - names.size()));
        lines.push_back(
            fmt::format("{} does not hold {}: {}", format, loss, fmt::join(names, ", ")));
    }
    return lines;
}

void BakeLossReport::recordLossIf(bool applies, const char* loss, const sim::FrameObject& object) {
    if (applies)
        objectLosses_[loss].insert(object.id);
}

void BakeLossReport::checkGltfLosses(const sim::FrameObject& object, InitialValues& first) {
    if (object.lens)
        recordLossIf(differsFromFirst(first.lensHeight, object.lens->halfHeightAt(1)),
                     "changes of lens", object);
    recordLossIf(object.lens && object.lens->aperture > 0, "depth of field", object);
    if (object.light)
        recordLossIf(differsFromFirst(first.lightColor, object.light->color),
                     "changes of a light's colour or strength", object);
    if (!object.surfaces.empty())
        recordLossIf(differsFromFirst(first.surfaceColor, object.surfaces.front().color),
                     "changes of a surface's colour", object);
    if (!object.surfaces.empty() && object.surfaces.front().material)
        recordLossIf(differsFromFirst(first.materialHash,
                                      object.surfaces.front().material->PbrParameters::hash()),
                     "changes of a material", object);
    for (const sim::Surface& surface : object.surfaces) {
        recordLossIf(surface.material && surface.material->pattern, "patterns", object);
        recordLossIf(surface.material && surface.material->dissolve, "dissolves", object);
        recordLossIf(surface.material && surface.material->isUnlit &&
                         surface.material->emissive != glm::vec3(0),
                     "the glow of an unlit material", object);
        recordLossIf(surface.material && surface.material->translucency > 0, "translucency",
                     object);
        recordLossIf(surface.material && surface.material->matteMode != sim::MatteMode::None,
                     "holdouts and shadow catchers", object);
    }

    if (!object.instances || !object.surfaces.empty())
        return;
    const sim::InstanceBatch& instances = *object.instances;
    recordLossIf(instances.count() > 0 && instances.renderMode != sim::RenderMode::Mesh &&
                     instances.renderMode != sim::RenderMode::Hidden,
                 "sprites, which become balls or points", object);
    recordLossIf(instances.meshFrames.size() > 1,
                 "changing particle meshes, or the wing beats and strides of agents", object);
    recordLossIf(std::ranges::any_of(instances.colors,
                                     [&](const glm::vec4& color) {
                                         return differsFromFirst(first.particleColor, color);
                                     }),
                 "each particle's own colour, except on points", object);
}

} // namespace ember::io
