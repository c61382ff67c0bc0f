#include "render/renderer.h"

#include "render/grid_pass.h"
#include "render/sprite_pass.h"
#include "render/surface_pass.h"
#include "render/target.h"

#include <algorithm>

namespace ember {
namespace {

/// What a shot shows of a frame, sorted by how it is drawn.
struct DrawList {
    std::vector<const Surface*> opaque;
    std::multimap<double, const Surface*, std::greater<>> translucent; ///< By depth, far first.
    std::vector<const Population*> populations;

    DrawList(const Frame& frame, const Shot& shot) {
        for (const FrameObject& object : frame.objects) {
            if (!object.visible || (shot.includes && !shot.includes(object)))
                continue;
            if (object.population)
                populations.push_back(&*object.population);
            add(object.surfaces, shot.view);
        }
        add(shot.extras, shot.view);
    }

    void add(const std::vector<Surface>& surfaces, const View& view) {
        for (const Surface& surface : surfaces) {
            const double depth = view.depthOf(surface.world[3]);
            if (surface.color.a >= 1)
                opaque.push_back(&surface);
            else if (std::isfinite(depth))
                translucent.emplace(depth, &surface);
        }
    }
};

} // namespace

class Renderer::Pipeline {
public:
    void draw(const Frame& frame, const Shot& shot, GLuint framebuffer) {
        const DrawList list(frame, shot);
        surfaces_.releaseUnused();
        glActiveTexture(GL_TEXTURE0);
        glDisable(GL_SCISSOR_TEST);
        drawOpaque(list, shot, frame.background + shot.backdrop * (1 - frame.background.a));
        drawTranslucent(list, shot);
        encode(framebuffer);
    }

    Image capture(const Frame& frame, const Shot& shot) {
        pixels_.bind(shot.size);
        draw(frame, shot, pixels_.framebuffer());

        Image image{shot.size.x, shot.size.y, {}};
        image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
        glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data());
        if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
            throw GlFailure(error == GL_OUT_OF_MEMORY
                                ? "the OpenGL driver ran out of memory; try a smaller size"
                                : "the OpenGL driver reported error " + std::to_string(error));
        }

        // OpenGL counts rows from the bottom.
        const auto row = [&](long y) { return image.pixels.begin() + y * image.width; };
        for (long y = 0; y < image.height / 2; ++y)
            std::swap_ranges(row(y), row(y + 1), row(image.height - 1 - y));
        return image;
    }

private:
    /// Only solid edges need multisampling, so it is resolved before the sprites are drawn.
    void drawOpaque(const DrawList& list, const Shot& shot, const glm::vec4& background) {
        (list.opaque.empty() ? light_ : multisampled_).bind(shot.size);
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        glClearColor(background.r, background.g, background.b, background.a);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        if (list.opaque.empty())
            return;

        for (const Surface* surface : list.opaque)
            surfaces_.draw(*surface, shot);

        light_.bind(shot.size);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, multisampled_.framebuffer());
        glBlitFramebuffer(0, 0, shot.size.x, shot.size.y, 0, 0, shot.size.x, shot.size.y,
                          GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }

    void drawTranslucent(const DrawList& list, const Shot& shot) {
        glDepthMask(GL_FALSE);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        if (shot.grid)
            grid_.draw(shot);

        sprites_.prepare(list.populations, shot, !list.translucent.empty());
        for (const auto& [depth, surface] : list.translucent) {
            sprites_.drawBeyond(depth, shot);
            surfaces_.draw(*surface, shot);
        }
        sprites_.drawRest(shot);
        glDepthMask(GL_TRUE);
    }

    void encode(GLuint framebuffer) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glDisable(GL_BLEND);
        glDisable(GL_DEPTH_TEST);
        encoder_.use();
        glBindTexture(GL_TEXTURE_2D, light_.texture());
        glBindVertexArray(noVertices_);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    Target light_{Target::Format::Light};
    Target multisampled_{Target::Format::MultisampledLight};
    Target pixels_{Target::Format::Pixels};
    SurfacePass surfaces_;
    GridPass grid_;
    SpritePass sprites_;
    Program encoder_{"screen.vert", "encode.frag"};
    GlName noVertices_{GlName::Type::VertexArray};
};

Renderer::Renderer() = default;
Renderer::~Renderer() = default;

Result<> Renderer::draw(const Frame& frame, const Shot& shot, unsigned framebuffer) {
    try {
        pipeline().draw(frame, shot, framebuffer);
        return {};
    } catch (const GlFailure& failure) {
        return Error{{}, {}, failure.what()};
    }
}

Result<Image> Renderer::capture(const Frame& frame, const Shot& shot) {
    try {
        return pipeline().capture(frame, shot);
    } catch (const GlFailure& failure) {
        return Error{{}, {}, failure.what()};
    }
}

Renderer::Pipeline& Renderer::pipeline() {
    if (!pipeline_)
        pipeline_ = std::make_unique<Pipeline>();
    return *pipeline_;
}

} // namespace ember
