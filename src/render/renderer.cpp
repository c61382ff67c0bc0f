#include "render/renderer.h"

#include "algo/curves/spline.h"
#include "render/background_pass.h"
#include "render/billboard_pass.h"
#include "render/compositor.h"
#include "render/data/effect_shading.h"
#include "render/data/translucent_layers.h"
#include "render/depth_of_field_pass.h"
#include "render/grid_pass.h"
#include "render/headless_context.h"
#include "render/material_pass.h"
#include "render/occlusion_pass.h"
#include "render/overdraw.h"
#include "render/pixel_art_view.h"
#include "render/post_process_pass.h"
#include "render/readback.h"
#include "render/render_target.h"
#include "render/screen_bounds.h"
#include "render/surface_pass.h"
#include "render/tiles.h"
#include "render/volume_pass.h"

#include <algorithm>

namespace ember::render {
namespace {

bool isDistortion(const sim::BillboardMaterial& material) {
    return material.blend == sim::BlendMode::Distortion;
}

bool usesMultiplyBlend(const sim::BillboardMaterial& material) {
    return material.blend == sim::BlendMode::Multiply;
}

/// The form in which the post-processing pass leaves an image.
struct ImageForm {
    PostProcessPass::Stage stage = PostProcessPass::Stage::Srgb;
    image::PixelEncoding encoding{};
};

template <class Work>
auto catchGlErrors(Work work) -> Result<decltype(work())> {
    try {
        return work();
    } catch (const GlException& failure) {
        return Error{{}, {}, failure.what()};
    }
}

} // namespace

class Renderer::Pipeline {
public:
    /// At a reduced resolution scale, draws to a smaller target and scales the result up.
    void present(const sim::Frame& frame, const RenderView& renderView, GLuint framebuffer) {
        if (renderView.quality.resolutionScale == 1)
            return draw(frame, renderView, framebuffer);
        RenderView scaledView = renderView;
        scaledView.size = renderView.scaledSize();
        previewTarget_.bind(scaledView.size);
        draw(frame, scaledView, previewTarget_.framebuffer());
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        previewTarget_.blitScaled(renderView.size);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }

    void draw(const sim::Frame& frame, const RenderView& renderView, GLuint framebuffer,
              const ImageForm& form = {}) {
        if (renderView.showsOverdraw) {
            RenderView plainView = renderView;
            plainView.showsOverdraw = false;
            return draw(overdrawOf(frame), plainView, framebuffer, form);
        }

        if (renderView.pixelArt)
            return drawPixelArt(frame, renderView, framebuffer);
        surfaces_.releaseUnused();
        materials_.releaseUnused();
        const bool hasBloom = frame.postProcess.bloom > 0;
        if (hasBloom && renderView.tile)
            buildBloomOfWholeView(frame, renderView);
        const DrawList list(frame, renderView);
        const auto [sceneDepth, clearColor] = drawScene(frame, list, renderView);
        const GLuint distortion = drawDistortion(list, renderView, sceneDepth);
        if (hasBloom && !renderView.tile)
            postProcess_.buildBloom(sceneColor_, frame.postProcess);

        using Stage = PostProcessPass::Stage;
        PostProcessPass::Inputs inputs{
            distortion,
            frame.background,
            clearColor,
            renderView.fadesBloomAtEdges,
            form.stage,
            renderView.frameHeightFraction > 0 ? frame.postProcess.grade : model::ColorGrade(),
            renderView.backdrop,
            {renderView.frameWidthFraction, renderView.frameHeightFraction},
            form.encoding};
        if (form.stage == Stage::Hdr || !Compositor::isNeeded(frame, renderView)) {
            postProcess_.draw(sceneColor_, inputs, frame.postProcess, framebuffer);
            return;
        }
        inputs.stage = Stage::ToneMapped;
        toneMapped_.bind(renderView.size);
        postProcess_.draw(sceneColor_, inputs, frame.postProcess, toneMapped_.framebuffer());
        postProcess_.draw(compositor_.draw(frame, renderView, {toneMapped_.texture(), false}),
                          {.grade = inputs.grade,
                           .backdrop = inputs.backdrop,
                           .frameFraction = inputs.frameFraction,
                           .encoding = form.encoding},
                          {}, framebuffer);
    }

