#include "render/compositor.h"

#include <fmt/format.h>

#include <utility>

namespace ember::render {
namespace {

/// Bilinear filtering starts to skip texels once an image is minified by about this factor.
constexpr double mipmapMinification = 1.5;

} // namespace

void uploadTexture(GLuint texture, glm::ivec2 size, GLenum type, const void* pixels) {
    bindTexture(TextureUnit::First, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, type == GL_FLOAT ? GL_RGBA32F : GL_RGBA8, size.x, size.y, 0,
                 GL_RGBA, type, pixels);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

GLuint Compositor::CutoutTexture::update(const sim::LayerSource& cutout, bool isMinified,
                                         ShaderVariants& programs) {
    if (cutout != cached_) {
        const sim::Matte& matte = cutout.matte;
        const std::array images{cutout.image, matte.cleanPlate, matte.shadowPlate,
                                matte.shadowFill};
        for (std::size_t i = 0; i < images.size(); ++i) {
            if (images[i] && images[i] != uploads_[i].image)
                uploadTexture(uploads_[i].texture, {images[i]->width, images[i]->height},
                              GL_UNSIGNED_BYTE, images[i]->pixels.data());
            uploads_[i].image = images[i];
        }
        target_.bind({cutout.image->width, cutout.image->height});
        const ShaderProgram& program =
            programs.use(fmt::format("#define MATTE {}\n", static_cast<int>(matte.type)) +
                         shaderDefine("FILL", matte.shadowFill != nullptr));
        const std::array samplers{"sourceImage", "cleanPlate", "shadowPlate", "fill"};
        for (std::size_t i = 0; i < samplers.size(); ++i)
            program.set(samplers[i], static_cast<TextureUnit>(i), uploads_[i].texture);
        program.set("gain", cutout.gain);
        program.set("key", matte.keyColor);
        program.set("amounts", glm::vec3(matte.tolerance, matte.softness, matte.spill));
        program.set("shade", matte.shadowColor);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        cached_ = cutout;
        hasMipmaps_ = false;
    }
    bindTexture(TextureUnit::First, target_.texture());
    if (isMinified && !std::exchange(hasMipmaps_, true))
        glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    isMinified ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    return target_.texture();
}

bool Compositor::isNeeded(const sim::Frame& frame, const RenderView& renderView) {
    return renderView.frameHeightFraction > 0 && frame.hasLayers();
}

const RenderTarget& Compositor::draw(const sim::Frame& frame, const RenderView& renderView,
                                     const SceneInput& scene) {
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(emptyVertexArray_);
    cutoutsUsed_ = 0;
    pingPongTargets_[currentTarget_].bind(renderView.size);
    pingPongTargets_[currentTarget_].clear(frame.background);

    bool isScenePlaced = false;
    for (const sim::FrameObject& object : frame.objects) {
        const sim::Layer* layer = object.layer.get();
        isScenePlaced = isScenePlaced || (layer && layer->isScene());
        if (!layer || !object.visible ||
            (!layer->isScene() && renderView.filter && !renderView.filter(object)))
            continue;
        compositeLayer(*layer, object.pose.matrix, renderView, scene);
        if (const auto extras = renderView.extraLayers.find(object.id);
            extras != renderView.extraLayers.end()) {
            for (const sim::Layer& extra : extras->second)
                compositeLayer(extra, object.pose.matrix, renderView, scene);
        }
    }
    if (!isScenePlaced)
        compositeLayer({}, glm::dmat4(1), renderView, scene);
    while (cutouts_.size() > cutoutsUsed_)
        cutouts_.pop_back();
    return pingPongTargets_[currentTarget_];
}

void Compositor::compositeLayer(const sim::Layer& layer, const glm::dmat4& transform,
                                const RenderView& renderView, const SceneInput& scene) {
    const glm::dmat3 layerToImage{{transform[0].x, transform[0].y, 0},
                                  {transform[1].x, transform[1].y, 0},
                                  {transform[3].x, transform[3].y, 1}};
    const glm::dvec2 viewExtent =
        glm::dvec2(renderView.aspect(), 1) / renderView.frameHeightFraction;
    const double pixelSize =
        viewExtent.y / renderView.size.y / std::sqrt(std::abs(glm::determinant(layerToImage)));
    if (!(pixelSize > 1e-12 && pixelSize < 1e6))
        return;
    const glm::dvec2 extent = layer.isScene() ? viewExtent : layer.extent;
    const GLuint layerTexture =
        layer.isScene() ? scene.texture : textureOf(layer.source, extent.y / pixelSize);
    const std::optional<sim::ImageMorph>& morphing = layer.morph;
    const GLuint morphTexture =
        morphing ? textureOf({morphing->targetImage}, extent.y / pixelSize) : 0;

    const RenderTarget& below = pingPongTargets_[std::exchange(currentTarget_, 1 - currentTarget_)];
    pingPongTargets_[currentTarget_].bind(renderView.size);
    const ShaderProgram& program = layerPrograms_.use(
        fmt::format("#define MODE {}\n", static_cast<int>(layer.mode)) +
        shaderDefine("MORPH", morphing.has_value()) + shaderDefine("MASKS", !layer.masks.empty()) +
        shaderDefine("SHOW_MATTE", layer.showsMatte));
    uploadLayerData(program, layer);
    program.set("layerImage", TextureUnit::First, layerTexture);
    program.set("below", TextureUnit::Second, below.texture());
    program.set("morphImage", TextureUnit::Third, morphTexture);
    program.set("toLayer",
                glm::mat3(glm::inverse(layerToImage) *
                          glm::dmat3(viewExtent.x / 2, 0, 0, 0, viewExtent.y / 2, 0, 0, 0, 1)));
    program.set("extent",
                glm::vec4(extent, layer.isScene() && !scene.isTopRowFirst ? 1 : -1, pixelSize));
    program.set("opacity", layer.opacity);
    if (morphing)
        program.set("morph",
                    glm::vec4(morphing->warp, morphing->blend, layer.source.image->aspect(),
                              morphing->targetImage->aspect()));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

GLuint Compositor::textureOf(const sim::LayerSource& cutout, double heightInPixels) {
    if (cutoutsUsed_ == cutouts_.size())
        cutouts_.emplace_back();
    return cutouts_[cutoutsUsed_++].update(
        cutout, cutout.image->height > mipmapMinification * heightInPixels, mattePrograms_);
}

void Compositor::uploadLayerData(const ShaderProgram& program, const sim::Layer& layer) {
    std::vector<glm::vec4> layerData = layer.morph ? layer.morph->lines : std::vector<glm::vec4>();
    const std::size_t morphEntryCount = layerData.size();
    for (const auto& [corners, feather, opacity, subtracts] : layer.masks) {
        layerData.emplace_back(corners.size(), feather, opacity, subtracts);
        for (std::size_t i = 0; i < corners.size(); ++i)
            layerData.emplace_back(corners[i], corners[(i + 1) % corners.size()]);
    }
    if (!layerData.empty())
        uploadTexture(layerData_, {layerData.size(), 1}, GL_FLOAT, layerData.data());
    program.set("layerData", TextureUnit::FirstShadowMap, layerData_);
    program.set("counts", glm::vec3(morphEntryCount, layerData.size(),
                                    !layer.masks.empty() && layer.masks.front().subtracts));
}

} // namespace ember::render
