#include "ui/export/export_choices.h"

#include "io/files/files.h"

#include <QObject>
#include <QRegularExpression>

namespace ember {
namespace {

constexpr int startingGrid = 8;
constexpr int startingSheetSide = 2048;

void resetForShape(ExportSettings& settings, const SceneSettings& scene) {
    const bool isSheet = settings.isSheet();
    settings.fit = settings.transparent = isSheet;
    settings.blendSpace = isSheet ? BlendSpace::Srgb : BlendSpace::Linear;
    settings.width = isSheet ? startingSheetSide : scene.width;
    settings.height = isSheet ? startingSheetSide : scene.height;
    settings.columns = settings.rows = isSheet ? startingGrid : 0;
    settings.lastFrame = isSheet ? settings.firstFrame + settings.columns * settings.rows - 1
                                 : scene.frameCount() - 1;
}

} // namespace

QStringList formatTitles() {
    return {QObject::tr("PNG frames"),        QObject::tr("OpenEXR frames"),
            QObject::tr("MP4 video (H.264)"), QObject::tr("WebM video (VP9 with alpha)"),
            QObject::tr("ProRes 4444 video"), QObject::tr("GIF"),
            QObject::tr("Sprite sheet"),      QObject::tr("Baked JSON"),
            QObject::tr("glTF binary"),       QObject::tr("BVH motion")};
}

ExportSettings withFormat(ExportSettings settings, ExportFormat format,
                          const SceneSettings& scene) {
    const ExportSettings before = settings;
    settings.format = format;
    if (settings.isSheet() != before.isSheet())
        resetForShape(settings, scene);
    if (format == ExportFormat::Mp4)
        settings.transparent = false; // It has no alpha, so the background would just turn black.

    static const QRegularExpression extension(R"(\.[^./#]*$)");
    static const QRegularExpression number(R"([._-]?#+$)");
    QString stem = QString::fromStdString(settings.output).remove(extension);
    if (!settings.isFrames())
        stem.remove(number);
    else if (!before.isFrames())
        stem += ".####";
    settings.output = stem.toStdString() + '.' + extensionFor(format);
    return settings;
}

ExportSettings withOutput(ExportSettings settings, const std::string& output,
                          const SceneSettings& scene) {
    for (int i = 0; i < formatTitles().size(); ++i) {
        const auto format = static_cast<ExportFormat>(i);
        if (extensionOf(output) == extensionFor(format) &&
            extensionOf(output) != extensionFor(settings.format))
            settings = withFormat(settings, format, scene);
    }
    settings.output = output;
    return settings;
}

} // namespace ember
