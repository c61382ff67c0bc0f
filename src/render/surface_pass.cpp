#include "render/surface_pass.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::render {
namespace {

struct SurfaceInstance {
    glm::mat4x3 objectToEye;
    glm::vec4 color;
    float lit;
};

bool reflectsLight(const sim::SurfaceMaterial& material) {
    return (material.specular > 0 || material.metallic > 0) && !material.isUnlit &&
           material.matteMode == sim::MatteMode::None;
}

/// A mirroring transform swaps front and back.
GLenum backFaceOf(const sim::Surface& surface) {
    return glm::determinant(glm::dmat3(surface.world)) < 0 ? GL_FRONT : GL_BACK;
}

/// The parts of a material that decide which pixels are drawn.
std::string coverageDefines(const sim::SurfaceMaterial& material) {
    return fmt::format("#define ALPHA_MODE {}\n", static_cast<int>(material.alphaMode)) +
           shaderDefine("MAPS", material.hasMaps()) +
           shaderDefine("BASE_COLOR_MAP",
                        material.map(materials::MapSlot::BaseColor).image != nullptr) +
           shaderDefine("VERTEX_COLORS", material.usesVertexColors) +
           shaderDefine("DISSOLVE", material.dissolve && material.dissolve->amount > 0);
}

void setDissolveUniforms(const materials::Dissolve& dissolve, const ShaderProgram& program) {
    const materials::DissolveField& field = dissolve.field;
    program.set("dissolvePlane", field.plane);
    program.set("dissolveSphere", glm::vec4(field.centre, field.radialScale));
    program.set("dissolveNoise", glm::vec4(field.noiseScale, field.noise));
    program.set("dissolveMetres", field.metresPerUnit);
    program.set("dissolveAmount", dissolve.amount);
    program.set("dissolveEdge", glm::vec4(dissolve.edgeColor, dissolve.edgeWidth));
}

} // namespace

void SurfacePass::prepare(const RenderView& renderView, const Lighting& lighting,
                          const Inputs& inputs) {
    prepareDepth(renderView, Sides::Visible);
    lighting_ = &lighting;
    inputs_ = inputs;
    frameDefines_ =
        lighting.defines() +
        (inputs.clipHeight
             ? shaderDefine("CLIP_PLANE")
             : lighting.fogDefines() + shaderDefine("SOFT_SHADOWS", lighting.hasSoftShadows()));
}

void SurfacePass::prepareDepth(const RenderView& renderView, Sides sides) {
    sides_ = sides;
    renderView_ = {.camera = renderView.camera, .size = renderView.size, .tile = renderView.tile};
    lighting_ = nullptr;
    inputs_ = {};
    frameDefines_ = shaderDefine("DEPTH_ONLY");
    preparedPrograms_.clear();
}

std::string SurfacePass::shadingDefines(const sim::SurfaceMaterial& material) const {
    constexpr std::array mapNames{"NORMAL_MAP", "METALLIC_MAP", "ROUGHNESS_MAP", "OCCLUSION_MAP",
                                  "EMISSIVE_MAP"};
    std::string defines =
        fmt::format("#define MATTE_MODE {}\n", static_cast<int>(material.matteMode));
    for (std::size_t i = 0; i < mapNames.size(); ++i)
        defines += shaderDefine(mapNames.at(i), material.maps.at(i + 1).image != nullptr);
    return defines + shaderDefine("SPECULAR", reflectsLight(material)) +
           shaderDefine("MIRROR", material.mirrorHeight && inputs_.reflection != 0) +
           shaderDefine("OWN_SKY", material.reflectionColor.has_value()) +
           shaderDefine("PATTERN", material.pattern.has_value()) +
           shaderDefine("TRANSLUCENCY", material.translucency > 0) +
           shaderDefine("UNLIT", material.isUnlit) +
           shaderDefine("AMBIENT_OCCLUSION", inputs_.ambientOcclusion != 0);
}

void SurfacePass::useProgramFor(const sim::SurfaceMaterial& material) {
    const ShaderProgram& program = programs_.use(frameDefines_ + coverageDefines(material) +
                                                 (lighting_ ? shadingDefines(material) : ""));
    if (preparedPrograms_.insert(&program).second)
        setFrameUniforms(program);
    setMaterialUniforms(material, program);
}

void SurfacePass::setFrameUniforms(const ShaderProgram& program) const {
    program.set("eyeToClip", renderView_.eyeToClip());
    if (!lighting_)
        return;
    lighting_->apply(program, renderView_.camera);
    lighting_->applyFog(program, renderView_.camera);
    program.set("clipHeight",
                static_cast<float>(inputs_.clipHeight.value_or(0) - renderView_.camera.position.y));
    program.set("clearColor", inputs_.clearColor);
    program.set("viewport", glm::vec4(renderView_.viewport()));
    program.set("ambientOcclusion", TextureUnit::AmbientOcclusion, inputs_.ambientOcclusion);
}

