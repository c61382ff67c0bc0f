#include "ui/widgets/search.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <array>

namespace ember::ui {
namespace {

/// Words that other tools, or other artists, use for one thing. They are in normalized form.
constexpr std::array synonymGroups{
    "texture sprite image picture bitmap",
    "emissive emission glow brightness",
    "billboard quad card",
    "distortion haze refraction",
    "prewarm preroll warmup",
    "opacity alpha transparency",
    "color tint",
    "size scale",
    "rotation rotate angle orientation",
    "position location translate translation move",
    "speed velocity",
    "lifetime lifespan",
    "trail ribbon wake",
    "mesh model",
    "collision collider collide",
    "bounce bounciness restitution",
    "turbulence noise",
    "key keyframe",
    "delete remove",
    "duplicate clone",
    "add create new",
    "export render",
    "shortcuts hotkeys",
    "manual documentation docs",
    "flock boids swarm",
    "character figure actor",
    "light lamp",
    "group empty folder",
    "path spline",
    "fire flame flames",
    "explosion blast boom",
    "smoke fog mist",
    "magic spell",
    "lightning electric electricity",
    "water liquid",
};

/// In lower case and American spelling, without accents or hyphens.
QString normalizedForSearch(const QString& text) {
    constexpr std::array spellings{
        std::pair("colour", "color"),       std::pair("behaviour", "behavior"),
        std::pair("neighbour", "neighbor"), std::pair("centre", "center"),
        std::pair("metre", "meter"),        std::pair("grey", "gray"),
        std::pair("alise", "alize"),        std::pair("omise", "omize"),
        std::pair("imise", "imize")};
    static const QRegularExpression marks(R"([\p{Mn}-])");
    QString normal = text.normalized(QString::NormalizationForm_KD).toLower().remove(marks);
    for (const auto& [british, american] : spellings)
        normal.replace(QLatin1String(british), QLatin1String(american));
    return normal;
}

/// Synonyms match whole words only. Otherwise "new" would match "ladder", which contains "add".
bool hasSynonymOf(const QString& text, const QString& word) {
    static const QRegularExpression separators(R"([\W_]+)");
    return std::ranges::any_of(synonymGroups, [&](const char* group) {
        const QStringList synonyms = QString(group).split(' ');
        return synonyms.contains(word) &&
               std::ranges::any_of(text.split(separators),
                                   [&](const QString& each) { return synonyms.contains(each); });
    });
}

} // namespace

bool matchesSearch(const QString& text, const QString& query) {
    if (query.isEmpty())
        return true;
    const QString normal = normalizedForSearch(text);
    const auto isFound = [&](const QString& word) {
        // The last test finds a British spelling that is only half typed, such as "colou".
        const QString wanted = normalizedForSearch(word);
        return normal.contains(wanted) || hasSynonymOf(normal, wanted) ||
               text.contains(word, Qt::CaseInsensitive);
    };
    return std::ranges::all_of(query.split(' ', Qt::SkipEmptyParts), isFound);
}

} // namespace ember::ui
