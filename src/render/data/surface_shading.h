#pragma once

#include "render/data/uniforms.h"
#include "sim/surface.h"

/// What `surface.frag` needs to know about a surface's material.
namespace ember::render {

/// One mesh, laid out as `surface.vert` reads it.
struct SurfaceInstance {
    SurfaceInstance(const sim::Surface& surface, const glm::dmat4& worldToEye)
        : objectToEye(glm::mat4(worldToEye * surface.world)), color(surface.color),
          lit(surface.lit ? 1 : 0) {}

    glm::mat4x3 objectToEye;
    glm::vec4 color;
    float lit;
};

/// A mirroring transform swaps front and back.
bool isMirrored(const sim::Surface& surface);

bool reflectsLight(const sim::SurfaceMaterial& material);

/// Whether a map holds sRGB colours, and not data.
bool holdsColors(materials::MapSlot slot);

/// The parts of a material that decide which pixels are drawn.
std::string coverageDefines(const sim::SurfaceMaterial& material);
Uniforms coverageUniforms(const sim::SurfaceMaterial& material);

/// The parts that decide their colour.
std::string shadingDefines(const sim::SurfaceMaterial& material);
Uniforms shadingUniforms(const sim::SurfaceMaterial& material);

} // namespace ember::render
