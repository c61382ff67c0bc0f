#pragma once

#include "export/job_context.h"
#include "render/headless_context.h"
#include "render/renderer.h"

namespace ember::exports {

/// A job's renderer, which starts OpenGL only when it is first needed. A failure aborts the job.
class JobRenderer {
public:
    explicit JobRenderer(JobContext& context) : context_(context) {}

    render::Renderer& get();

    /// In linear light. It draws a large view in tiles, and joins them.
    image::LinearImage capture(const sim::Frame& frame, render::RenderView renderView,
                               const render::Renderer::WhileDrawing& whileDrawing = {});

private:
    JobContext& context_;
    std::unique_ptr<render::HeadlessContext> glContext_;
    render::Renderer renderer_;
};

} // namespace ember::exports
