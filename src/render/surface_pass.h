#pragma once

#include "render/lighting.h"

namespace ember {

/// Draws meshes, keeping each on the GPU for as long as anything else holds it.
class SurfacePass {
public:
    /// One of these comes before drawing.
    void prepare(const Shot& shot, const Lighting& lighting);
    void prepareShadows(const Shot& shot);

    /// Neighbours with the same mesh are drawn as instances.
    void draw(std::span<const Surface> surfaces);
    void drawSeeThrough(const Surface& surface);

    void releaseUnused();

private:
    struct Upload {
        Upload(const Mesh& mesh, GLuint instances);

        GlName layout{GlName::Type::VertexArray};
        GlName vertices{GlName::Type::Buffer};
        GlName indices{GlName::Type::Buffer};
    };

    void prepare(const Shot& shot, const std::string& defines);

    ProgramVariants programs_{"surface.vert", "surface.frag"};
    GlName instances_{GlName::Type::Buffer};
    std::map<MeshPtr, Upload> uploads_;
    const Program* program_ = nullptr;
    glm::dmat4 worldToEye_{1};
};

} // namespace ember
