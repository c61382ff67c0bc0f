#include "render/mesh_buffers.h"

namespace ember::render {

MeshBuffers::Buffers::Buffers(const geometry::Mesh& mesh) {
    uploadBuffer(vertices, mesh.vertices, GL_STATIC_DRAW);
    uploadBuffer(indices, mesh.indices, GL_STATIC_DRAW);
    uploadBuffer(uvs, mesh.uvs, GL_STATIC_DRAW);
    uploadBuffer(colors, mesh.colors, GL_STATIC_DRAW);
}

void MeshBuffers::bind(const geometry::MeshPtr& mesh) {
    const Buffers& buffers = meshes_.try_emplace(mesh, *mesh).first->second;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices);
    glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
    setFloatAttribute(0, 3, sizeof(geometry::Vertex), offsetof(geometry::Vertex, position), false);
    setFloatAttribute(1, 3, sizeof(geometry::Vertex), offsetof(geometry::Vertex, normal), false);

    const auto bindOptional = [&](GLuint location, GLuint buffer, int floats, std::size_t count) {
        if (count != mesh->vertices.size()) {
            glDisableVertexAttribArray(location);
            glVertexAttrib4f(location, 1, 1, 1, 1);
            return;
        }
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        setFloatAttribute(location, floats, floats * sizeof(float), 0, false);
    };
    bindOptional(8, buffers.uvs, 2, mesh->uvs.size());
    bindOptional(9, buffers.colors, 4, mesh->colors.size());
}

void MeshBuffers::releaseUnused() {
    std::erase_if(meshes_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

} // namespace ember::render
