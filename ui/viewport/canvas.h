#pragma once

#include "render/renderer.h"

#include <QOpenGLWidget>

namespace ember {

/// Whether the window system can give the renderer the context that it needs.
bool hasOpenGl();

/// The part of the viewport that OpenGL draws, with the renderer that exports use.
class Canvas : public QOpenGLWidget {
    Q_OBJECT

public:
    /// `draw` is called with the context current, and given the size in device pixels.
    using Draw = std::function<void(Renderer& renderer, glm::ivec2 size, unsigned framebuffer)>;

    Canvas(Draw draw, QWidget* parent);
    ~Canvas() override;

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void release();

    Draw draw_;
    std::unique_ptr<Renderer> renderer_;
    QMetaObject::Connection contextWatch_;
};

} // namespace ember
