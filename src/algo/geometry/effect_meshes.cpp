#include "algo/geometry/effect_meshes.h"

#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

#include <algorithm>
#include <cmath>

namespace ember::geometry {
namespace {

glm::dvec3 effectMeshPoint(const EffectMeshShape& shape, glm::dvec2 uv) {
    const portable::SinCos around =
        portable::sinCosTurns((uv.x * shape.sweepFraction - 0.5) * shape.sweep / 360);
    const auto flat = [&](double radius) {
        return glm::dvec3(around.sin, around.cos, 0) * radius / 2.0;
    };
    const auto upright = [&](double radius, double height) {
        return glm::dvec3(around.sin * radius / 2, height, around.cos * radius / 2);
    };
    const double bow = 1 + shape.bulge * 4 * uv.y * (1 - uv.y);

    switch (shape.type) {
    case EffectMeshType::Quad:
        return {uv.x - 0.5, 0.5 - uv.y, 0};
    case EffectMeshType::Ring:
        return flat(1 - shape.width * uv.y);
    case EffectMeshType::Arc:
        return flat(1 - shape.width * uv.y * portable::sinCosTurns(uv.x / 2).sin);
    case EffectMeshType::Cylinder:
        return upright(std::lerp(shape.topRadius, 1.0, uv.y) * bow, 0.5 - uv.y);
    case EffectMeshType::Cone:
        return upright(uv.y * bow, 0.5 - uv.y);
    case EffectMeshType::Helix: {
        const double rise = uv.x * shape.sweepFraction;
        return upright(std::lerp(1.0, shape.topRadius, rise),
                       rise - 0.5 + shape.width * (0.5 - uv.y) / 2);
    }
    default:
        const portable::SinCos down =
            portable::sinCosTurns(uv.y / (shape.type == EffectMeshType::Dome ? 4 : 2));
        return upright(down.sin, down.cos / 2);
    }
}

/// It is taken just inside the edges, since a pole or a tip has no normal of its own.
glm::dvec3 effectMeshNormal(const EffectMeshShape& shape, glm::dvec2 uv) {
    constexpr double step = 1e-4;
    uv = glm::clamp(uv, 2 * step, 1 - 2 * step);
    const auto slope = [&](glm::dvec2 along) {
        return (effectMeshPoint(shape, uv + along) - effectMeshPoint(shape, uv - along)) / step;
    };
    return normalizeOr(glm::cross(slope({0, step}), slope({step, 0})), {0, 0, 1});
}

double fadeNearEnds(double fraction, double fade) {
    return fade > 0 ? glm::smoothstep(0.0, fade, std::min(fraction, 1 - fraction)) : 1;
}

} // namespace

Mesh buildEffectMesh(const EffectMeshShape& shape) {
    const bool isPlainQuad = shape.type == EffectMeshType::Quad && shape.endFade == 0;
    const bool isCurvedAcross = shape.type == EffectMeshType::Dome ||
                                shape.type == EffectMeshType::Sphere || shape.bulge != 0;
    const auto columns = static_cast<std::uint32_t>(
        isPlainQuad ? 1 : shape.segments * std::max(1.0, std::ceil(shape.sweep / 360)));
    const std::uint32_t rows = isCurvedAcross || shape.edgeFade > 0 ? 16
                               : shape.type == EffectMeshType::Quad ? 1
                                                                    : 4;

    Mesh mesh;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const glm::dvec2 uv(1.0 * column / columns, 1.0 * row / rows);
            mesh.vertices.push_back({effectMeshPoint(shape, uv), effectMeshNormal(shape, uv)});
            mesh.uvs.emplace_back(uv);
            mesh.colors.emplace_back(
                1, 1, 1, fadeNearEnds(uv.x, shape.endFade) * fadeNearEnds(uv.y, shape.edgeFade));
            if (row == rows || column == columns)
                continue;
            const std::uint32_t here = row * (columns + 1) + column;
            const std::uint32_t below = here + columns + 1;
            mesh.indices.insert(mesh.indices.end(),
                                {here, below, here + 1, here + 1, below, below + 1});
        }
    }
    return mesh;
}

} // namespace ember::geometry
