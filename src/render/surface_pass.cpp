#include "render/surface_pass.h"

namespace ember {

SurfacePass::Upload::Upload(const Mesh& mesh) {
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
}

void SurfacePass::draw(const Surface& surface, const Shot& shot) {
    glBindVertexArray(uploads_.try_emplace(surface.mesh, *surface.mesh).first->second.layout);
    program_.use();
    program_.set("objectToEye", glm::mat4(shot.view.worldToEye() * surface.world));
    program_.set("eyeToClip", shot.eyeToClip());
    program_.set("normalToWorld", glm::mat3(normalMatrix(surface.world)));
    program_.set("color", surface.color);

    const auto drawTriangles = [&] {
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(surface.mesh->indices.size()),
                       GL_UNSIGNED_INT, nullptr);
    };
    if (surface.color.a >= 1) {
        drawTriangles();
        return;
    }

    // See-through surfaces show their far side first. A mirror swaps the sides.
    const bool mirrored = glm::determinant(surface.world) < 0;
    glEnable(GL_CULL_FACE);
    for (const bool farSide : {true, false}) {
        glCullFace(farSide != mirrored ? GL_FRONT : GL_BACK);
        drawTriangles();
    }
    glDisable(GL_CULL_FACE);
}

void SurfacePass::releaseUnused() {
    std::erase_if(uploads_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

} // namespace ember