    image::LinearImage composite(const sim::Frame& frame, const image::LinearImage& scene) {
        uploadTexture(uploadedScene_, scene.size, GL_FLOAT, scene.pixels.data());
        return readLinearImage(compositor_.draw(frame, {{}, scene.size}, {uploadedScene_, true}),
                               {{0, 0}, scene.size});
    }

    image::Raster captureEncoded(const sim::Frame& frame, RenderView renderView,
                                 const image::PixelEncoding& encoding,
                                 const WhileDrawing& whileDrawing) {
        renderView.size = renderView.scaledSize();
        return readRaster(captureTarget_, drawForCapture(frame, renderView, captureTarget_,
                                                         {.encoding = encoding}, whileDrawing));
    }

    image::LinearImage captureHdr(const sim::Frame& frame, const RenderView& renderView,
                                  const WhileDrawing& whileDrawing) {
        return readLinearImage(hdrCaptureTarget_,
                               drawForCapture(frame, renderView, hdrCaptureTarget_,
                                              {.stage = PostProcessPass::Stage::Hdr},
                                              whileDrawing));
    }

private:
    struct DrawnScene {
        GLuint depth; ///< 0 if nothing needs it.
        glm::vec3 clearColor;
    };

    /// The image is small, so it is finished on the CPU, by the code that exports use.
    void drawPixelArt(const sim::Frame& frame, const RenderView& renderView, GLuint framebuffer) {
        const RenderView small = smallViewOf(renderView);
        const ImageForm premultiplied{.encoding = {.alpha = image::AlphaEncoding::Premultiplied}};
        const image::Raster art =
            finishPixelArt(readRaster(pixelArtTarget_, drawForCapture(frame, small, pixelArtTarget_,
                                                                      premultiplied, {})),
                           renderView);
        bindTexture(TextureUnit::First, pixelArtTarget_.texture());
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, art.size.x, art.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                        art.bytes.data());
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, pixelArtTarget_.framebuffer());
        glBlitFramebuffer(0, 0, art.size.x, art.size.y, 0, renderView.size.y, renderView.size.x, 0,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }

    /// Returns where the view's region is in `target`.
    image::Region drawForCapture(const sim::Frame& frame, const RenderView& renderView,
                                 RenderTarget& target, const ImageForm& form,
                                 const WhileDrawing& whileDrawing) {
        const RenderView widened = withTileMargin(
            renderView, renderView.tile && DrawList(frame, renderView).uses(isDistortion));
        target.bind(widened);
        draw(frame, widened, target.framebuffer(), form);
        if (whileDrawing) {
            glFlush();
            whileDrawing();
        }
        return {renderView.region().corner - widened.region().corner, renderView.region().size};
    }

    /// Leaves the HDR image in `sceneColor_`.
    DrawnScene drawScene(const sim::Frame& frame, const DrawList& list,
                         const RenderView& renderView) {
        glDisable(GL_SCISSOR_TEST);
        billboards_.updateAtlas(list.billboards);
        billboards_.setCancellationCheck(renderView.isCancelled);
        lighting_.prepare(frame, list);
        volumes_.prepare(list.volumes, lighting_, renderView.quality);
        lighting_.drawShadowMaps(list, renderView, {surfaces_, billboards_, materials_, volumes_});

        const glm::vec4 background =
            frame.background + renderView.backdrop * (1 - frame.background.a);
        const glm::vec3 clearColor = list.uses(usesMultiplyBlend) ? background : glm::vec4(0);
        const GLuint sceneDepth = drawOpaque(frame, list, renderView, clearColor);
        drawTranslucent(list, renderView, sceneDepth, frame.postProcess);
        return {sceneDepth, clearColor};
    }

