#include "render/billboard_pass.h"

#include <algorithm>

namespace ember::render {
namespace {

constexpr std::size_t quadsPerSlice = 32'768;

template <class Test>
bool anyMaterial(const BillboardList& billboards, Test test) {
    const std::vector<const sim::BillboardMaterial*> all = billboards.materials();
    return std::any_of(all.begin(), all.end(),
                       [&](const sim::BillboardMaterial* material) { return test(*material); });
}

} // namespace

void BillboardPass::updateAtlas(const BillboardList& billboards) {
    if (!atlas_.update(billboards.materials()))
        return;
    const int side = atlas_.side();
    bindTexture(TextureUnit::First, atlasTexture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, 2 * side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 std::vector<std::uint32_t>(std::size_t{2} * side * side).data());
    atlas_.forEachSquare([](glm::ivec2 corner, int size, const std::vector<glm::vec4>& texels) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, size, size, GL_RGBA, GL_FLOAT,
                        texels.data());
    });
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void BillboardPass::prepare(const BillboardList& billboards, const RenderView& renderView,
                            const Lighting& lighting, GLuint sceneDepth, bool needsSorting) {
    const bool lit =
        anyMaterial(billboards, [](const sim::BillboardMaterial& each) { return each.lit; });
    const bool usesMultiplyBlend = anyMaterial(billboards, [](const sim::BillboardMaterial& each) {
        return each.blend == sim::BlendMode::Multiply;
    });
    const bool soft = anyMaterial(billboards, [](const sim::BillboardMaterial& each) {
        return each.softParticleDistance > 0;
    });

    buildAndUpload(billboards, renderView, soft ? sceneDepth : 0,
                   (lit ? lighting.defines() + shaderDefine("LIT") : "") + lighting.fogDefines() +
                       shaderDefine("MULTIPLY", usesMultiplyBlend),
                   needsSorting, !lit);
    usesMultiplyBlend_ = usesMultiplyBlend;
    if (quads_.empty())
        return;
    lighting.applyFog(*program_, renderView.camera);
    if (lit)
        lighting.apply(*program_, renderView.camera);
}

void BillboardPass::drawFartherThan(double depth) {
    const auto nearer =
        std::partition_point(quads_.begin(), quads_.end(), [depth](const BillboardQuad& quad) {
            return quad.sortingDepth() > depth;
        });
    drawUpTo(nearer - quads_.begin());
}

void BillboardPass::drawDistortion(const BillboardList& distorting, const RenderView& renderView,
                                   GLuint sceneDepth) {
    buildAndUpload(distorting, renderView, sceneDepth, shaderDefine("DISTORTION"), false);
    drawRemaining();
}

void BillboardPass::drawShadows(const BillboardList& casters, const RenderView& renderView) {
    buildAndUpload(casters, renderView, 0, shaderDefine("SHADOW_MAP"), false);
    drawRemaining();
}

void BillboardPass::buildAndUpload(const BillboardList& billboards, const RenderView& renderView,
                                   GLuint sceneDepth, const std::string& defines, bool sorts,
                                   bool allowsPointSprites) {
    drawnCount_ = 0;
    usesMultiplyBlend_ = false;
    buildBillboards(billboards, renderView, atlas_, quads_);
    if (quads_.empty())
        return;

    if (sorts)
        sortBackToFront(quads_);
    uploadBuffer(buffer_, quads_);

    const bool blendsFrames = anyMaterial(billboards, [](const sim::BillboardMaterial& each) {
        return each.blendsFrames && each.texture.frames > 1;
    });
    usesPointSprites_ = allowsPointSprites && canDrawAsPointSprites(quads_, renderView);
    program_ = &(usesPointSprites_ ? pointSpritePrograms_ : programs_)
                    .use(defines + shaderDefine("POINT_SPRITES", usesPointSprites_) +
                         shaderDefine("BLEND_FRAMES", blendsFrames) +
                         shaderDefine("SOFT", sceneDepth != 0));
    program_->set("eyeToClip", renderView.eyeToClip());
    program_->set("viewport", glm::vec4(renderView.viewport()));
    program_->set("sceneDepth", TextureUnit::Second, sceneDepth);
    program_->set("atlas", TextureUnit::First, atlasTexture_);
    program_->set("atlasSide", static_cast<float>(atlas_.side()));
}

void BillboardPass::drawUpTo(std::size_t end) {
    while (drawnCount_ < end && !(isCancelled_ && isCancelled_()))
        drawSlice(isCancelled_ ? std::min(end, drawnCount_ + quadsPerSlice) : end);
}

void BillboardPass::drawSlice(std::size_t end) {
    program_->use();
    glBindVertexArray(vertexArray_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);

    // The attributes are tightly packed, in the order of `BillboardQuad`'s members.
    std::size_t offset = drawnCount_ * sizeof(BillboardQuad);
    GLuint location = 0;
    for (const int floats : {4, 3, 4, 4, 3, 4, 3, 3, 3}) {
        setFloatAttribute(location++, floats, sizeof(BillboardQuad), offset, !usesPointSprites_);
        offset += floats * sizeof(float);
    }

    // Dual-source blending: the second output is the fraction of the destination to keep, per
    // channel.
    if (usesMultiplyBlend_)
        glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    const auto count = static_cast<GLsizei>(end - drawnCount_);
    if (usesPointSprites_) {
        glEnable(GL_PROGRAM_POINT_SIZE);
        glDrawArrays(GL_POINTS, 0, count);
    } else {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
    if (usesMultiplyBlend_)
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    drawnCount_ = end;
}

} // namespace ember::render
