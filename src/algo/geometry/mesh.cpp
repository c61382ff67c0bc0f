#include "algo/geometry/mesh.h"

#include "algo/geometry/rotation.h"
#include "core/memoize.h"
#include "core/memoize_derived.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ember::geometry {
namespace {

struct CachedMeshBounds {
    explicit CachedMeshBounds(const Mesh& mesh) : bounds(computeBounds(mesh)) {}

    Bounds bounds;
};

struct MeshParts {
    explicit MeshParts(const Mesh& mesh) {
        std::vector<materials::MaterialPtr> order;
        std::map<materials::MaterialPtr, std::vector<std::uint32_t>> indicesOf;
        auto next = mesh.indices.begin();
        for (const auto& [endIndex, material] : mesh.submeshes) {
            const auto [entry, isNew] = indicesOf.try_emplace(material);
            const auto end = mesh.indices.begin() + static_cast<std::ptrdiff_t>(endIndex);
            entry->second.insert(entry->second.end(), std::exchange(next, end), end);
            if (isNew)
                order.push_back(material);
        }
        for (const materials::MaterialPtr& material : order) {
            std::vector<std::uint32_t> used = indicesOf[material];
            std::ranges::sort(used);
            used.erase(std::unique(used.begin(), used.end()), used.end());
            Mesh part = gatherVertices(mesh, used);
            for (const std::uint32_t index : indicesOf[material])
                part.indices.push_back(static_cast<std::uint32_t>(
                    std::ranges::lower_bound(used, index) - used.begin()));
            if (!part.indices.empty())
                parts.push_back({std::make_shared<const Mesh>(std::move(part)), material});
        }
    }

    std::vector<MeshPart> parts;
};

} // namespace

Bounds computeBounds(const Mesh& mesh) {
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices)
        bounds.add(vertex.position);
    return bounds;
}

Bounds worldBoundsOf(const MeshPtr& mesh, const glm::dmat4& world) {
    Bounds bounds;
    for (const glm::dvec3& corner : memoizeDerived<CachedMeshBounds>(mesh)->bounds.corners())
        bounds.add(transformPoint(world, corner));
    return bounds;
}

std::vector<glm::dvec3> computeVertexNormals(const Mesh& mesh) {
    std::vector<glm::dvec3> sums(mesh.vertices.size(), glm::dvec3(0));
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
        sums[mesh.indices[i]] += areaVectorOf(mesh.triangle(i / 3));
    for (glm::dvec3& sum : sums)
        sum = normalizeOr(sum, {0, 1, 0});
    return sums;
}

void bridgeLastRings(Mesh& mesh, std::uint32_t sides) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size()) - sides;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t current = first + side;
        const std::uint32_t next = first + (side + 1) % sides;
        mesh.indices.insert(mesh.indices.end(),
                            {current - sides, next - sides, next, current - sides, next, current});
    }
}

std::optional<double> intersectMesh(const Ray& ray, const Mesh& mesh, const glm::dmat4& world) {
    const auto corner = [&](std::size_t i) {
        return transformPoint(world, mesh.vertices[mesh.indices[i]].position);
    };
    std::optional<double> nearest;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto distance = intersectTriangle(ray, {corner(i), corner(i + 1), corner(i + 2)});
        if (distance && (!nearest || *distance < *nearest))
            nearest = distance;
    }
    return nearest;
}

MeshPtr fittedToUnitSize(const MeshPtr& mesh) {
    constexpr std::size_t cachedMeshes = 32;
    return memoize<Mesh, cachedMeshes>(mesh, [&] {
        const Bounds bounds = computeBounds(*mesh);
        const glm::vec3 extent = bounds.max - bounds.min;
        const float longest = std::max({extent.x, extent.y, extent.z});
        Mesh fitted = *mesh;
        for (Vertex& vertex : fitted.vertices)
            vertex.position /= longest > 0 ? longest : 1;
        return fitted;
    });
}

void appendMesh(Mesh& merged, const Mesh& part, bool flipsWinding) {
    const auto first = static_cast<std::uint32_t>(merged.vertices.size());
    merged.vertices.insert(merged.vertices.end(), part.vertices.begin(), part.vertices.end());
    Mesh::forEachAttribute([&](auto attribute, const auto& neutral) {
        auto& values = merged.*attribute;
        if (values.empty() && (part.*attribute).empty())
            return;
        values.resize(first, neutral);
        values.insert(values.end(), (part.*attribute).begin(), (part.*attribute).end());
        values.resize(merged.vertices.size(), neutral);
    });
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        merged.indices.push_back(first + part.indices[i]);
        merged.indices.push_back(first + part.indices[i + (flipsWinding ? 2 : 1)]);
        merged.indices.push_back(first + part.indices[i + (flipsWinding ? 1 : 2)]);
    }
}

Mesh gatherVertices(const Mesh& mesh, std::span<const std::uint32_t> chosen) {
    Mesh gathered;
    const auto gather = [&](auto array) {
        (gathered.*array).resize((mesh.*array).empty() ? 0 : chosen.size());
        for (std::size_t i = 0; i < (gathered.*array).size(); ++i)
            (gathered.*array)[i] = (mesh.*array)[chosen[i]];
    };
    gather(&Mesh::vertices);
    Mesh::forEachAttribute([&](auto attribute, const auto& /*neutral*/) { gather(attribute); });
    return gathered;
}

std::vector<MeshPart> splitByMaterial(const MeshPtr& mesh) {
    if (mesh->submeshes.size() > 1)
        return memoizeDerived<MeshParts>(mesh)->parts;
    return {{mesh, mesh->submeshes.empty() ? nullptr : mesh->submeshes.front().material}};
}

} // namespace ember::geometry
