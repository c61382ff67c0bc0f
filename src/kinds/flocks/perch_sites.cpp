#include "kinds/flocks/perch_sites.h"

namespace ember::flocks {
namespace {

constexpr int maxPerchAttempts = 64;
constexpr int comparedPerches = 2;

/// The cosine of the steepest slope that an agent chooses to perch on.
constexpr double minPerchCosine = 0.6;

/// In radii. It keeps a perched agent just outside a surface that is also a collider.
constexpr double perchClearance = 1.02;

} // namespace

std::vector<model::ObjectId> perchObjectsOf(const model::Document& document, const Flock& flock) {
    const model::Object* machine = document.findReferenced(flock.machine);
    if (!machine)
        return {};
    std::set<model::ObjectId> ids;
    for (const ai::StateMachine::Action* action :
         machine->stored<ai::StateMachine>().allActions()) {
        for (const model::Object* object :
             action->type == ai::StateMachine::Action::Type::Land
                 ? ai::findTargetObjects(document, action->target, action->tag)
                 : ai::TargetObjects()) {
            if (object->kind().hasRole(model::ObjectRole::Surface))
                ids.insert(object->id);
        }
    }
    return {ids.begin(), ids.end()};
}

bool PerchSites::follow(Perch& perch) {
    const std::vector<sim::Surface>& surfaces = sourceOf(perch.object).object.surfaces;
    if (perch.surface >= surfaces.size() ||
        surfaces[perch.surface].mesh->vertices.size() != perch.vertexCount)
        return false;

    const procedural::ScatterPoint contact = contactOf(perch);
    if (!(glm::length(contact.position) < model::maxPropertyValue))
        return false;
    perch.lift = contact.normal * (perchClearance * radius_);
    perch.centre.position = contact.position + perch.lift;
    takenCells_.insert(cellOf(contact.position));
    return true;
}

bool PerchSites::choose(const ai::TargetObjects& objects, std::uint64_t key, Perch& perch) {
    // Level and free places win. Among those the highest does, so that a tree's birds are on its
    // outside.
    std::optional<Perch> best;
    std::tuple<bool, bool, double> bestRank;
    int goodCount = 0;
    for (int attempt = 0;
         !objects.empty() && attempt < maxPerchAttempts && goodCount < comparedPerches; ++attempt) {
        key = hashCombine(key, attempt);
        const model::Object& object = *objects[key % objects.size()];
        const std::optional<Perch> site = object.kind().hasRole(model::ObjectRole::Surface)
                                              ? sampleSite(object.id, key)
                                              : std::nullopt;
        if (!site)
            continue;
        const procedural::ScatterPoint contact = contactOf(*site);
        const bool isLevel = contact.normal.y >= minPerchCosine;
        const bool isFree = !takenCells_.contains(cellOf(contact.position));
        goodCount += isLevel && isFree ? 1 : 0;
        if (const std::tuple rank(isLevel, isFree, isLevel ? contact.position.y : contact.normal.y);
            !best || rank > bestRank)
            std::tie(best, bestRank) = std::pair(site, rank);
    }
    if (!best || !follow(*best))
        return false;
    best->contactWeight = perch.contactWeight;
    perch = *best;
    return true;
}

PerchSites::Source& PerchSites::sourceOf(const model::ObjectId& id) {
    if (!sources_.contains(id))
        sources_.emplace(id, Source{sim::presentSurfaceSource(step_, step_.document.at(id), true)});
    return sources_.at(id);
}

std::optional<Perch> PerchSites::sampleSite(const model::ObjectId& id, std::uint64_t key) {
    Source& source = sourceOf(id);
    const std::vector<sim::Surface>& surfaces = source.object.surfaces;
    for (std::size_t i = source.scatters.size(); i < surfaces.size(); ++i)
        source.areas.add(source.scatters.emplace_back(surfaces[i].meshAtRest()).area());
    if (source.areas.empty())
        return std::nullopt;

    const std::size_t index = source.areas.sample(hashToUnitInterval(mixBits(~key)));
    return Perch{.object = id,
                 .surface = index,
                 .vertexCount = surfaces[index].mesh->vertices.size(),
                 .location =
                     source.scatters[index].locateOnSurface(surfaces[index].world, mixBits(key))};
}

procedural::ScatterPoint PerchSites::contactOf(const Perch& perch) {
    const sim::Surface& surface = sourceOf(perch.object).object.surfaces[perch.surface];
    return perch.location.pointOn(*surface.mesh, surface.world);
}

std::array<std::int64_t, 3> PerchSites::cellOf(const glm::dvec3& point) const {
    const glm::i64vec3 cell = glm::floor(
        glm::clamp(point, -model::maxPropertyValue, model::maxPropertyValue) / (2 * radius_));
    return {cell.x, cell.y, cell.z};
}

} // namespace ember::flocks
