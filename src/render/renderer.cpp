#include "render/renderer.h"

#include "algo/curves/spline.h"
#include "render/compositor.h"
#include "render/finish_pass.h"
#include "render/grid_pass.h"
#include "render/headless_context.h"
#include "render/render_target.h"
#include "render/sprite_pass.h"
#include "render/surface_pass.h"
#include "render/volume_pass.h"

#include <algorithm>

namespace ember {
namespace {

bool isHaze(const Material& material) {
    return material.blend == Blend::Haze;
}

bool needsSolidDepths(const Material& material) {
    return material.softness > 0 || isHaze(material);
}

bool multiplies(const Material& material) {
    return material.blend == Blend::Multiply;
}

/// Reads the bound framebuffer, top row first.
template <class Pixel>
std::vector<Pixel> readPixels(glm::ivec2 size, GLenum type) {
    std::vector<Pixel> pixels(static_cast<std::size_t>(size.x) * size.y);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, type, pixels.data());
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw GlFailure(error == GL_OUT_OF_MEMORY
                            ? "the OpenGL driver ran out of memory; try a smaller size"
                            : "the OpenGL driver reported error " + std::to_string(error));
    }

    const auto row = [&](long y) { return pixels.begin() + y * size.x; };
    for (long y = 0; y < size.y / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
    return pixels;
}

template <class Work>
auto catchingGl(Work work) -> Result<decltype(work())> {
    try {
        return work();
    } catch (const GlFailure& failure) {
        return Error{{}, {}, failure.what()};
    }
}

} // namespace

class Renderer::Pipeline {
public:
    /// At a reduced resolution scale, draws to a smaller target and scales the result up.
    void present(const Frame& frame, const Shot& shot, GLuint framebuffer) {
        if (shot.draft.scale == 1)
            return draw(frame, shot, framebuffer);
        Shot small = shot;
        small.size = shot.draftSize();
        draft_.bind(small.size);
        draw(frame, small, draft_.framebuffer());
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        draft_.stretchOut(shot.size);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }

    void draw(const Frame& frame, const Shot& shot, GLuint framebuffer, bool keepsLight = false) {
        surfaces_.releaseUnused();
        const DrawList list(frame, shot);
        glDisable(GL_SCISSOR_TEST);
        sprites_.holdPicturesOf(list.sprites);
        sprites_.giveUpWhen(shot.isAbandoned);
        lighting_.prepare(list, frame.finish.studioLight, shot.draft.scale, surfaces_, sprites_);

        const glm::vec4 background = frame.background + shot.backdrop * (1 - frame.background.a);
        const glm::vec3 underlay =
            list.sprites.those(multiplies).empty() ? glm::vec4(0) : background;
        const GLuint solidDepths = drawOpaque(list, shot, {underlay, 0});
        drawTranslucent(list, shot, solidDepths, frame.finish);
        const GLuint shifts = drawHaze(list, shot, solidDepths);
        using Stage = FinishPass::Stage;
        FinishPass::Inputs inputs{shifts, background, underlay, shot.containsGlow,
                                  keepsLight ? Stage::Light : Stage::Encoded};
        if (keepsLight || !Compositor::isNeeded(frame, shot)) {
            finish_.draw(light_, inputs, frame.finish, framebuffer);
            return;
        }
        inputs.stage = Stage::Developed;
        developed_.bind(shot.size);
        finish_.draw(light_, inputs, frame.finish, developed_.framebuffer());
        finish_.draw(compositor_.draw(frame, shot, {developed_.texture(), false}),
                     {.background = shot.backdrop}, {}, framebuffer);
    }

    LightImage composite(const Frame& frame, const LightImage& scene) {
        uploadPixels(uploaded_, scene.size, GL_FLOAT, scene.pixels.data());
        glBindFramebuffer(
            GL_FRAMEBUFFER,
            compositor_.draw(frame, {{}, scene.size}, {uploaded_, true}).framebuffer());
        return {scene.size, readPixels<glm::vec4>(scene.size, GL_FLOAT)};
    }

    Image capture(const Frame& frame, Shot shot) {
        shot.size = shot.draftSize();
        pixels_.bind(shot.size);
        draw(frame, shot, pixels_.framebuffer());
        return {shot.size.x, shot.size.y, readPixels<glm::u8vec4>(shot.size, GL_UNSIGNED_BYTE)};
    }

    LightImage captureLight(const Frame& frame, const Shot& shot) {
        floats_.bind(shot.size);
        draw(frame, shot, floats_.framebuffer(), true);
        return {shot.size, readPixels<glm::vec4>(shot.size, GL_FLOAT)};
    }

private:
    /// Draws the planar reflection: the opaque meshes, upside down, from a camera mirrored in the
    /// first mirror surface. Returns its texture, or 0 if there is no mirror.
    GLuint drawReflection(const DrawList& list, const Shot& shot) {
        const auto isMirror = [](const Surface& surface) {
            return surface.coat && surface.coat->mirror;
        };
        if (std::ranges::none_of(list.opaque, isMirror) &&
            std::ranges::none_of(list.translucent, isMirror))
            return 0;

        std::optional<double> height;
        std::vector<Surface> reflected;
        for (const std::vector<Surface>* group : {&list.opaque, &list.translucent}) {
            for (const Surface& surface : *group) {
                if (isMirror(surface))
                    height = height ? height : surface.coat->mirror;
                else if (group == &list.opaque &&
                         shot.view.position.y > height.value_or(-largestNumber))
                    reflected.push_back(surface);
            }
        }

        const glm::dvec3 flip(1, -1, 1);
        Shot below{shot.view, glm::max(shot.size / 2, 1)};
        below.view.position.y = 2 * height.value() - shot.view.position.y;
        below.view.orientation =
            facing(shot.view.forward() * flip, shot.view.orientation * glm::dvec3(0, -1, 0) * flip);
        below.view.lens.shift.y *= -1;
        reflection_.bind(below.size);
        reflection_.clear(glm::vec4(0));
        surfaces_.prepareReflection(below, lighting_, height.value());
        surfaces_.draw(reflected);
        return reflection_.texture();
    }

