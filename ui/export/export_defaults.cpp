#include "ui/export/export_defaults.h"

#include "export/outputs.h"
#include "io/files/files.h"

#include <QObject>
#include <QRegularExpression>

namespace ember::ui {
namespace {

constexpr int defaultSheetGrid = 8;
constexpr int defaultSheetSize = 2048;

void resetSheetDefaults(model::ExportSettings& settings, const model::SceneSettings& scene) {
    const bool isSheet = settings.isSheet();
    settings.fitCamera = settings.transparent = isSheet;
    settings.blendSpace = isSheet ? image::BlendSpace::Srgb : image::BlendSpace::Linear;
    settings.width = isSheet ? defaultSheetSize : scene.width;
    settings.height = isSheet ? defaultSheetSize : scene.height;
    settings.columns = settings.rows = isSheet ? defaultSheetGrid : 0;
    settings.lastFrame = isSheet ? settings.firstFrame + settings.columns * settings.rows - 1
                                 : scene.frameCount() - 1;
}

} // namespace

QStringList exportFormatLabels() {
    return {QObject::tr("PNG frames"),        QObject::tr("OpenEXR frames"),
            QObject::tr("MP4 video (H.264)"), QObject::tr("WebM video (VP9 with alpha)"),
            QObject::tr("ProRes 4444 video"), QObject::tr("GIF"),
            QObject::tr("Sprite sheet"),      QObject::tr("Baked JSON"),
            QObject::tr("glTF binary"),       QObject::tr("BVH motion"),
            QObject::tr("Game effect"),       QObject::tr("OpenVDB volumes")};
}

model::ExportSettings withFormat(model::ExportSettings settings, model::ExportFormat format,
                                 const model::SceneSettings& scene) {
    const model::ExportSettings before = settings;
    settings.format = format;
    if (settings.isSheet() != before.isSheet())
        resetSheetDefaults(settings, scene);
    if (format == model::ExportFormat::Mp4)
        settings.transparent = false; // It has no alpha, so the background would just turn black.

    static const QRegularExpression extension(R"(\.[^./#]*$)");
    static const QRegularExpression number(R"([._-]?#+$)");
    QString stem = QString::fromStdString(settings.output).remove(extension);
    const QString packStem = '/' + QString(exports::packFileName).remove(extension);
    if (before.isPack() && stem.endsWith(packStem))
        stem.chop(packStem.size());
    if (settings.isPack())
        stem = stem.remove(number) + packStem;
    else if (!settings.hasFileForEachFrame())
        stem.remove(number);
    else if (!before.hasFileForEachFrame())
        stem += ".####";
    settings.output = stem.toStdString() + '.' + model::extensionFor(format);
    return settings;
}

model::ExportSettings withOutput(model::ExportSettings settings, const std::string& output,
                                 const model::SceneSettings& scene) {
    for (int i = 0; i < exportFormatLabels().size(); ++i) {
        const auto format = static_cast<model::ExportFormat>(i);
        if (io::extensionOf(output) == model::extensionFor(format) &&
            io::extensionOf(output) != model::extensionFor(settings.format))
            settings = withFormat(settings, format, scene);
    }
    settings.output = output;
    return settings;
}

} // namespace ember::ui
