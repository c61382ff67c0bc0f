#pragma once

#include "algo/volumes/volume_light.h"
#include "render/gl_objects.h"
#include "sim/view.h"

namespace ember::render {

/// One volume on the GPU, with its added detail and its lighting.
class VolumeTextures {
public:
    /// Does only the work that has changed since the last call.
    void update(const volumes::VolumePtr& source, std::vector<volumes::VolumeLightSource> lights,
                std::size_t maxCells);

    /// As it is drawn.
    const volumes::Volume& volume() const { return *drawn_; }

    /// Sets the uniforms of `volume_ray.glsl`, and those of the flames.
    void apply(const ShaderProgram& program, const sim::View& view, double aspect) const;

private:
    void uploadShape();

    volumes::VolumePtr source_;
    volumes::VolumePtr drawn_;
    std::size_t maxCells_ = 0;
    std::vector<volumes::VolumeLightSource> lights_;
    GlHandle voxels_{GlHandle::Type::Texture};
    GlHandle occupancy_{GlHandle::Type::Texture};
    GlHandle heat_{GlHandle::Type::Texture};
    GlHandle flameTable_{GlHandle::Type::Texture};
};

} // namespace ember::render
