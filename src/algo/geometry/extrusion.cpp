#include "algo/geometry/extrusion.h"

#include "core/portable_math.h"

#include <map>

namespace ember::geometry {
namespace {

/// An outline is shaded smoothly round a corner that turns by less than 35°.
constexpr double minSmoothCornerCosine = 0.82;

/// A sharp corner's bevel reaches at most this many times as far as a straight edge's.
constexpr double maxMitre = 2;

/// A point of the profile, and its normal. X is outwards from the outline, and Y is along Z.
struct ProfilePoint {
    glm::dvec2 position;
    glm::dvec2 normal;
};

/// A strip of the side, from its front edge to its back edge.
using ProfileBand = std::array<ProfilePoint, 2>;

struct OutlineCorner {
    glm::dvec2 position;
    glm::dvec2 mitre; ///< Its movement when both of its edges move outwards by 1.
    glm::dvec2 normalBefore;
    glm::dvec2 normalAfter;
};

std::vector<ProfileBand> bandsOf(const ExtrusionProfile& profile) {
    const double half = profile.depth / 2;
    const double bevel = std::min(profile.bevel, half);
    const auto pointAt = [&](std::int64_t step) {
        const portable::SinCos angle = portable::sinCosTurns(
            0.25 * static_cast<double>(step) / static_cast<double>(profile.bevelSegments));
        const glm::dvec2 outwards =
            step == profile.bevelSegments ? glm::dvec2(1, 0) : glm::dvec2(angle.sin, angle.cos);
        return ProfilePoint{{bevel * outwards.x, half - bevel * (1 - outwards.y)},
                            profile.bevelSegments == 1 ? glm::normalize(glm::dvec2(1)) : outwards};
    };
    const auto mirrored = [](const ProfilePoint& point) {
        return ProfilePoint{point.position * glm::dvec2(1, -1), point.normal * glm::dvec2(1, -1)};
    };

    std::vector<ProfileBand> bands;
    for (std::int64_t step = 0; bevel > 0 && step < profile.bevelSegments; ++step) {
        bands.push_back({pointAt(step), pointAt(step + 1)});
        bands.push_back({mirrored(pointAt(step + 1)), mirrored(pointAt(step))});
    }
    if (const ProfilePoint side{{bevel, half - bevel}, {1, 0}}; bevel < half)
        bands.push_back({side, mirrored(side)});
    return bands;
}

/// Joins the edges that only one triangle has into loops, with the inside on their left. Sides
/// that are built on these always meet the caps.
std::vector<std::vector<std::uint32_t>>
findBoundaryLoops(const std::vector<std::uint32_t>& indices) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> excess;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t to = indices[i % 3 == 2 ? i - 2 : i + 1];
        ++excess[{indices[i], to}];
        --excess[{to, indices[i]}];
    }
    std::multimap<std::uint32_t, std::uint32_t> next;
    for (const auto& [edge, count] : excess) {
        for (int i = 0; i < count; ++i)
            next.insert(edge);
    }

    std::vector<std::vector<std::uint32_t>> loops;
    while (!next.empty()) {
        std::vector<std::uint32_t>& loop = loops.emplace_back();
        std::uint32_t point = next.begin()->first;
        do {
            loop.push_back(point);
            point = next.extract(point).mapped();
        } while (point != loop.front());
    }
    return loops;
}

/// The directions come from the `original` points, so that they hold at a scale of zero.
std::vector<OutlineCorner> cornersOf(const std::vector<std::uint32_t>& loop,
                                     const std::vector<glm::dvec2>& original,
                                     const std::vector<glm::dvec2>& placed) {
    const auto normalOf = [&](std::size_t edge) {
        const glm::dvec2 along =
            original[loop[(edge + 1) % loop.size()]] - original[loop[edge % loop.size()]];
        return glm::normalize(glm::dvec2(along.y, -along.x));
    };
    std::vector<OutlineCorner> corners;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const glm::dvec2 before = normalOf(i + loop.size() - 1);
        const glm::dvec2 after = normalOf(i);
        const double cosine = glm::dot(before, after);
        const glm::dvec2 mitre =
            (before + after) / std::max({1 + cosine, glm::length(before + after) / maxMitre, 1e-9});
        const bool isSmooth = cosine > minSmoothCornerCosine;
        corners.push_back({placed[loop[i]], mitre, isSmooth ? glm::normalize(mitre) : before,
                           isSmooth ? glm::normalize(mitre) : after});
    }
    return corners;
}

void addExtrusionCap(const std::vector<glm::dvec2>& points,
                     const std::vector<std::uint32_t>& indices, double z, int facing, Mesh& mesh) {
    Mesh cap{{}, indices};
    for (const glm::dvec2& point : points)
        cap.vertices.push_back({glm::dvec3(point, z), glm::vec3(0, 0, facing)});
    appendMesh(mesh, cap, facing < 0);
}

void addExtrusionBand(const std::vector<OutlineCorner>& corners, const ProfileBand& band,
                      Mesh& mesh) {
    const auto addRung = [&](const OutlineCorner& corner, const glm::dvec2& normal) {
        for (const ProfilePoint& point : band)
            mesh.vertices.push_back(
                {glm::dvec3(corner.position + corner.mitre * point.position.x, point.position.y),
                 glm::dvec3(normal * point.normal.x, point.normal.y)});
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (i == 0 || corners[i].normalBefore != corners[i].normalAfter)
            addRung(corners[i], corners[i].normalAfter);
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size() - 2);
        const OutlineCorner& next = corners[(i + 1) % corners.size()];
        addRung(next, next.normalBefore);
        mesh.indices.insert(mesh.indices.end(),
                            {first, first + 1, first + 3, first, first + 3, first + 2});
    }
}

} // namespace

Mesh extrude(const FlatShape& shape, double scale, const glm::dvec2& offset,
             const ExtrusionProfile& profile) {
    std::vector<glm::dvec2> points = shape.points;
    for (glm::dvec2& point : points)
        point = point * scale + offset;

    Mesh mesh;
    addExtrusionCap(points, shape.indices, profile.depth / 2, 1, mesh);
    if (!(profile.depth > 0))
        return mesh;
    addExtrusionCap(points, shape.indices, -profile.depth / 2, -1, mesh);

    const std::vector<ProfileBand> bands = bandsOf(profile);
    for (const std::vector<std::uint32_t>& loop : findBoundaryLoops(shape.indices)) {
        const std::vector<OutlineCorner> corners = cornersOf(loop, shape.points, points);
        for (const ProfileBand& band : bands)
            addExtrusionBand(corners, band, mesh);
    }
    return mesh;
}

} // namespace ember::geometry