    void buildBloomOfWholeView(const sim::Frame& frame, const RenderView& tileView) {
        RenderView whole = tileView;
        whole.tile.reset();
        whole.size = wholeViewPassSize(tileView, 1);
        whole.supersample *= 1.0 * whole.size.y / tileView.size.y;
        drawScene(frame, DrawList(frame, whole), whole);
        postProcess_.buildBloom(sceneColor_, frame.postProcess);
    }

    /// Draws the planar reflection: the opaque meshes, upside down, from a camera mirrored in the
    /// first mirror surface. Returns its texture, or 0 if there is no mirror.
    GLuint drawReflection(const DrawList& list, const RenderView& renderView) {
        const auto isMirror = [](const sim::Surface& surface) {
            return surface.material && surface.material->mirrorHeight;
        };
        if (std::ranges::none_of(list.opaque, isMirror) &&
            std::ranges::none_of(list.translucent, isMirror))
            return 0;

        std::optional<double> height;
        std::vector<sim::Surface> reflected;
        for (const std::vector<sim::Surface>* group : {&list.opaque, &list.translucent}) {
            for (const sim::Surface& surface : *group) {
                if (isMirror(surface))
                    height = height ? height : surface.material->mirrorHeight;
                else if (group == &list.opaque &&
                         renderView.camera.position.y > height.value_or(-model::maxPropertyValue))
                    reflected.push_back(surface);
            }
        }

        const glm::dvec3 flip(1, -1, 1);
        RenderView mirroredView{renderView.camera, wholeViewPassSize(renderView, 2)};
        mirroredView.camera.position.y = 2 * height.value() - renderView.camera.position.y;
        mirroredView.camera.orientation =
            curves::lookRotation(renderView.camera.forward() * flip,
                                 renderView.camera.orientation * glm::dvec3(0, -1, 0) * flip);
        mirroredView.camera.lens.shift.y *= -1;
        reflection_.bind(mirroredView.size);
        reflection_.clear(glm::vec4(0));
        surfaces_.prepare(mirroredView, lighting_, {.clipHeight = height});
        surfaces_.draw(reflected);
        return reflection_.texture();
    }

    /// In software, clearing and resolving the samples costs more than drawing a simple scene.
    /// If the opaque surfaces leave much of the view empty, this clears the resolved targets and
    /// limits drawing to the surfaces' bounds.
    void scissorToOpaque(const DrawList& list, const RenderView& renderView,
                         const glm::vec3& clearColor, bool keepsDepth) {
        const glm::ivec4 bounds = screenBoundsOf(list.opaque, renderView);
        const glm::ivec2 size = renderView.region().size;
        if (bounds.z * bounds.w > size.x * size.y / 4 * 3)
            return;
        if (keepsDepth) {
            sceneDepth_.bind(renderView);
            glClear(GL_DEPTH_BUFFER_BIT);
        }
        sceneColor_.bind(renderView);
        sceneColor_.clear({clearColor, 0});
        glEnable(GL_SCISSOR_TEST);
        glScissor(bounds.x, bounds.y, bounds.z, bounds.w);
    }

