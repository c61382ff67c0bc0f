#pragma once

#include "algo/geometry/effect_meshes.h"
#include "model/property_table.h"
#include "sim/frame.h"

namespace ember::particles {

/// The settings of a generated particle mesh. The property table in `effect_mesh.cpp` describes
/// each member.
struct EffectMesh {
    geometry::EffectMeshType type = geometry::EffectMeshType::Ring;
    double sweep = 360;
    double arcSweep = 180;
    double turns = 3;
    curves::LifeCurve sweepOverLife;
    double width = 0.4;
    curves::LifeCurve widthOverLife;
    double topRadius = 1;
    curves::LifeCurve topRadiusOverLife;
    double bulge = 0;
    double edgeFade = 0;
    double endFade = 0;
    std::int64_t segments = 48;

    /// `random` blends each pair of curves.
    geometry::EffectMeshShape shapeAt(double lifeFraction, double random) const;

    /// Whether its two ends in U meet.
    bool isClosed() const;
};

model::table::PropertyTable<EffectMesh> effectMeshTable();

/// Gives each instance its mesh. `lives` has each one's life fraction and its random number.
void assignEffectMeshes(const EffectMesh& settings, std::span<const glm::dvec2> lives,
                        sim::InstanceBatch& instances);

} // namespace ember::particles
