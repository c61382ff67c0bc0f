#include "io/files/overwrite_guard.h"

#include "core/text.h"
#include "core/utf8_path.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/files/text_lines.h"

#include <QFile>
#include <QRegularExpression>

namespace ember::io {
namespace {

Error overwriteError(const std::string& path, const std::string& reason) {
    return {path, {}, reason + "; choose another name"};
}

/// The value of the text's `format` field if it is "emberline" or "emberline-bake", or else empty.
QString findFormatField(std::string_view bytes) {
    static const QRegularExpression field(R"re("format"\s*:\s*"(emberline[^"]*)")re",
                                          QRegularExpression::CaseInsensitiveOption);
    return field.match(QString::fromStdString(normalizeText(bytes))).captured(1).toLower();
}

} // namespace

OverwriteGuard::OverwriteGuard(const model::Document& document)
    : references_(fileReferencesOf(document)) {
    for (const std::string& reference : references_) {
        for (const std::string& file : resolveReferenceWithDependencies(reference))
            inputs_.emplace(sizeAndDateOf(file), file);
    }
}

Result<> OverwriteGuard::checkExport(const std::string& path) const {
    if (const std::string existing = resolvePathCase(path); isSceneFile(existing))
        return overwriteError(path, "it would replace the scene " + existing);
    return checkNotAnInput(path);
}

Result<> OverwriteGuard::checkSceneSave(const std::string& path) const {
    std::error_code error;
    if (std::filesystem::file_size(pathFromUtf8(path), error) > 0 && !error && !isSceneFile(path))
        return overwriteError(path, "it would replace a file that is not a scene");
    return checkNotAnInput(path);
}

OverwriteGuard::SizeAndDate OverwriteGuard::sizeAndDateOf(const std::string& path) {
    std::error_code ignored;
    return {std::filesystem::file_size(pathFromUtf8(path), ignored),
            std::filesystem::last_write_time(pathFromUtf8(path), ignored)};
}

Result<> OverwriteGuard::checkNotAnInput(const std::string& path) const {
    const std::string existing = resolvePathCase(path);
    const auto [first, last] = inputs_.equal_range(sizeAndDateOf(existing));
    for (auto input = first; input != last; ++input) {
        if (std::error_code ignored; std::filesystem::equivalent(pathFromUtf8(input->second),
                                                                 pathFromUtf8(existing), ignored))
            return overwriteError(path,
                                  "it would replace " + input->second + ", which it is made from");
    }
    for (const std::string& reference : references_) {
        if (referenceCovers(reference, path))
            return overwriteError(path, "it would change " + reference + ", which it is made from");
    }
    return {};
}

bool isSceneFile(const std::string& path) {
    constexpr qint64 headBytes = 4096;
    QFile file(QString::fromStdString(path));
    if (std::error_code ignored; !std::filesystem::is_regular_file(pathFromUtf8(path), ignored))
        return false;
    const std::string head =
        file.open(QIODevice::ReadOnly) ? file.read(headBytes).toStdString() : "";

    // Emberline writes the format first, but a tool that sorts the fields may put it anywhere.
    QString format = findFormatField(head);
    if (format.isEmpty() && QString::fromStdString(normalizeText(head)).trimmed().startsWith('{')) {
        const Result<std::string> whole = readFile(path, maxSceneBytes);
        format = whole ? findFormatField(*whole) : QString();
    }
    const std::string name = lowercase(path);
    return format.isEmpty() ? name.ends_with(".ember.json") || name.ends_with(".ember.json.bak")
                            : format == "emberline";
}

} // namespace ember::io