void SurfacePass::setMaterialUniforms(const sim::SurfaceMaterial& material,
                                      const ShaderProgram& program) {
    program.set("alphaCutoff",
                material.alphaMode == materials::AlphaMode::Mask ? material.alphaCutoff : 0.5F);
    if (material.hasMaps())
        textures_.bindMaps(material, program);
    if (material.dissolve)
        setDissolveUniforms(*material.dissolve, program);
    if (!lighting_)
        return;

    program.set("metallic", material.metallic);
    program.set("roughness", material.roughness);
    program.set("emissive", material.emissive);
    program.set("normalStrength", material.normalStrength);
    program.set("occlusionStrength", material.occlusionStrength);
    program.set("translucency", material.translucency);
    if (reflectsLight(material)) {
        program.set("specularStrength", material.specular);
        program.set("ownSky", material.reflectionColor.value_or(glm::vec3(0)));
        program.set("reflection", TextureUnit::Third, inputs_.reflection);
        textures_.bindBrdfTable(program);
        lighting_->applyEnvironment(program, renderView_.camera);
    }
    if (const std::optional<noise::ProceduralTexture>& pattern = material.pattern) {
        program.set("stretch", material.patternScale / static_cast<float>(pattern->size));
        program.set("patternParams", glm::vec4(pattern->type, pattern->octaves,
                                               pattern->persistence, pattern->turbulence));
        program.set("drift", glm::vec3(pattern->offset));
        program.set("darkColor", pattern->darkColor);
        program.set("paleColor", pattern->lightColor);
    }
}

void SurfacePass::draw(std::span<const sim::Surface> surfaces) {
    // Only its holes matter to a surface's depth.
    static const sim::SurfaceMaterial plain;
    const auto materialOf = [&](const sim::Surface& surface) {
        return surface.material && (lighting_ || surface.material->hasHoles())
                   ? surface.material.get()
                   : &plain;
    };
    const auto culledFaceOf = [&](const sim::Surface& surface) -> GLenum {
        return sides_ == Sides::Both || !surface.material || surface.material->isDoubleSided
                   ? GL_NONE
                   : backFaceOf(surface);
    };

    const sim::SurfaceMaterial* current = nullptr;
    for (auto first = surfaces.begin(); first != surfaces.end();) {
        const GLenum culled = culledFaceOf(*first);
        const auto end = std::find_if(first + 1, surfaces.end(), [&](const sim::Surface& other) {
            return other.mesh != first->mesh || materialOf(other) != materialOf(*first) ||
                   culledFaceOf(other) != culled;
        });
        if (std::exchange(current, materialOf(*first)) != materialOf(*first))
            useProgramFor(*current);
        if (culled != GL_NONE) {
            glEnable(GL_CULL_FACE);
            glCullFace(culled);
        }
        drawInstances({first, end});
        glDisable(GL_CULL_FACE);
        first = end;
    }
}

void SurfacePass::drawInstances(std::span<const sim::Surface> surfaces) {
    const glm::dmat4 worldToEye = renderView_.camera.worldToEye();
    std::vector<SurfaceInstance> batch;
    batch.reserve(surfaces.size());
    for (const sim::Surface& surface : surfaces)
        batch.push_back(
            {glm::mat4(worldToEye * surface.world), surface.color, surface.lit ? 1.F : 0.F});

    const sim::Surface& first = surfaces.front();
    glBindVertexArray(vertexArray_);
    meshes_.bindRestPositions(
        first.material && (first.material->dissolve || first.material->pattern) ? first.meshAtRest()
                                                                                : first.mesh);
    meshes_.bind(first.mesh);
    uploadBuffer(instances_, batch);
    for (GLuint column = 0; column < 4; ++column)
        setFloatAttribute(2 + column, 3, sizeof(SurfaceInstance), column * sizeof(glm::vec3), true);
    setFloatAttribute(6, 4, sizeof(SurfaceInstance), offsetof(SurfaceInstance, color), true);
    setFloatAttribute(7, 1, sizeof(SurfaceInstance), offsetof(SurfaceInstance, lit), true);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(first.mesh->indices.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.size()));
}

void SurfacePass::drawTranslucent(const sim::Surface& surface) {
    // Back faces are drawn first.
    const GLenum back = backFaceOf(surface);
    const GLenum front = back == GL_BACK ? GL_FRONT : GL_BACK;
    for (const GLenum culled : {front, back}) {
        if (culled == front && surface.material && !surface.material->isDoubleSided)
            continue;
        glEnable(GL_CULL_FACE);
        glCullFace(culled);
        draw({&surface, 1});
    }
}

void SurfacePass::releaseUnused() {
    meshes_.releaseUnused();
    textures_.releaseUnused();
}

} // namespace ember::render
