#include "render/mesh_buffers.h"

namespace ember::render {
namespace {

constexpr GLuint firstOptionalLocation = 8;
constexpr GLuint restPositionLocation = 12;

} // namespace

MeshBuffers::Buffers::Buffers(const geometry::Mesh& mesh) {
    uploadBuffer(vertices, mesh.vertices, GL_STATIC_DRAW);
    uploadBuffer(indices, mesh.indices, GL_STATIC_DRAW);
    GLuint location = firstOptionalLocation;
    geometry::Mesh::forEachAttribute([&](auto attribute, const auto& /*neutral*/) {
        if (!(mesh.*attribute).empty() && (mesh.*attribute).size() == mesh.vertices.size())
            uploadBuffer(attributes.emplace(location, GlHandle::Type::Buffer).first->second,
                         mesh.*attribute, GL_STATIC_DRAW);
        ++location;
    });
}

void MeshBuffers::bind(const geometry::MeshPtr& mesh) {
    const Buffers& buffers = meshes_.try_emplace(mesh, *mesh).first->second;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices);
    glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
    setFloatAttribute(0, 3, sizeof(geometry::Vertex), offsetof(geometry::Vertex, position), false);
    setFloatAttribute(1, 3, sizeof(geometry::Vertex), offsetof(geometry::Vertex, normal), false);

    GLuint location = firstOptionalLocation;
    geometry::Mesh::forEachAttribute([&](auto /*attribute*/, const auto& neutral) {
        if (const auto buffer = buffers.attributes.find(location);
            buffer != buffers.attributes.end()) {
            glBindBuffer(GL_ARRAY_BUFFER, buffer->second);
            setFloatAttribute(location, neutral.length(), sizeof neutral, 0, false);
        } else {
            glDisableVertexAttribArray(location);
            glVertexAttrib4f(location, neutral.x, neutral.x, neutral.x, neutral.x);
        }
        ++location;
    });
}

void MeshBuffers::bindRestPositions(const geometry::MeshPtr& mesh) {
    glBindBuffer(GL_ARRAY_BUFFER, meshes_.try_emplace(mesh, *mesh).first->second.vertices);
    setFloatAttribute(restPositionLocation, 3, sizeof(geometry::Vertex),
                      offsetof(geometry::Vertex, position), false);
}

void MeshBuffers::releaseUnused() {
    std::erase_if(meshes_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

} // namespace ember::render