    /// Only opaque edges need multisampling, so it is resolved before the billboards are drawn.
    /// Returns the scene depth texture if a billboard or a volume needs it, and otherwise 0.
    GLuint drawOpaque(const sim::Frame& frame, const DrawList& list, const RenderView& renderView,
                      const glm::vec3& clearColor) {
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        const GLuint reflection = drawReflection(list, renderView);
        const GLuint occlusion = occlusion_.draw(list, renderView, frame.postProcess, surfaces_);
        const bool isBlurred = renderView.camera.lens.aperture > 0;
        const bool isMultisampled = !list.opaque.empty() &&
                                    renderView.quality.resolutionScale == 1 &&
                                    renderView.smoothsEdges;
        const bool keepsDepth =
            (!list.opaque.empty() && (list.uses(needsSceneDepth) || !list.volumes.empty())) ||
            isBlurred;
        if (isMultisampled && !BackgroundPass::isNeeded(frame))
            scissorToOpaque(list, renderView, clearColor, keepsDepth);
        RenderTarget& opaqueTarget = isMultisampled ? multisampled_ : sceneColor_;
        opaqueTarget.bind(renderView);
        opaqueTarget.clear({clearColor, 0});
        surfaces_.prepare(renderView, lighting_, {reflection, occlusion, clearColor});
        surfaces_.draw(list.opaque);
        background_.draw(frame, renderView, lighting_, clearColor);

        // The occlusion is that of the opaque surfaces, and not of those in front of them.
        surfaces_.prepare(renderView, lighting_, {reflection, 0, clearColor});

        if (keepsDepth) {
            sceneDepth_.bind(renderView);
            opaqueTarget.blit(GL_DEPTH_BUFFER_BIT);
        }
        sceneColor_.bind(renderView);
        const bool testsDepthLater = renderView.showsGrid || !list.isAllOpaque();
        if (isMultisampled)
            opaqueTarget.blit(GL_COLOR_BUFFER_BIT | (testsDepthLater ? GL_DEPTH_BUFFER_BIT : 0));
        glDisable(GL_SCISSOR_TEST);
        if (isBlurred)
            depthOfField_.draw(sceneColor_, sceneDepth_.texture(), list, renderView);
        return keepsDepth ? sceneDepth_.texture() : 0;
    }

    void drawTranslucent(const DrawList& list, const RenderView& renderView, GLuint sceneDepth,
                         const model::PostProcess& postProcess) {
        glDepthMask(GL_FALSE);
        if (list.opaque.empty())
            glDisable(GL_DEPTH_TEST);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        if (renderView.showsGrid)
            grid_.draw(renderView, postProcess.exposure);

        const auto isColored = [](const sim::BillboardMaterial& each) {
            return !isDistortion(each);
        };
        const bool sorts = list.needsSorting();
        billboards_.prepare(list.billboards.filtered(isColored), renderView, lighting_, sceneDepth,
                            sorts);
        materials_.prepare(list.materials.filtered(isColored), renderView, lighting_, sceneDepth,
                           sorts);
        drawLayers(translucentLayersOf(list, renderView.camera), renderView, sceneDepth);
        if (sorts)
            drawParticlesFartherThan(-HUGE_VAL);
        materials_.drawRemaining();
        billboards_.drawRemaining();
        glDepthMask(GL_TRUE);
    }

    /// Also draws the particles behind and between them. Slices of a volume with nothing between
    /// them are drawn as one.
    void drawLayers(std::span<const TranslucentLayer> layers, const RenderView& renderView,
                    GLuint sceneDepth) {
        for (std::size_t i = 0; i < layers.size(); ++i) {
            TranslucentLayer layer = layers[i];
            drawParticlesFartherThan(layer.depth);
            if (layer.surface) {
                surfaces_.drawTranslucent(*layer.surface);
                continue;
            }
            const double nextParticle = std::max(materials_.nextDepth(), billboards_.nextDepth());
            for (; i + 1 < layers.size() && !layers[i + 1].surface &&
                   layers[i + 1].volume == layer.volume && layers[i + 1].depth >= nextParticle;
                 ++i)
                layer.sliceDepths.x = layers[i + 1].sliceDepths.x;
            volumes_.draw(layer.volume, layer.sliceDepths, renderView, lighting_, sceneDepth);
        }
    }

