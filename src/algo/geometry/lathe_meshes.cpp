#include "algo/geometry/lathe_meshes.h"

#include "algo/geometry/primitive.h"
#include "algo/geometry/rotation.h"
#include "core/hash.h"
#include "core/portable_math.h"

#include <algorithm>

namespace ember::geometry {
namespace {

/// A point of a lathe profile: distance from the axis, then height. Profiles run bottom to top.
struct LatheRing {
    glm::dvec2 at;
    glm::dvec2 normal{0};
};

Mesh lathe(const std::vector<LatheRing>& profile, std::uint32_t sides) {
    Mesh mesh;
    for (std::uint32_t row = 0; row < profile.size(); ++row) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const portable::SinCos angle = portable::sinCosTurns(1.0 * side / sides);
            const auto around = [&](glm::dvec2 profilePoint) {
                return glm::vec3(profilePoint.x * angle.sin, profilePoint.y,
                                 profilePoint.x * angle.cos);
            };
            mesh.vertices.push_back({around(profile[row].at), around(profile[row].normal)});
            if (row == 0)
                continue;

            const std::uint32_t low = (row - 1) * sides + side;
            const std::uint32_t next = (row - 1) * sides + (side + 1) % sides;
            if (profile[row - 1].at.x > 0)
                mesh.indices.insert(mesh.indices.end(), {low, next, next + sides});
            if (profile[row].at.x > 0)
                mesh.indices.insert(mesh.indices.end(), {low, next + sides, low + sides});
        }
    }
    return mesh;
}

std::vector<LatheRing> roundedProfile(double radius, double halfLength, int ringsPerCap) {
    std::vector<LatheRing> profile;
    for (const int cap : {-1, 1}) {
        for (int i = cap > 0 && halfLength == 0 ? 1 : 0; i <= ringsPerCap; ++i) {
            const portable::SinCos angle =
                portable::sinCosTurns((cap < 0 ? i - ringsPerCap : i) / (4.0 * ringsPerCap));
            const glm::dvec2 normal(std::abs(angle.cos), angle.sin);
            profile.push_back({normal * radius + glm::dvec2(0, cap * halfLength), normal});
        }
    }
    return profile;
}

/// A copy of the mesh with a separate face normal for each triangle.
Mesh flatShaded(const Mesh& smooth) {
    Mesh mesh;
    for (std::size_t i = 0; i < smooth.triangleCount(); ++i) {
        const Triangle triangle = smooth.triangle(i);
        for (const glm::dvec3& corner : triangle) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({corner, normalizeOr(areaVectorOf(triangle), {0, 1, 0})});
        }
    }
    return mesh;
}

Mesh rockMesh() {
    Mesh mesh = lathe(roundedProfile(0.5, 0, 2), 6);
    for (Vertex& vertex : mesh.vertices) {
        const double dent = hashToUnitInterval(Hasher().value(vertex.position + 0.0F).result());
        vertex.position *= glm::vec3(1, 0.8, 0.9) * static_cast<float>(1.1 - 0.45 * dent);
    }
    return flatShaded(mesh);
}

/// A closed shell with walls `wall` thick, given its outer profile from the base to the rim.
Mesh vesselMesh(const std::vector<glm::dvec2>& outside, double wall) {
    std::vector<LatheRing> profile{{{0, -0.5}}};
    for (const glm::dvec2& point : outside)
        profile.push_back({point});
    for (std::size_t i = outside.size(); i-- > 0;)
        profile.push_back({{outside[i].x - wall, std::max(outside[i].y, wall - 0.5)}});
    profile.push_back({{0, wall - 0.5}});
    for (std::size_t i = 0; i < profile.size(); ++i) {
        const glm::dvec2 along = profile[std::min(i + 1, profile.size() - 1)].at -
                                 profile[std::max<std::size_t>(i, 1) - 1].at;
        profile[i].normal = glm::normalize(glm::dvec2(along.y, -along.x));
    }
    return lathe(profile, 28);
}

/// A shallow bowl, tapered to a point at both ends of its X axis, which rise a little.
Mesh boatMesh() {
    Mesh mesh =
        vesselMesh({{0.2, -0.5}, {0.34, -0.36}, {0.44, -0.1}, {0.49, 0.2}, {0.5, 0.24}}, 0.05);
    for (Vertex& vertex : mesh.vertices) {
        glm::vec3& position = vertex.position;
        const float along = 4 * position.x * position.x;
        position = {position.x, position.y + 0.35F * along * (position.y + 0.5F),
                    position.z * std::sqrt(std::max(1 - along, 0.02F))};
    }
    return flatShaded(mesh);
}

} // namespace

Mesh capsuleMesh(double halfLength) {
    return lathe(roundedProfile(1, halfLength, 10), 40);
}

const std::vector<std::string>& builtInMeshNames() {
    static const std::vector<std::string> names{"box",     "sphere", "cone", "coin", "rock",
                                                "crystal", "cup",    "vase", "boat"};
    return names;
}

MeshPtr builtInMesh(std::string_view name) {
    static const std::array<MeshPtr, 9> meshes{
        unitMesh(Primitive::Box),
        std::make_shared<Mesh>(lathe(roundedProfile(0.5, 0, 4), 16)),
        std::make_shared<Mesh>(flatShaded(lathe({{{0, -0.5}}, {{0.5, -0.5}}, {{0, 0.5}}}, 16))),
        std::make_shared<Mesh>(flatShaded(lathe({{{0, -0.03}},
                                                 {{0.38, -0.03}},
                                                 {{0.42, -0.06}},
                                                 {{0.5, -0.05}},
                                                 {{0.5, 0.05}},
                                                 {{0.42, 0.06}},
                                                 {{0.38, 0.03}},
                                                 {{0, 0.03}}},
                                                14))),
        std::make_shared<Mesh>(rockMesh()),
        std::make_shared<Mesh>(
            flatShaded(lathe({{{0, -0.5}}, {{0.14, -0.25}}, {{0.18, 0.2}}, {{0, 0.5}}}, 5))),
        std::make_shared<Mesh>(
            vesselMesh({{0.36, -0.5}, {0.39, -0.42}, {0.5, 0.47}, {0.5, 0.5}}, 0.05)),
        std::make_shared<Mesh>(vesselMesh({{0.26, -0.5},
                                           {0.28, -0.44},
                                           {0.39, -0.3},
                                           {0.47, -0.14},
                                           {0.5, 0},
                                           {0.47, 0.12},
                                           {0.37, 0.22},
                                           {0.24, 0.3},
                                           {0.21, 0.38},
                                           {0.25, 0.46},
                                           {0.31, 0.5}},
                                          0.05)),
        std::make_shared<Mesh>(boatMesh())};
    const std::vector<std::string>& names = builtInMeshNames();
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? nullptr : meshes.at(found - names.begin());
}

} // namespace ember::geometry
