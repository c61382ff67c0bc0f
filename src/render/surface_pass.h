#pragma once

#include "render/lighting.h"

namespace ember {

/// Draws meshes. Each mesh stays on the GPU for as long as anything else refers to it.
class SurfacePass {
public:
    /// Call one of the three `prepare` functions before drawing.
    void prepare(const Shot& shot, const Lighting& lighting, GLuint reflection = 0,
                 const glm::vec3& underlay = glm::vec3(0));

    /// Clips away everything below `height`.
    void prepareReflection(const Shot& shot, const Lighting& lighting, double height);
    void prepareShadows(const Shot& shot);

    /// Consecutive surfaces with the same mesh and material are drawn in one instanced call.
    void draw(std::span<const Surface> surfaces);
    void drawSeeThrough(const Surface& surface);

    void releaseUnused();

private:
    struct Upload {
        Upload(const Mesh& mesh, GLuint instances);

        GlName layout{GlName::Type::VertexArray};
        GlName vertices{GlName::Type::Buffer};
        GlName indices{GlName::Type::Buffer};
        GlName uvs{GlName::Type::Buffer};
    };

    void useProgramFor(const Coat* coat);
    GLuint textureOf(const ImagePtr& image);

    ProgramVariants programs_{"surface.vert", "surface.frag"};
    GlName instances_{GlName::Type::Buffer};
    std::map<MeshPtr, Upload> uploads_;
    std::map<ImagePtr, GlName> textures_;
    Shot shot_;
    const Lighting* lighting_ = nullptr; ///< Null while drawing shadow maps.
    std::optional<double> floor_;
    GLuint reflection_ = 0;
    glm::vec3 underlay_{0}; ///< Shows through holdouts and shadow catchers.
};

} // namespace ember
