#include "render/sprite_pass.h"

#include "algo/radix_sort.h"

#include <algorithm>

namespace ember {
namespace {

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
         needsOrder);
    multiplies_ = multiplies;
    if (lit && !quads_.empty())
        lighting.apply(*program_);
}

void SpritePass::drawBeyond(double depth) {
    const auto nearer = std::partition_point(
        quads_.begin(), quads_.end(), [depth](const Quad& quad) { return quad.depth() > depth; });
    drawUpTo(nearer - quads_.begin());
}

void SpritePass::drawShifts(const SpriteList& haze, const Shot& shot, GLuint solidDepths) {
    load(haze, shot, solidDepths, define("HAZE"), false);
    drawRest();
}

void SpritePass::drawShadows(const SpriteList& casters, const Shot& shot) {
    load(casters, shot, 0, define("SHADOW_MAP"), false);
    drawRest();
}

void SpritePass::load(const SpriteList& sprites, const Shot& shot, GLuint solidDepths,
                      const std::string& defines, bool sorts) {
    drawn_ = 0;
    multiplies_ = false;
    buildQuads(sprites, shot, atlas_, quads_);
    if (quads_.empty())
        return;

    if (sorts) {
        std::vector<float> nearness(quads_.size());
        std::transform(quads_.begin(), quads_.end(), nearness.begin(),
                       [](const Quad& quad) { return -quad.depth(); });
        sorted_.clear();
        for (const std::uint32_t index : sortedOrder(nearness))
            sorted_.push_back(quads_[index]);
        quads_.swap(sorted_);
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(quads_.size() * sizeof(Quad)),
                 quads_.data(), GL_STREAM_DRAW);

    const bool blendsFrames = anyMaterial(
        sprites, [](const Material& each) { return each.blendsFrames && each.picture.frames > 1; });
    program_ = &programs_.use(defines + define("BLEND_FRAMES", blendsFrames) +
                              define("SOFT", solidDepths != 0));
    program_->set("eyeToClip", shot.eyeToClip());
    program_->set("solidDepths", TextureUnit::Second, solidDepths);
    atlas_.bind(*program_);
}

void SpritePass::drawUpTo(std::size_t end) {
    if (end <= drawn_)
        return;

    program_->use();
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);

    // The attributes lie one after another.
    std::size_t offset = drawn_ * sizeof(Quad);
    GLuint location = 0;
    for (const int count : {4, 3, 4, 4, 3, 4, 3, 3, 3}) {
        bindFloats(location++, count, sizeof(Quad), offset, true);
        offset += count * sizeof(float);
    }

    // The shader's second output says, channel by channel, how much of what is behind is kept.
    if (multiplies_)
        glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(end - drawn_));
    if (multiplies_)
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    drawn_ = end;
}

} // namespace ember
