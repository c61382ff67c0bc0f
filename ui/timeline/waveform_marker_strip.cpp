#include "ui/timeline/waveform_marker_strip.h"

#include "ui/audio/sound_stream.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr double waveformHeight = 48;
constexpr double markerFlagHeight = 16;
constexpr int maxMarkerNameWidth = 140;
constexpr QColor sceneStripColor{0x6f, 0xb3, 0xc9};

Session::Edit makeSceneSettingsEdit(const std::function<void(model::SceneSettings&)>& change) {
    return [=](model::Document& document) {
        document.modify(model::sceneId, [&](model::Object& scene) {
            change(scene.stored<model::SceneSettings>());
        });
    };
}

QString elidedMarkerName(const model::Marker& marker) {
    return QFontMetrics(QApplication::font())
        .elidedText(QString::fromStdString(marker.name), Qt::ElideRight, maxMarkerNameWidth);
}

} // namespace

void editSceneSettings(Session& session, const QString& label,
                       const std::function<void(model::SceneSettings&)>& change) {
    session.edit(label, makeSceneSettingsEdit(change));
}

void WaveformMarkerStrip::paintWaveform(QPainter& painter) const {
    const Soundtrack soundtrack = Soundtrack::fromDocument(session_.document());
    const double middle = axis_.area.bottom() - waveformHeight / 2;
    for (int column = 0; soundtrack.sound && column < axis_.area.width(); ++column) {
        const double x = axis_.area.left() + column;
        const Interval soundInterval{axis_.timeAt(x) - soundtrack.start,
                                     axis_.timeAt(x + 1) - soundtrack.start};
        if (soundInterval.end < 0 || soundInterval.begin > soundtrack.sound->duration())
            continue;
        const double half =
            std::clamp(soundtrack.sound->peak(soundInterval) * soundtrack.volume, 0.02, 1.0) *
            waveformHeight / 2;
        painter.fillRect(QRectF(x, middle - half, 1, 2 * half),
                         theme::withOpacity(sceneStripColor, 0.35));
    }
}

QRectF WaveformMarkerStrip::flagRect(const model::Marker& marker) const {
    const int width =
        QFontMetrics(QApplication::font()).horizontalAdvance(elidedMarkerName(marker)) +
        3 * theme::gap;
    return {std::round(axis_.xOf(toTicks(marker.time))), axis_.area.bottom() - markerFlagHeight,
            static_cast<double>(width), markerFlagHeight};
}

void WaveformMarkerStrip::paintMarkers(QPainter& painter) const {
    for (const model::Marker& marker : session_.settings().markers) {
        const QRectF flag = flagRect(marker);
        painter.fillRect(flag, theme::mixColors(theme::panel, sceneStripColor, 0.35));
        painter.fillRect(QRectF(flag.left(), axis_.area.top(), 1, axis_.area.height()),
                         theme::withOpacity(sceneStripColor, 0.6));
        painter.setPen(theme::text);
        painter.drawText(flag, Qt::AlignCenter | Qt::TextSingleLine, elidedMarkerName(marker));
    }
}

std::optional<std::size_t> WaveformMarkerStrip::markerAt(QPointF point) const {
    const std::vector<model::Marker>& markers = session_.settings().markers;
    for (std::size_t i = markers.size(); i-- > 0;) {
        if (axis_.area.contains(point) &&
            flagRect(markers[i]).adjusted(-theme::gap, 0, 0, 0).contains(point))
            return i;
    }
    return std::nullopt;
}

std::unique_ptr<DragTool> WaveformMarkerStrip::makeMarkerTool(std::size_t index,
                                                              QPointF from) const {
    const double grabOffset =
        from.x() - axis_.xOf(toTicks(session_.settings().markers[index].time));
    return std::make_unique<EditDragTool>(
        session_, QObject::tr("Move marker"), [=, this](QPointF point, Qt::KeyboardModifiers) {
            session_.preview(makeSceneSettingsEdit([&](model::SceneSettings& settings) {
                settings.markers[index].time = snappedSecondsAt(point.x() - grabOffset);
            }));
        });
}

std::unique_ptr<DragTool> WaveformMarkerStrip::makePreviewRangeTool(QPointF from) const {
    return std::make_unique<EditDragTool>(
        session_, QObject::tr("Set the preview range"),
        [=, this](QPointF point, Qt::KeyboardModifiers) {
            session_.preview(makeSceneSettingsEdit([&](model::SceneSettings& settings) {
                settings.previewStart = snappedSecondsAt(std::min(from.x(), point.x()));
                settings.previewEnd = snappedSecondsAt(std::max(from.x(), point.x()));
            }));
        });
}

double WaveformMarkerStrip::snappedSecondsAt(double x) const {
    return std::clamp(toSeconds(session_.settings().frameRate().snap(axis_.timeAt(x))), 0.0,
                      maxSceneSeconds);
}

} // namespace ember::ui
