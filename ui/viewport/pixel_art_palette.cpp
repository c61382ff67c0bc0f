#include "ui/viewport/pixel_art_palette.h"

#include "export/preview.h"
#include "render/pixel_art_view.h"

namespace ember::ui {

PixelArtPalette::PixelArtPalette(Session& session) : session_(session) {
    constexpr int restartMilliseconds = 300;
    restartTimer_.setSingleShot(true);
    restartTimer_.setInterval(restartMilliseconds);
    connect(&restartTimer_, &QTimer::timeout, this, &PixelArtPalette::startSearch);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Opened)
            palette_.clear();
        if (!(changes & (Session::Edited | Session::Opened)))
            return;
        search_.request_stop();
        restartTimer_.start();
    });
}

std::optional<render::PixelArtPreview> PixelArtPalette::preview() const {
    std::optional<render::PixelArtPreview> preview = render::pixelArtPreviewOf(session_.document());
    if (preview && preview->style.palette.empty())
        preview->style.palette = palette_;
    return preview;
}

void PixelArtPalette::startSearch() {
    const model::PixelArtSettings& settings = session_.settings().pixelArt;
    if (!settings.isEnabled || !settings.palette.empty())
        return;

    // The new thread joins the previous one first, so that the editor never waits for it.
    search_ = std::jthread([this, document = session_.snapshot(),
                            before = std::move(search_)](const std::stop_token& stop) mutable {
        before = {};
        const std::optional<image::Palette> found =
            exports::findScenePalette(document, [&] { return stop.stop_requested(); });
        QMetaObject::invokeMethod(this, [this, found, stop] {
            if (!found || stop.stop_requested())
                return;
            palette_ = *found;
            Q_EMIT changed();
        });
    });
}

} // namespace ember::ui
