#include "render/sprite_pass.h"

#include "core/parallel.h"
#include "core/radix_sort.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t sliceQuads = 32'768;

template <class Test>
bool anyMaterial(const SpriteList& sprites, Test test) {
    const std::vector<const Material*> all = sprites.materials();
    return std::any_of(all.begin(), all.end(),
                       [&](const Material* material) { return test(*material); });
}

} // namespace

void SpritePass::prepare(const SpriteList& sprites, const Shot& shot, const Lighting& lighting,
                         GLuint solidDepths, bool needsOrder) {
    const bool lit = anyMaterial(sprites, [](const Material& each) { return each.lit; });
    const bool multiplies =
        anyMaterial(sprites, [](const Material& each) { return each.blend == Blend::Multiply; });
    const bool soft = anyMaterial(sprites, [](const Material& each) { return each.softness > 0; });
    needsOrder |=
        anyMaterial(sprites, [](const Material& each) { return each.blend != Blend::Add; });

    load(sprites, shot, soft ? solidDepths : 0,
         (lit ? lighting.defines() + define("LIT") : "") + define("MULTIPLY", multiplies),
         needsOrder, !lit);
    multiplies_ = multiplies;
    if (lit && !quads_.empty())
        lighting.apply(*program_, shot.view);
}

void SpritePass::drawBeyond(double depth) {
    const auto nearer =
        std::partition_point(quads_.begin(), quads_.end(),
                             [depth](const Quad& quad) { return quad.sortingDepth() > depth; });
    drawUpTo(nearer - quads_.begin());
}

void SpritePass::drawShifts(const SpriteList& haze, const Shot& shot, GLuint solidDepths) {
    load(haze, shot, solidDepths, define("DISTORTION"), false);
    drawRest();
}

void SpritePass::drawShadows(const SpriteList& casters, const Shot& shot) {
    load(casters, shot, 0, define("SHADOW_MAP"), false);
    drawRest();
}

void SpritePass::load(const SpriteList& sprites, const Shot& shot, GLuint solidDepths,
                      const std::string& defines, bool sorts, bool mayBeDots) {
    drawn_ = 0;
    multiplies_ = false;
    buildQuads(sprites, shot, atlas_, quads_);
    if (quads_.empty())
        return;

    if (sorts) {
        std::vector<float> nearness(quads_.size());
        std::transform(quads_.begin(), quads_.end(), nearness.begin(),
                       [](const Quad& quad) { return -quad.sortingDepth(); });
        const std::vector<std::uint32_t> order = sortedOrder(nearness);
        sorted_.resize(order.size());
        forEachChunk(order.size(), sliceQuads / 4, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                sorted_[i] = quads_[order[i]];
        });
        quads_.swap(sorted_);
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(quads_.size() * sizeof(Quad)),
                 quads_.data(), GL_STREAM_DRAW);

    const bool blendsFrames = anyMaterial(
        sprites, [](const Material& each) { return each.blendsFrames && each.picture.frames > 1; });
    drawsDots_ = mayBeDots && areDots(quads_, shot);
    program_ = &(drawsDots_ ? dotPrograms_ : programs_)
                    .use(defines + define("POINT_SPRITES", drawsDots_) +
                         define("BLEND_FRAMES", blendsFrames) + define("SOFT", solidDepths != 0));
    program_->set("eyeToClip", shot.eyeToClip());
    program_->set("viewport", glm::vec4(0, 0, shot.size));
    program_->set("sceneDepth", TextureUnit::Second, solidDepths);
    atlas_.bind(*program_);
}

void SpritePass::drawUpTo(std::size_t end) {
    while (drawn_ < end && !(isAbandoned_ && isAbandoned_()))
        drawSlice(isAbandoned_ ? std::min(end, drawn_ + sliceQuads) : end);
}

void SpritePass::drawSlice(std::size_t end) {
    program_->use();
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);

    // The attributes are tightly packed, in the order of `BillboardQuad`'s members.
    std::size_t offset = drawn_ * sizeof(Quad);
    GLuint location = 0;
    for (const int floats : {4, 3, 4, 4, 3, 4, 3, 3, 3}) {
        bindFloats(location++, floats, sizeof(Quad), offset, !drawsDots_);
        offset += floats * sizeof(float);
    }

    // Dual-source blending: the second output is the fraction of the destination to keep, per
    // channel.
    if (multiplies_)
        glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    const auto count = static_cast<GLsizei>(end - drawn_);
    if (drawsDots_) {
        glEnable(GL_PROGRAM_POINT_SIZE);
        glDrawArrays(GL_POINTS, 0, count);
    } else {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
    if (multiplies_)
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    drawn_ = end;
}

} // namespace ember
