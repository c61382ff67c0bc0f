#include "export/job_renderer.h"

#include "render/tiles.h"

namespace ember::exports {

image::LinearImage JobRenderer::capture(const sim::Frame& frame, render::RenderView renderView,
                                        const render::Renderer::WhileDrawing& whileDrawing) {
    const std::vector<image::Region> tiles = render::tilesOf(renderView.region().size, 1);
    if (tiles.size() == 1)
        return context_.valueOrThrow(get().captureHdr(frame, renderView, whileDrawing));

    image::LinearImage image = image::LinearImage::transparent(renderView.size);
    for (const image::Region& tile : tiles) {
        context_.throwIfCancelled();
        renderView.tile = tile;
        image.paste(context_.valueOrThrow(get().captureHdr(frame, renderView)), tile.corner);
    }
    return image;
}

render::Renderer& JobRenderer::get() {
    if (!glContext_) {
        Result<std::unique_ptr<render::HeadlessContext>> glContext =
            render::HeadlessContext::create();
        if (!glContext)
            context_.fail("cannot be rendered: " + glContext.error().message);
        glContext_ = std::move(*glContext);
    }
    return renderer_;
}

} // namespace ember::exports
