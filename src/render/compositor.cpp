#include "render/compositor.h"

#include <fmt/format.h>

#include <utility>

namespace ember {
namespace {

/// Bilinear filtering starts to skip texels once an image is minified by about this factor.
constexpr double mipmappedShrink = 1.5;

} // namespace

void uploadPixels(GLuint texture, glm::ivec2 size, GLenum type, const void* pixels) {
    bindTexture(TextureUnit::Picture, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, type == GL_FLOAT ? GL_RGBA32F : GL_RGBA8, size.x, size.y, 0,
                 GL_RGBA, type, pixels);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

GLuint Compositor::CutoutTexture::update(const Cutout& cutout, bool isShrunk,
                                         ProgramVariants& programs) {
    if (cutout != held_) {
        const Matte& matte = cutout.matte;
        const std::array images{cutout.picture, matte.clean, matte.shadowed, matte.fill};
        for (std::size_t i = 0; i < images.size(); ++i) {
            if (images[i] && images[i] != uploads_[i].image)
                uploadPixels(uploads_[i].texture, {images[i]->width, images[i]->height},
                             GL_UNSIGNED_BYTE, images[i]->pixels.data());
            uploads_[i].image = images[i];
        }
        target_.bind({cutout.picture->width, cutout.picture->height});
        const Program& program =
            programs.use(fmt::format("#define MATTE {}\n", static_cast<int>(matte.type)) +
                         define("FILL", matte.fill != nullptr));
        const std::array samplers{"sourceImage", "cleanPlate", "shadowPlate", "fill"};
        for (std::size_t i = 0; i < samplers.size(); ++i)
            program.set(samplers[i], static_cast<TextureUnit>(i), uploads_[i].texture);
        program.set("gain", cutout.gain);
        program.set("key", matte.key);
        program.set("amounts", glm::vec3(matte.tolerance, matte.softness, matte.spill));
        program.set("shade", matte.shade);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        held_ = cutout;
        hasMipmaps_ = false;
    }
    bindTexture(TextureUnit::Picture, target_.texture());
    if (isShrunk && !std::exchange(hasMipmaps_, true))
        glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    isShrunk ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    return target_.texture();
}

bool Compositor::isNeeded(const Frame& frame, const Shot& shot) {
    return shot.pictureShare > 0 && frame.hasLayers();
}

const RenderTarget& Compositor::draw(const Frame& frame, const Shot& shot, const Scene& scene) {
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(noVertices_);
    cutoutsUsed_ = 0;
    stacks_[top_].bind(shot.size);
    stacks_[top_].clear(frame.background);

    bool isScenePlaced = false;
    for (const FrameObject& object : frame.objects) {
        const Layer* layer = object.layer.get();
        isScenePlaced = isScenePlaced || (layer && layer->isScene());
        if (!layer || !object.visible ||
            (!layer->isScene() && shot.includes && !shot.includes(object)))
            continue;
        lay(*layer, object.pose.matrix, shot, scene);
        if (const auto extras = shot.extraLayers.find(object.id);
            extras != shot.extraLayers.end()) {
            for (const Layer& extra : extras->second)
                lay(extra, object.pose.matrix, shot, scene);
        }
    }
    if (!isScenePlaced)
        lay({}, glm::dmat4(1), shot, scene);
    while (cutouts_.size() > cutoutsUsed_)
        cutouts_.pop_back();
    return stacks_[top_];
}

void Compositor::lay(const Layer& layer, const glm::dmat4& placing, const Shot& shot,
                     const Scene& scene) {
    const glm::dmat3 toPicture{{placing[0].x, placing[0].y, 0},
                               {placing[1].x, placing[1].y, 0},
                               {placing[3].x, placing[3].y, 1}};
    const glm::dvec2 whole = glm::dvec2(shot.aspect(), 1) / shot.pictureShare;
    const double pixel = whole.y / shot.size.y / std::sqrt(std::abs(glm::determinant(toPicture)));
    if (!(pixel > 1e-12 && pixel < 1e6))
        return;
    const glm::dvec2 extent = layer.isScene() ? whole : layer.extent;
    const GLuint picture =
        layer.isScene() ? scene.texture : textureOf(layer.cutout, extent.y / pixel);
    const std::optional<Morphing>& morphing = layer.morphing;
    const GLuint other = morphing ? textureOf({morphing->other}, extent.y / pixel) : 0;

    const RenderTarget& below = stacks_[std::exchange(top_, 1 - top_)];
    stacks_[top_].bind(shot.size);
    const Program& program =
        layers_.use(fmt::format("#define MODE {}\n", static_cast<int>(layer.mode)) +
                    define("MORPH", morphing.has_value()) + define("MASKS", !layer.masks.empty()) +
                    define("SHOW_MATTE", layer.showsMatte));
    setTable(program, layer);
    program.set("layerImage", TextureUnit::Picture, picture);
    program.set("below", TextureUnit::Second, below.texture());
    program.set("morphImage", TextureUnit::Third, other);
    program.set("toLayer", glm::mat3(glm::inverse(toPicture) *
                                     glm::dmat3(whole.x / 2, 0, 0, 0, whole.y / 2, 0, 0, 0, 1)));
    program.set("extent", glm::vec4(extent, layer.isScene() && !scene.isTopFirst ? 1 : -1, pixel));
    program.set("opacity", layer.opacity);
    if (morphing)
        program.set("morph", glm::vec4(morphing->warp, morphing->blend,
                                       layer.cutout.picture->aspect(), morphing->other->aspect()));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

GLuint Compositor::textureOf(const Cutout& cutout, double pixelsHigh) {
    if (cutoutsUsed_ == cutouts_.size())
        cutouts_.emplace_back();
    return cutouts_[cutoutsUsed_++].update(
        cutout, cutout.picture->height > mipmappedShrink * pixelsHigh, mattes_);
}

void Compositor::setTable(const Program& program, const Layer& layer) {
    std::vector<glm::vec4> table =
        layer.morphing ? layer.morphing->lines : std::vector<glm::vec4>();
    const std::size_t features = table.size();
    for (const auto& [corners, feather, opacity, subtracts] : layer.masks) {
        table.emplace_back(corners.size(), feather, opacity, subtracts);
        for (std::size_t i = 0; i < corners.size(); ++i)
            table.emplace_back(corners[i], corners[(i + 1) % corners.size()]);
    }
    if (!table.empty())
        uploadPixels(table_, {table.size(), 1}, GL_FLOAT, table.data());
    program.set("layerData", TextureUnit::FirstShadow, table_);
    program.set("counts", glm::vec3(features, table.size(),
                                    !layer.masks.empty() && layer.masks.front().subtracts));
}

} // namespace ember
