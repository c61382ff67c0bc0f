#include "kinds/physics/body.h"

#include "algo/geometry/primitive.h"
#include "algo/geometry/turned_meshes.h"
#include "algo/rigid_bodies/fracture.h"
#include "core/portable_math.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t mostShatteredTriangles = 50'000;

MeshPtr roundedCube() {
    constexpr float rounding = 0.1F;
    Mesh mesh = morphableMesh(Primitive::Box);
    for (Vertex& vertex : mesh.vertices) {
        const glm::vec3 core = glm::clamp(vertex.position, rounding - 0.5F, 0.5F - rounding);
        vertex.normal = glm::normalize(vertex.position - core);
        vertex.position = core + vertex.normal * rounding;
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

Mesh pipsOfDie() {
    constexpr std::uint32_t sides = 16;
    const std::array<glm::dvec2, 3> pairs{{{1, 1}, {1, -1}, {1, 0}}};
    Mesh mesh;
    for (int number = 1; number <= 6; ++number) {
        const glm::dvec3 out = faceOfDie(number);
        const glm::dvec3 across(out.y, out.z, out.x);
        const glm::dmat2x3 plane(across, glm::cross(out, across));
        for (int pip = 0; pip < number; ++pip) {
            const bool isMiddle = number % 2 == 1 && pip == number - 1;
            const glm::dvec2 spot =
                isMiddle ? glm::dvec2(0) : pairs[pip / 2] * (pip % 2 == 0 ? 0.24 : -0.24);
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (std::uint32_t i = 0; i < sides; ++i) {
                const portable::SinCos turn = portable::sinCosTurns(1.0 * i / sides);
                mesh.vertices.push_back(
                    {out * 0.502 + plane * (spot + 0.09 * glm::dvec2(turn.cos, turn.sin)), out});
                if (i > 1)
                    mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
            }
        }
    }
    return mesh;
}

MeshPtr resized(Mesh mesh, const glm::dvec3& size, const glm::dvec3& centre) {
    for (Vertex& vertex : mesh.vertices)
        vertex = {glm::dvec3(vertex.position) * size - centre,
                  directionOf(glm::dvec3(vertex.normal) / size, {0, 1, 0})};
    return std::make_shared<const Mesh>(std::move(mesh));
}

Hull hullOf(BodySettings::Form form, const glm::dvec3& size, const Mesh& mesh) {
    using enum BodySettings::Form;
    const bool isRound = size.x == size.z;
    if (form == Box || form == Die)
        return boxHull(size);
    if (form == Cylinder && isRound)
        return cylinderHull(size.x / 2, size.y);
    if (isRound && ((form == Sphere && size.x == size.y) || (form == Capsule && size.y >= size.x)))
        return capsuleHull(size.x / 2, size.y - size.x);
    return convexHull(mesh.vertices);
}

} // namespace

glm::dvec3 faceOfDie(int number) {
    constexpr std::array<glm::dvec3, 3> lowFaces{{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}};
    return number <= 3 ? lowFaces.at(number - 1) : -lowFaces.at(6 - number);
}

std::pair<int, double> topFaceOf(const glm::dquat& orientation) {
    std::pair<int, double> top(1, -1);
    for (int number = 1; number <= 6; ++number) {
        if (const double rise = (orientation * faceOfDie(number)).y; rise > top.second)
            top = {number, rise};
    }
    return top;
}

MeshPtr meshOfBody(const Document& document, const BodySettings& body) {
    static const MeshPtr die = roundedCube();
    switch (body.form) {
        using enum BodySettings::Form;
    case Box:
        return unitMesh(Primitive::Box);
    case Sphere:
        return unitMesh(Primitive::Sphere);
    case Cylinder:
        return unitMesh(Primitive::Cylinder);
    case Cone:
        return unitMesh(Primitive::Cone);
    case Die:
        return die;
    case Model:
        return meshIn(document.assets(), body.mesh);
    case Capsule:
        break;
    }
    const double halfLength = std::max(body.extent.y / body.extent.x - 1, 0.0);
    return resized(capsuleMesh(halfLength), {0.5, 0.5 / (1 + halfLength), 0.5}, glm::dvec3(0));
}

LumpPtr lumpOf(const Document& document, const BodySettings& body, const glm::dvec3& scale) {
    // Rounding removes the error in a rotated scale, so that a sphere stays a sphere.
    const glm::dvec3 size =
        glm::clamp(glm::round(glm::abs(body.extent * scale) * 1e9) / 1e9, 1e-3, 1e4);
    const MeshPtr unit = meshOfBody(document, body);
    const bool isLopsided =
        body.form == BodySettings::Form::Cone || body.form == BodySettings::Form::Model;
    const Bulk bulk = isLopsided ? bulkOf(*unit) : Bulk();

    Lump lump;
    lump.centre = bulk.volume > 0 ? bulk.centre * size : glm::dvec3(0);
    lump.outside = resized(*unit, size, lump.centre);
    if (body.form == BodySettings::Form::Die)
        lump.inside = resized(pipsOfDie(), size, lump.centre);
    lump.volume = std::max(bulkOf(*lump.outside).volume, 0.0);
    lump.hull = hullOf(body.form, size, *lump.outside);
    lump.radius = boundsOf(lump.outside, glm::dmat4(1)).radius();
    return std::make_shared<const Lump>(std::move(lump));
}

/// The shape's volume is divided among a grid of sample points that fills its bounding box.
void floatIn(const Surroundings& around, const Lump& lump, double mass, const RigidMotion& motion,
             RigidLoad& load) {
    constexpr int across = 4;
    constexpr double points = across * across * across;
    constexpr double mostLiftOverWeight = 25;

    // A thinner body would bob faster than the substeps can resolve.
    constexpr double thinnestLayer = 0.01;
    const Bounds box = boundsOf(lump.isShard ? lump.inside : lump.outside, glm::dmat4(1));
    if (box.empty())
        return;
    const glm::dvec3 cell = (box.high - box.low) / double{across};
    const glm::dmat3 axes = glm::mat3_cast(motion.orientation);
    const double thickness =
        std::max(glm::dot(glm::abs(glm::transpose(axes)[1]), cell), thinnestLayer);

    for (const Water& water : around.waters) {
        const double lift =
            std::min(water.density * lump.volume / mass, mostLiftOverWeight) / points;
        for (int i = 0; i < points; ++i) {
            const glm::dvec3 arm =
                axes *
                (box.low +
                 cell * (glm::dvec3(i % across, i / across % across, i / (across * across)) + 0.5));
            const std::optional<Motion> surface = water.surfaceAt(motion.position + arm);
            const double under =
                surface ? std::clamp((surface->position.y - motion.position.y - arm.y) / thickness +
                                         0.5,
                                     0.0, 1.0)
                        : 0;
            if (!surface || under == 0)
                continue;
            const double drag = water.drag * under * lift;
            load.acceleration += surface->velocity * drag - around.gravity * (under * lift);
            load.torque -= glm::cross(arm, around.gravity) * (under * lift * mass);
            load.drag += drag;
            load.spinDrag += drag;
        }
    }
}

std::vector<LumpPtr> shardsOf(const Lump& lump, const BodySettings& body, const glm::dvec3& focus,
                              std::uint64_t seed) {
    const Mesh& mesh = *lump.outside;
    if (!(lump.volume > 0) || mesh.triangleCount() > mostShatteredTriangles)
        return {};

    const int tries = 1 + static_cast<int>(std::lround(6 * body.focus * body.focus));
    std::vector<LumpPtr> lumps;
    for (Shard& shard : shatter(mesh, sitesIn(mesh, body.shards, focus, tries, seed))) {
        Lump piece{nullptr, resized(std::move(shard.outside), glm::dvec3(1), shard.bulk.centre),
                   resized(std::move(shard.inside), glm::dvec3(1), shard.bulk.centre),
                   shard.bulk.centre, shard.bulk.volume / lump.volume};
        std::vector<Vertex> corners = piece.outside->vertices;
        corners.insert(corners.end(), piece.inside->vertices.begin(), piece.inside->vertices.end());
        for (const Vertex& corner : corners)
            piece.radius = std::max<double>(piece.radius, glm::length(corner.position));

        // The collision hulls are shrunk slightly, so that neighbouring shards do not start in
        // contact.
        for (Vertex& corner : corners)
            corner.position *= 0.96F;
        piece.hull = convexHull(corners);
        piece.volume = shard.bulk.volume;
        piece.isShard = true;
        lumps.push_back(std::make_shared<const Lump>(std::move(piece)));
    }
    return lumps;
}

} // namespace ember
