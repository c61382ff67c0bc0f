#pragma once

#include "render/data/render_view.h"
#include "ui/session/session.h"

#include <QTimer>

#include <thread>

namespace ember::ui {

/// Finds the palette of a scene's pixel art in the background, as an export would choose it.
class PixelArtPalette : public QObject {
    Q_OBJECT

public:
    explicit PixelArtPalette(Session& session);

    /// Nothing unless the scene has pixel art on. It has the last palette found, if any.
    std::optional<render::PixelArtPreview> preview() const;

Q_SIGNALS:
    void changed();

private:
    void startSearch();

    Session& session_;
    image::Palette palette_;
    QTimer restartTimer_;
    std::jthread search_;
};

} // namespace ember::ui
