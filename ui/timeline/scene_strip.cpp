#include "ui/timeline/scene_strip.h"

#include "ui/audio/sound_stream.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QPainter>

namespace ember {
namespace {

constexpr double waveformPixels = 48;
constexpr double flagPixels = 16;
constexpr int widestName = 140;
constexpr QColor stripColor{0x6f, 0xb3, 0xc9};

Session::Edit onSettings(const std::function<void(SceneSettings&)>& change) {
    return [=](Document& document) {
        document.modify(sceneId, [&](Object& scene) { change(scene.stored<SceneSettings>()); });
    };
}

QString nameOn(const Marker& marker) {
    return QFontMetrics(QApplication::font())
        .elidedText(QString::fromStdString(marker.name), Qt::ElideRight, widestName);
}

} // namespace

void editSettings(Session& session, const QString& label,
                  const std::function<void(SceneSettings&)>& change) {
    session.edit(label, onSettings(change));
}

void SceneStrip::paintWaveform(QPainter& painter) const {
    const Soundtrack soundtrack = Soundtrack::of(session_.document());
    const double middle = axis_.area.bottom() - waveformPixels / 2;
    for (int column = 0; soundtrack.sound && column < axis_.area.width(); ++column) {
        const double x = axis_.area.left() + column;
        const Interval heard{axis_.timeAt(x) - soundtrack.start,
                             axis_.timeAt(x + 1) - soundtrack.start};
        if (heard.end < 0 || heard.begin > soundtrack.sound->duration())
            continue;
        const double half =
            std::clamp(soundtrack.sound->peak(heard) * soundtrack.volume, 0.02, 1.0) *
            waveformPixels / 2;
        painter.fillRect(QRectF(x, middle - half, 1, 2 * half), theme::faded(stripColor, 0.35));
    }
}

QRectF SceneStrip::flagOf(const Marker& marker) const {
    const int width =
        QFontMetrics(QApplication::font()).horizontalAdvance(nameOn(marker)) + 3 * theme::gap;
    return {std::round(axis_.xOf(toTicks(marker.time))), axis_.area.bottom() - flagPixels,
            static_cast<double>(width), flagPixels};
}

void SceneStrip::paintMarkers(QPainter& painter) const {
    for (const Marker& marker : session_.settings().markers) {
        const QRectF flag = flagOf(marker);
        painter.fillRect(flag, theme::mixed(theme::panel, stripColor, 0.35));
        painter.fillRect(QRectF(flag.left(), axis_.area.top(), 1, axis_.area.height()),
                         theme::faded(stripColor, 0.6));
        painter.setPen(theme::text);
        painter.drawText(flag, Qt::AlignCenter | Qt::TextSingleLine, nameOn(marker));
    }
}

std::optional<std::size_t> SceneStrip::markerAt(QPointF point) const {
    const std::vector<Marker>& markers = session_.settings().markers;
    for (std::size_t i = markers.size(); i-- > 0;) {
        if (axis_.area.contains(point) &&
            flagOf(markers[i]).adjusted(-theme::gap, 0, 0, 0).contains(point))
            return i;
    }
    return std::nullopt;
}

std::unique_ptr<DragTool> SceneStrip::markerTool(std::size_t index, QPointF from) const {
    const double grip = from.x() - axis_.xOf(toTicks(session_.settings().markers[index].time));
    return std::make_unique<EditTool>(
        session_, QObject::tr("Move marker"), [=, this](QPointF point, Qt::KeyboardModifiers) {
            session_.preview(onSettings([&](SceneSettings& settings) {
                settings.markers[index].time = secondsOfFrameAt(point.x() - grip);
            }));
        });
}

std::unique_ptr<DragTool> SceneStrip::previewRangeTool(QPointF from) const {
    return std::make_unique<EditTool>(session_, QObject::tr("Set the preview range"),
                                      [=, this](QPointF point, Qt::KeyboardModifiers) {
                                          session_.preview(onSettings([&](SceneSettings& settings) {
                                              settings.previewStart =
                                                  secondsOfFrameAt(std::min(from.x(), point.x()));
                                              settings.previewEnd =
                                                  secondsOfFrameAt(std::max(from.x(), point.x()));
                                          }));
                                      });
}

double SceneStrip::secondsOfFrameAt(double x) const {
    return std::clamp(toSeconds(session_.settings().frames().snap(axis_.timeAt(x))), 0.0,
                      longestSeconds);
}

} // namespace ember
