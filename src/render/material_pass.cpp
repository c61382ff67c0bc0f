#include "render/material_pass.h"

#include <algorithm>

namespace ember::render {
namespace {

/// Points consecutive per-instance attributes at floats that follow each other from `offset` in
/// item `index`.
template <class Item>
void setPackedAttributes(GLuint location, std::size_t index, std::size_t offset,
                         std::initializer_list<int> sizes) {
    for (const int floats : sizes) {
        setFloatAttribute(location++, floats, sizeof(Item), index * sizeof(Item) + offset, true);
        offset += floats * sizeof(float);
    }
}

} // namespace

void MaterialPass::releaseUnused() {
    meshes_.releaseUnused();
    textures_.releaseUnused();
}

void MaterialPass::prepare(const BillboardList& list, const RenderView& renderView,
                           const Lighting& lighting, GLuint sceneDepth, bool sorts) {
    lighting_ = &lighting;
    upload(list, renderView, Output::Color, sceneDepth, sorts);
}

double MaterialPass::nextDepth() const {
    return drawnCount_ < items_.items.size() ? items_.items[drawnCount_].depth : -HUGE_VAL;
}

void MaterialPass::drawDownTo(double depth) {
    const std::vector<MaterialItem>& items = items_.items;
    if (drawnCount_ < items.size() && renderView_->isCancelled && renderView_->isCancelled())
        drawnCount_ = items.size();

    for (const std::size_t start = drawnCount_;
         drawnCount_ < items.size() &&
         (drawnCount_ == start || items[drawnCount_].depth >= depth);) {
        const MaterialItem& first = items[drawnCount_];
        std::size_t end = drawnCount_ + 1;
        while (end < items.size() && items[end].depth >= depth &&
               items[end].source == first.source &&
               (!first.mesh || *items[end].mesh == *first.mesh))
            ++end;
        drawRun(first, end - drawnCount_);
        drawnCount_ = end;
    }
}

void MaterialPass::drawDistortion(const BillboardList& distorting, const RenderView& renderView,
                                  GLuint sceneDepth) {
    upload(distorting, renderView, Output::Distortion, sceneDepth, false);
    drawRemaining();
}

void MaterialPass::drawShadows(const BillboardList& casters, const RenderView& renderView) {
    upload(casters, renderView, Output::ShadowMap, 0, false);
    drawRemaining();
}

void MaterialPass::upload(const BillboardList& list, const RenderView& renderView, Output output,
                          GLuint sceneDepth, bool sorts) {
    items_ = MaterialItems(list, renderView, sorts);
    drawnCount_ = 0;
    renderView_ = &renderView;
    output_ = output;
    sceneDepth_ = sceneDepth;
    if (items_.items.empty())
        return;
    uploadBuffer(quadBuffer_, items_.quads);
    uploadBuffer(instanceBuffer_, items_.meshInstances);
}

std::string MaterialPass::definesFor(const MaterialItem& item) const {
    const sim::BillboardMaterial& material = *items_.sources[item.source].material;
    const bool isColor = output_ == Output::Color;
    return (isColor && material.lit ? lighting_->defines() + shaderDefine("LIT") : "") +
           (isColor ? lighting_->fogDefines() : "") +
           shaderDefine("DISTORTION", output_ == Output::Distortion) +
           shaderDefine("SHADOW_MAP", output_ == Output::ShadowMap) +
           shaderDefine("MULTIPLY", isColor && material.blend == sim::BlendMode::Multiply) +
           shaderDefine("SCENE_DEPTH", needsSceneDepth(material) && sceneDepth_ != 0) +
           effectDefines(material, item.mesh ? item.mesh->get() : nullptr);
}

void MaterialPass::useMaterial(const MaterialItem& item) {
    const MaterialSource& source = items_.sources[item.source];
    const sim::BillboardMaterial& material = *source.material;
    const ShaderProgram& program =
        (item.mesh ? meshPrograms_ : quadPrograms_).use(definesFor(item));
    if (output_ == Output::Color && material.lit)
        lighting_->apply(program, renderView_->camera);
    if (output_ == Output::Color)
        lighting_->applyFog(program, renderView_->camera);
    program.set("sceneDepth", TextureUnit::Second, sceneDepth_);
    textures_.bind(material, program);

    program.set("eyeToClip", renderView_->eyeToClip());
    program.set(effectUniforms(source, item.mesh != nullptr, renderView_->camera.lens));
}

void MaterialPass::drawRun(const MaterialItem& first, std::size_t count) {
    const MaterialSource& source = items_.sources[first.source];
    const sim::BlendMode blend = source.material->blend;
    const sim::EffectMaterial& effect = *source.material->effect;
    const bool isColor = output_ == Output::Color;
    const bool multiplies = isColor && blend == sim::BlendMode::Multiply;
    useMaterial(first);
    if (multiplies)
        glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    if (isColor && effect.writesDepth) {
        glEnable(GL_DEPTH_TEST);
        glDepthMask(GL_TRUE);
    }

    const bool isInTurn = isColor && first.mesh && drawsSidesInTurn(*source.material);
    if (isInTurn || (source.hasBack && !effect.twoSided))
        glEnable(GL_CULL_FACE);
    glFrontFace(source.isMirrored ? GL_CW : GL_CCW);
    for (std::size_t i = 0; i < count; i += isInTurn ? 1 : count) {
        if (isInTurn) {
            glCullFace(GL_FRONT);
            drawGeometry(first, i, 1);
        }
        glCullFace(GL_BACK);
        drawGeometry(first, i, isInTurn ? 1 : count);
    }

    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
    if (isColor)
        glDepthMask(GL_FALSE);
    if (multiplies)
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void MaterialPass::drawGeometry(const MaterialItem& first, std::size_t skipped, std::size_t count) {
    const std::size_t index = first.index + skipped;
    if (!first.mesh) {
        glBindVertexArray(quadVertexArray_);
        glBindBuffer(GL_ARRAY_BUFFER, quadBuffer_);
        setPackedAttributes<MaterialQuad>(0, index, 0, {4, 3, 4, 4, 3, 4, 3, 3});
        setPackedAttributes<MaterialQuad>(8, index, offsetof(MaterialQuad, head), {4, 4});
        setPackedAttributes<MaterialQuad>(10, index, offsetof(MaterialQuad, tail), {4, 4});
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
        return;
    }

    glBindVertexArray(meshVertexArray_);
    meshes_.bind(*first.mesh);
    glBindBuffer(GL_ARRAY_BUFFER, instanceBuffer_);
    setPackedAttributes<MaterialMeshInstance>(2, index, 0, {3, 3, 3, 3, 4});
    setPackedAttributes<MaterialMeshInstance>(10, index, offsetof(MaterialMeshInstance, inputs),
                                              {4, 4, 1});
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>((*first.mesh)->indices.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(count));
}

} // namespace ember::render
