#include "render/renderer.h"

#include "render/finish_pass.h"
#include "render/grid_pass.h"
#include "render/sprite_pass.h"
#include "render/surface_pass.h"
#include "render/target.h"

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

/// From the bound framebuffer, top row first.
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
    void draw(const Frame& frame, const Shot& shot, GLuint framebuffer, bool keepsLight = false) {
        surfaces_.releaseUnused();
        const DrawList list(frame, shot);
        glDisable(GL_SCISSOR_TEST);
        sprites_.holdPicturesOf(list.sprites);
        lighting_.prepare(list, shot, frame.finish.studioLight, surfaces_, sprites_);

        const glm::vec4 background = frame.background + shot.backdrop * (1 - frame.background.a);
        const glm::vec3 underlay =
            list.sprites.those(multiplies).empty() ? glm::vec4(0) : background;
        const GLuint solidDepths = drawOpaque(list, shot, {underlay, 0});
        drawTranslucent(list, shot, solidDepths);
        const GLuint shifts = drawHaze(list, shot, solidDepths);
        finish_.draw(light_, {shifts, background, underlay, shot.containsGlow, keepsLight},
                     frame.finish, framebuffer);
    }

    Image capture(const Frame& frame, const Shot& shot) {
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
    /// Only solid edges need multisampling, so it is resolved before the sprites are drawn.
    /// Returns a texture of the depths if any sprite needs them, or else 0.
    GLuint drawOpaque(const DrawList& list, const Shot& shot, const glm::vec4& background) {
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        Target& first = list.opaque.empty() ? light_ : multisampled_;
        first.bind(shot.size);
        first.clear(background);
        if (!list.opaque.empty() || !list.translucent.empty())
            surfaces_.prepare(shot, lighting_);
        if (list.opaque.empty())
            return 0;

        surfaces_.draw(list.opaque);
        const bool keepsDepths = !list.sprites.those(needsSolidDepths).empty();
        if (keepsDepths) {
            depths_.bind(shot.size);
            multisampled_.copyOut(GL_DEPTH_BUFFER_BIT);
        }
        light_.bind(shot.size);
        multisampled_.copyOut(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return keepsDepths ? depths_.texture() : 0;
    }

    void drawTranslucent(const DrawList& list, const Shot& shot, GLuint solidDepths) {
        glDepthMask(GL_FALSE);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        if (shot.grid)
            grid_.draw(shot);

        sprites_.prepare(list.sprites.those([](const Material& each) { return !isHaze(each); }),
                         shot, lighting_, solidDepths, !list.translucent.empty());
        for (const Surface& surface : list.translucent) {
            sprites_.drawBeyond(shot.view.depthOf(surface.world[3]));
            surfaces_.drawSeeThrough(surface);
        }
        sprites_.drawRest();
        glDepthMask(GL_TRUE);
    }

    /// Returns a texture of how far each pixel is shifted, or 0 if there is no haze.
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

    Target light_{Target::Format::Light};
    Target multisampled_{Target::Format::MultisampledLight};
    Target depths_{Target::Format::Depth};
    Target shifts_{Target::Format::Glow};
    Target pixels_{Target::Format::Pixels};
    Target floats_{Target::Format::Floats};
    Lighting lighting_;
    SurfacePass surfaces_;
    GridPass grid_;
    SpritePass sprites_;
    FinishPass finish_;
};

Renderer::Renderer() = default;
Renderer::~Renderer() = default;

Result<> Renderer::draw(const Frame& frame, const Shot& shot, unsigned framebuffer) {
    return catchingGl([&] {
        pipeline().draw(frame, shot, framebuffer);
        return std::monostate();
    });
}

Result<Image> Renderer::capture(const Frame& frame, const Shot& shot) {
    return catchingGl([&] { return pipeline().capture(frame, shot); });
}

Result<LightImage> Renderer::captureLight(const Frame& frame, const Shot& shot) {
    return catchingGl([&] { return pipeline().captureLight(frame, shot); });
}

Renderer::Pipeline& Renderer::pipeline() {
    if (!pipeline_)
        pipeline_ = std::make_unique<Pipeline>();
    return *pipeline_;
}

} // namespace ember
