#include "io/bake/bake_losses.h"

#include "core/hash.h"
#include "core/text.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr std::size_t mostNamedObjects = 8;

/// Whether `value` differs from `first`. The first call stores `value` in `first`.
template <class Value>
bool differsFromFirst(std::optional<Value>& first, const Value& value) {
    if (!first)
        first = value;
    return *first != value;
}

bool isSheared(const glm::dmat3& axes) {
    const auto leans = [&](int a, int b) {
        return std::abs(glm::dot(axes[a], axes[b])) >
               1e-4 * glm::length(axes[a]) * glm::length(axes[b]);
    };
    return leans(0, 1) || leans(0, 2) || leans(1, 2);
}

bool hasMorphs(const Puppet& puppet) {
    return std::ranges::any_of(puppet.posture.morphs, [](double weight) { return weight != 0; });
}

} // namespace

BakeLosses::BakeLosses(ExportFormat format, const Document& document) : format_(format) {
    const SceneSettings& settings = document.settings();
    if (format != ExportFormat::Bvh && !settings.audio.empty())
        ofScene_.emplace("sound");
    if (format == ExportFormat::Glb &&
        (settings.bloom > 0 || settings.toneMap != ToneMap::None || settings.exposure != 0))
        ofScene_.emplace("bloom, exposure and tone map");
}

void BakeLosses::add(const Frame& frame) {
    for (const FrameObject& object : frame.objects) {
        if (!object.visible)
            continue;
        if (format_ != ExportFormat::Glb)
            note(std::ranges::any_of(object.puppets, hasMorphs), "morph targets", object);
        if (format_ == ExportFormat::Bvh) {
            note(object.puppets.empty() && (object.population || !object.surfaces.empty()),
                 "meshes and particles", object);
            continue;
        }

        note(object.ribbons.has_value(), "trails", object);
        note(object.volume != nullptr, "volumes", object);
        note(object.layer && !object.layer->isScene(), "footage layers", object);
        note(isSheared(object.pose.matrix), "shear", object);
        FirstSeen& first = firstSeen_[object.id];
        if (format_ == ExportFormat::Glb) {
            addForGltf(object, first);
        } else if (!object.surfaces.empty() && object.puppets.empty()) {
            const MeshPtr& mesh = object.surfaces.front().mesh;
            first.mesh = first.mesh ? first.mesh : mesh;
            note(first.mesh != mesh && Hasher().values(first.mesh->vertices).result() !=
                                           Hasher().values(mesh->vertices).result(),
                 "deforming meshes", object);
        }
    }
}

std::vector<std::string> BakeLosses::warnings() const {
    const char* format = format_ == ExportFormat::Baked ? "baked JSON"
                         : format_ == ExportFormat::Glb ? "glTF"
                                                        : "BVH";
    std::vector<std::string> lines;
    for (const std::string& loss : ofScene_)
        lines.push_back(fmt::format("{} does not hold the scene's {}", format, loss));
    for (const auto& [loss, ids] : ofObjects_) {
        std::vector<std::string> names;
        for (auto id = ids.begin(); id != ids.end() && names.size() < mostNamedObjects; ++id)
            names.push_back(inQuotes(*id));
        if (names.size() < ids.size())
            names.push_back(fmt::format("and {} more", ids.size() - names.size()));
        lines.push_back(
            fmt::format("{} does not hold {}: {}", format, loss, fmt::join(names, ", ")));
    }
    return lines;
}

void BakeLosses::note(bool applies, const char* loss, const FrameObject& object) {
    if (applies)
        ofObjects_[loss].insert(object.id);
}

void BakeLosses::addForGltf(const FrameObject& object, FirstSeen& first) {
    if (object.lens)
        note(differsFromFirst(first.lensHeight, object.lens->halfHeightAt(1)), "changes of lens",
             object);
    if (object.light)
        note(differsFromFirst(first.lightColor, object.light->color),
             "changes of a light's colour or strength", object);
    if (!object.surfaces.empty())
        note(differsFromFirst(first.surfaceColor, object.surfaces.front().color),
             "changes of a surface's colour", object);
    for (const Surface& surface : object.surfaces) {
        note(surface.coat && surface.coat->pattern, "patterns", object);
        note(surface.coat && surface.coat->gloss > 0, "gloss", object);
        note(surface.coat && surface.coat->presence != Presence::Solid,
             "holdouts and shadow catchers", object);
    }

    if (!object.population || !object.surfaces.empty())
        return;
    const Population& many = *object.population;
    note(many.count() > 0 && many.figure != Figure::Solid && many.figure != Figure::Hidden,
         "sprites, which become balls or points", object);
    note(many.poses.size() > 1, "the wing beats and strides of agents", object);
    note(std::ranges::any_of(
             many.colors,
             [&](const glm::vec4& color) { return differsFromFirst(first.particleColor, color); }),
         "each particle's own colour, except on points", object);
}

} // namespace ember
