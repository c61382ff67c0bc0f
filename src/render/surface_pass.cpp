#include "render/surface_pass.h"

#include <fmt/format.h>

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
    if (!mesh.uvs.empty()) {
        glBindBuffer(GL_ARRAY_BUFFER, uvs);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh.uvs.size() * sizeof(glm::vec2)),
                     mesh.uvs.data(), GL_STATIC_DRAW);
        bindFloats(8, 2, sizeof(glm::vec2), 0, false);
    }

    glBindBuffer(GL_ARRAY_BUFFER, instances);
    for (GLuint column = 0; column < 4; ++column)
        bindFloats(2 + column, 3, sizeof(SurfaceInstance), column * sizeof(glm::vec3), true);
    bindFloats(6, 4, sizeof(SurfaceInstance), offsetof(SurfaceInstance, color), true);
    bindFloats(7, 1, sizeof(SurfaceInstance), offsetof(SurfaceInstance, lit), true);
}

void SurfacePass::prepare(const Shot& shot, const Lighting& lighting, GLuint reflection,
                          const glm::vec3& underlay) {
    prepareShadows(shot);
    lighting_ = &lighting;
    reflection_ = reflection;
    underlay_ = underlay;
}

void SurfacePass::prepareReflection(const Shot& shot, const Lighting& lighting, double height) {
    prepare(shot, lighting);
    floor_ = height;
}

void SurfacePass::prepareShadows(const Shot& shot) {
    shot_ = {shot.view, shot.size};
    lighting_ = nullptr;
    floor_.reset();
}

void SurfacePass::useProgramFor(const Coat* coat) {
    const bool isMirror = coat && coat->mirror && reflection_ != 0;
    const Program& program = programs_.use(
        !lighting_ ? define("SHADOW_MAP")
                   : lighting_->defines() + define("GLOSS", coat && coat->gloss > 0) +
                         define("MIRROR", isMirror) + define("PATTERN", coat && coat->pattern) +
                         define("TEXTURE", coat && coat->texture) +
                         define("CLIP_PLANE", floor_.has_value()) +
                         fmt::format("#define MATTE_MODE {}\n",
                                     static_cast<int>(coat ? coat->presence : Presence::Solid)));
    program.set("eyeToClip", shot_.eyeToClip());
    if (!lighting_)
        return;
    lighting_->apply(program, shot_.view);
    program.set("clipHeight", static_cast<float>(floor_.value_or(0) - shot_.view.position.y));
    if (!coat)
        return;

    program.set("gloss", coat->gloss);
    program.set("sky", coat->sky);
    program.set("clearColor", underlay_);
    if (coat->texture)
        program.set("baseColorTexture", TextureUnit::Third, textureOf(coat->texture));
    if (isMirror)
        program.set("reflection", TextureUnit::Third, reflection_);
    if (const std::optional<Pattern>& pattern = coat->pattern) {
        program.set("stretch", coat->stretch / static_cast<float>(pattern->size));
        program.set("patternParams", glm::vec4(pattern->form, pattern->octaves,
                                               pattern->persistence, pattern->turbulence));
        program.set("drift", glm::vec3(pattern->drift));
        program.set("darkColor", pattern->dark);
        program.set("paleColor", pattern->pale);
    }
}

GLuint SurfacePass::textureOf(const ImagePtr& image) {
    const auto [known, isNew] = textures_.try_emplace(image, GlName::Type::Texture);
    if (isNew) {
        bindTexture(TextureUnit::Third, known->second);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image->width, image->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image->pixels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return known->second;
}

void SurfacePass::draw(std::span<const Surface> surfaces) {
    const glm::dmat4 worldToEye = shot_.view.worldToEye();
    std::vector<SurfaceInstance> run;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const Surface& surface = surfaces[i];
        if (i == 0 || (lighting_ && surface.coat != surfaces[i - 1].coat))
            useProgramFor(surface.coat.get());
        run.push_back(
            {glm::mat4(worldToEye * surface.world), surface.color, surface.lit ? 1.F : 0.F});
        if (i + 1 < surfaces.size() && surfaces[i + 1].mesh == surface.mesh &&
            surfaces[i + 1].coat == surface.coat)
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
    // Back faces are drawn first. A mirroring transform swaps front and back.
    const bool mirrored = glm::determinant(surface.world) < 0;
    glEnable(GL_CULL_FACE);
    for (const bool farSide : {true, false}) {
        glCullFace(farSide != mirrored ? GL_FRONT : GL_BACK);
        draw({&surface, 1});
    }
    glDisable(GL_CULL_FACE);
}

void SurfacePass::releaseUnused() {
    const auto isUnused = [](const auto& entry) { return entry.first.use_count() == 1; };
    std::erase_if(uploads_, isUnused);
    std::erase_if(textures_, isUnused);
}

} // namespace ember