    /// Only opaque edges need multisampling, so it is resolved before the billboards are drawn.
    /// Returns the scene depth texture if a billboard or a volume needs it, and otherwise 0.
    GLuint drawOpaque(const DrawList& list, const Shot& shot, const glm::vec4& background) {
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        const GLuint reflection = drawReflection(list, shot);
        RenderTarget& first = list.opaque.empty() || shot.draft.scale < 1 ? light_ : multisampled_;
        first.bind(shot.size);
        first.clear(background);
        surfaces_.prepare(shot, lighting_, reflection, background);
        if (list.opaque.empty())
            return 0;

        surfaces_.draw(list.opaque);
        const bool keepsDepths =
            !list.sprites.those(needsSolidDepths).empty() || !list.volumes.empty();
        if (keepsDepths) {
            depths_.bind(shot.size);
            first.copyOut(GL_DEPTH_BUFFER_BIT);
        }
        light_.bind(shot.size);
        if (&first != &light_)
            first.copyOut(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return keepsDepths ? depths_.texture() : 0;
    }

    void drawTranslucent(const DrawList& list, const Shot& shot, GLuint solidDepths,
                         const Finish& finish) {
        glDepthMask(GL_FALSE);
        if (list.opaque.empty())
            glDisable(GL_DEPTH_TEST);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        if (shot.grid)
            grid_.draw(shot, finish.exposure);

        sprites_.prepare(list.sprites.those([](const Material& each) { return !isHaze(each); }),
                         shot, lighting_, solidDepths,
                         !list.translucent.empty() || !list.volumes.empty());
        std::multimap<double, std::function<void()>, std::greater<>> layers;
        for (const Surface& surface : list.translucent)
            layers.emplace(shot.view.depthOf(surface.world[3]),
                           [&] { surfaces_.drawSeeThrough(surface); });
        for (const Volume* volume : list.volumes)
            layers.emplace(shot.view.depthOf(volume->bounds.centre()), [&, volume] {
                volumes_.draw(*volume, shot, list.lights, finish.studioLight, solidDepths);
            });
        for (const auto& [depth, drawLayer] : layers) {
            sprites_.drawBeyond(depth);
            drawLayer();
        }
        sprites_.drawRest();
        glDepthMask(GL_TRUE);
    }

    /// Returns a texture of each pixel's distortion offset, or 0 if nothing distorts.
    GLuint drawHaze(const DrawList& list, const Shot& shot, GLuint solidDepths) {
        const SpriteList haze = list.sprites.those(isHaze);
        if (haze.empty())
            return 0;
        shifts_.bind(shot.size);
        shifts_.clear(glm::vec4(0));
        glBlendFunc(GL_ONE, GL_ONE);
        sprites_.drawShifts(haze, shot, solidDepths);
        return shifts_.texture();
    }

    RenderTarget light_{RenderTarget::Format::Light};
    RenderTarget multisampled_{RenderTarget::Format::MultisampledLight};
    RenderTarget depths_{RenderTarget::Format::Depth};
    RenderTarget shifts_{RenderTarget::Format::Glow};
    RenderTarget pixels_{RenderTarget::Format::Pixels};
    RenderTarget draft_{RenderTarget::Format::Pixels};
    RenderTarget floats_{RenderTarget::Format::Floats};
    RenderTarget reflection_{RenderTarget::Format::Light};
    RenderTarget developed_{RenderTarget::Format::Glow};
    GlName uploaded_{GlName::Type::Texture};
    Compositor compositor_;
    Lighting lighting_;
    VolumePass volumes_;
    SurfacePass surfaces_;
    GridPass grid_;
    SpritePass sprites_;
    FinishPass finish_;
};

Renderer::Renderer() = default;

Renderer::~Renderer() {
    const auto turn = takeDrawingTurn();
    pipeline_.reset();
}

Result<> Renderer::draw(const Frame& frame, const Shot& shot, unsigned framebuffer) {
    return catchingGl([&] {
        pipeline().present(frame, shot, framebuffer);
        return std::monostate();
    });
}

Result<Image> Renderer::capture(const Frame& frame, const Shot& shot) {
    const auto turn = takeDrawingTurn();
    return catchingGl([&] { return pipeline().capture(frame, shot); });
}

Result<LightImage> Renderer::captureLight(const Frame& frame, const Shot& shot) {
    const auto turn = takeDrawingTurn();
    return catchingGl([&] { return pipeline().captureLight(frame, shot); });
}

Result<LightImage> Renderer::composite(const Frame& frame, const LightImage& scene) {
    const auto turn = takeDrawingTurn();
    return catchingGl([&] { return pipeline().composite(frame, scene); });
}

Renderer::Pipeline& Renderer::pipeline() {
    if (!pipeline_)
        pipeline_ = std::make_unique<Pipeline>();
    return *pipeline_;
}

} // namespace ember
