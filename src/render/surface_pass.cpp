#include "render/surface_pass.h"

namespace ember {
namespace {

struct SurfaceInstance {
    glm::mat4x3 objectToEye;
    glm::vec4 color;
    float lit;
};

} // namespace

SurfacePass::Upload::Upload(const Mesh& mesh, GLuint instances) {
    glBindVertexArray(layout);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh.vertices.size() * sizeof(Vertex)),
                 mesh.vertices.data(), GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 static_cast<GLsizeiptr>(mesh.indices.size() * sizeof(std::uint32_t)),
                 mesh.indices.data(), GL_STATIC_DRAW);
    bindFloats(0, 3, sizeof(Vertex), offsetof(Vertex, position), false);
    bindFloats(1, 3, sizeof(Vertex), offsetof(Vertex, normal), false);

    glBindBuffer(GL_ARRAY_BUFFER, instances);
    for (GLuint column = 0; column < 4; ++column)
        bindFloats(2 + column, 3, sizeof(SurfaceInstance), column * sizeof(glm::vec3), true);
    bindFloats(6, 4, sizeof(SurfaceInstance), offsetof(SurfaceInstance, color), true);
    bindFloats(7, 1, sizeof(SurfaceInstance), offsetof(SurfaceInstance, lit), true);
}

void SurfacePass::prepare(const Shot& shot, const Lighting& lighting) {
    prepare(shot, lighting.defines());
    lighting.apply(*program_);
}

void SurfacePass::prepareShadows(const Shot& shot) {
    prepare(shot, define("SHADOW_MAP"));
}

void SurfacePass::prepare(const Shot& shot, const std::string& defines) {
    program_ = &programs_.use(defines);
    program_->set("eyeToClip", shot.eyeToClip());
    worldToEye_ = shot.view.worldToEye();
}

void SurfacePass::draw(std::span<const Surface> surfaces) {
    program_->use();
    std::vector<SurfaceInstance> run;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const Surface& surface = surfaces[i];
        run.push_back(
            {glm::mat4(worldToEye_ * surface.world), surface.color, surface.lit ? 1.F : 0.F});
        if (i + 1 < surfaces.size() && surfaces[i + 1].mesh == surface.mesh)
            continue;

        glBindVertexArray(
            uploads_.try_emplace(surface.mesh, *surface.mesh, instances_).first->second.layout);
        glBindBuffer(GL_ARRAY_BUFFER, instances_);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(run.size() * sizeof(SurfaceInstance)),
                     run.data(), GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(surface.mesh->indices.size()),
                                GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(run.size()));
        run.clear();
    }
}

void SurfacePass::drawSeeThrough(const Surface& surface) {
    // Its far side comes first. A mirror swaps the sides.
    const bool mirrored = glm::determinant(surface.world) < 0;
    glEnable(GL_CULL_FACE);
    for (const bool farSide : {true, false}) {
        glCullFace(farSide != mirrored ? GL_FRONT : GL_BACK);
        draw({&surface, 1});
    }
    glDisable(GL_CULL_FACE);
}

void SurfacePass::releaseUnused() {
    std::erase_if(uploads_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

} // namespace ember
