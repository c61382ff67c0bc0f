#pragma once

#include "render/lighting.h"

namespace ember {

/// Draws meshes, keeping each on the GPU for as long as anything else holds it.
class SurfacePass {
public:
    /// One of these comes before drawing.
    void prepare(const Shot& shot, const Lighting& lighting, GLuint reflection = 0,
                 const glm::vec3& underlay = glm::vec3(0));

    /// Leaves out what is under a height.
    void prepareReflection(const Shot& shot, const Lighting& lighting, double height);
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
        GlName uvs{GlName::Type::Buffer};
    };

    void useProgramFor(const Coat* coat);
    GLuint textureOf(const ImagePtr& image);

    ProgramVariants programs_{"surface.vert", "surface.frag"};
    GlName instances_{GlName::Type::Buffer};
    std::map<MeshPtr, Upload> uploads_;
    std::map<ImagePtr, GlName> textures_;
    Shot shot_;
    const Lighting* lighting_ = nullptr; ///< Null while it draws shadows.
    std::optional<double> floor_;
    GLuint reflection_ = 0;
    glm::vec3 underlay_{0}; ///< What the scene is drawn over, which shows through stand-ins.
};

} // namespace ember
