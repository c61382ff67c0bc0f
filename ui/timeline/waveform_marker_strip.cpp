#include "ui/timeline/waveform_marker_strip.h"

#include "ui/audio/sound_stream.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QApplication>
#include <QFileInfo>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr int waveformHeight = 30;
constexpr int markerFlagHeight = 16;
constexpr int maxMarkerNameWidth = 140;
constexpr QColor sceneStripColor{0x6f, 0xb3, 0xc9};

QString elidedMarkerName(const model::Marker& marker) {
    return QFontMetrics(QApplication::font())
        .elidedText(QString::fromStdString(marker.name), Qt::ElideRight, maxMarkerNameWidth);
}

} // namespace

Session::Edit makeSceneSettingsEdit(const std::function<void(model::SceneSettings&)>& change) {
    return [=](model::Document& document) {
        document.modify(model::sceneId, [&](model::Object& scene) {
            change(scene.stored<model::SceneSettings>());
        });
    };
}

void editSceneSettings(Session& session, const QString& label,
                       const std::function<void(model::SceneSettings&)>& change) {
    session.edit(label, makeSceneSettingsEdit(change));
}

int WaveformMarkerStrip::height() const {
    const model::SceneSettings& settings = session_.settings();
    return (settings.audio.empty() ? 0 : waveformHeight) +
           (settings.markers.empty() ? 0 : markerFlagHeight + 1);
}

void WaveformMarkerStrip::paint(QPainter& painter) const {
    if (area.isEmpty())
        return;

    painter.save();
    painter.setClipRect(area);
    painter.fillRect(area, theme::window);
    painter.setPen(theme::dimText);
    const QRectF names(2 * theme::gap, area.top(), axis_.area.left() - 4 * theme::gap,
                       waveformHeight);
    const model::SceneSettings& settings = session_.settings();
    if (!settings.audio.empty())
        drawElidedText(painter, names,
                       QFileInfo(QString::fromStdString(settings.audio)).fileName());
    if (!settings.markers.empty())
        drawElidedText(
            painter,
            {names.left(), area.bottom() - markerFlagHeight, names.width(), markerFlagHeight},
            QObject::tr("Markers"));

    painter.setClipRect(area.adjusted(axis_.area.left(), 0, 0, 0));
    paintWaveform(painter);
    paintFlags(painter);
    painter.restore();
}

void WaveformMarkerStrip::paintWaveform(QPainter& painter) const {
    const Soundtrack soundtrack = Soundtrack::fromDocument(session_.document());
    const double middle = area.top() + waveformHeight / 2.0;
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
                         theme::withOpacity(sceneStripColor, 0.6));
    }
}

QRectF WaveformMarkerStrip::flagRect(const model::Marker& marker) const {
    const int width =
        QFontMetrics(QApplication::font()).horizontalAdvance(elidedMarkerName(marker)) +
        3 * theme::gap;
    return {std::round(axis_.xOf(toTicks(marker.time))), area.bottom() - markerFlagHeight,
            static_cast<double>(width), markerFlagHeight};
}

void WaveformMarkerStrip::paintMarkerLines(QPainter& painter) const {
    for (const model::Marker& marker : session_.settings().markers)
        painter.fillRect(QRectF(flagRect(marker).left(), axis_.area.top(), 1, axis_.area.height()),
                         theme::withOpacity(sceneStripColor, 0.3));
}

void WaveformMarkerStrip::paintFlags(QPainter& painter) const {
    for (const model::Marker& marker : session_.settings().markers) {
        const QRectF flag = flagRect(marker);
        painter.fillRect(flag, theme::mixColors(theme::panel, sceneStripColor, 0.35));
        painter.fillRect(QRectF(flag.left(), area.top(), 1, area.height()), sceneStripColor);
        painter.setPen(theme::text);
        painter.drawText(flag, Qt::AlignCenter | Qt::TextSingleLine, elidedMarkerName(marker));
    }
}

std::optional<std::size_t> WaveformMarkerStrip::markerAt(QPointF point) const {
    const std::vector<model::Marker>& markers = session_.settings().markers;
    for (std::size_t i = markers.size(); i-- > 0;) {
        if (area.contains(point) && point.x() >= axis_.area.left() &&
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