    /// Merges the two sorted streams.
    void drawParticlesFartherThan(double depth) {
        while (materials_.nextDepth() > depth) {
            billboards_.drawFartherThan(materials_.nextDepth());
            materials_.drawDownTo(std::max(depth, billboards_.nextDepth()));
        }
        billboards_.drawFartherThan(depth);
    }

    /// Returns a texture of each pixel's distortion offset, or 0 if nothing distorts.
    GLuint drawDistortion(const DrawList& list, const RenderView& renderView, GLuint sceneDepth) {
        if (!list.uses(isDistortion))
            return 0;
        distortion_.bind(renderView);
        distortion_.clear(glm::vec4(0));
        glBlendFunc(GL_ONE, GL_ONE);
        billboards_.drawDistortion(list.billboards.filtered(isDistortion), renderView, sceneDepth);
        materials_.drawDistortion(list.materials.filtered(isDistortion), renderView, sceneDepth);
        return distortion_.texture();
    }

    RenderTarget sceneColor_{RenderTarget::Format::Rgba16fDepth};
    RenderTarget multisampled_{RenderTarget::Format::Rgba16fDepthMultisampled};
    RenderTarget sceneDepth_{RenderTarget::Format::Depth};
    RenderTarget distortion_{RenderTarget::Format::Rgba16f};
    RenderTarget captureTarget_{RenderTarget::Format::Rgba8};
    RenderTarget previewTarget_{RenderTarget::Format::Rgba8};
    RenderTarget pixelArtTarget_{RenderTarget::Format::Rgba8};
    RenderTarget hdrCaptureTarget_{RenderTarget::Format::Rgba32f};
    RenderTarget reflection_{RenderTarget::Format::Rgba16fDepth};
    RenderTarget toneMapped_{RenderTarget::Format::Rgba16f};
    GlHandle uploadedScene_{GlHandle::Type::Texture};
    Compositor compositor_;
    Lighting lighting_;
    VolumePass volumes_;
    SurfacePass surfaces_;
    OcclusionPass occlusion_;
    BackgroundPass background_;
    DepthOfFieldPass depthOfField_;
    GridPass grid_;
    BillboardPass billboards_;
    MaterialPass materials_;
    PostProcessPass postProcess_;
};

Renderer::Renderer() = default;

Renderer::~Renderer() {
    const auto lock = lockDrawing();
    pipeline_.reset();
}

Result<> Renderer::draw(const sim::Frame& frame, const RenderView& renderView,
                        unsigned framebuffer) {
    return catchGlErrors([&] {
        pipeline().present(frame, renderView, framebuffer);
        return std::monostate();
    });
}

Result<image::Image> Renderer::capture(const sim::Frame& frame, const RenderView& renderView) {
    const auto lock = lockDrawing();
    return catchGlErrors(
        [&] { return pipeline().captureEncoded(frame, renderView, {}, {}).toImage(); });
}

Result<image::Raster> Renderer::captureEncoded(const sim::Frame& frame,
                                               const RenderView& renderView,
                                               const image::PixelEncoding& encoding,
                                               const WhileDrawing& whileDrawing) {
    const auto lock = lockDrawing();
    return catchGlErrors(
        [&] { return pipeline().captureEncoded(frame, renderView, encoding, whileDrawing); });
}

Result<image::LinearImage> Renderer::captureHdr(const sim::Frame& frame,
                                                const RenderView& renderView,
                                                const WhileDrawing& whileDrawing) {
    const auto lock = lockDrawing();
    return catchGlErrors([&] { return pipeline().captureHdr(frame, renderView, whileDrawing); });
}

Result<image::LinearImage> Renderer::composite(const sim::Frame& frame,
                                               const image::LinearImage& scene) {
    const auto lock = lockDrawing();
    return catchGlErrors([&] { return pipeline().composite(frame, scene); });
}

Renderer::Pipeline& Renderer::pipeline() {
    if (!pipeline_)
        pipeline_ = std::make_unique<Pipeline>();
    return *pipeline_;
}

} // namespace ember::render
