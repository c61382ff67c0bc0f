#include "ui/manual/manual_pages.h"

#include <QFile>
#include <QRegularExpression>

namespace ember::ui {
namespace {

QString resourceText(const QString& path) {
    QFile file(":/manual/" + path);
    return file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll())
                                                            : QString();
}

} // namespace

QList<ManualEntry> manualContents() {
    static const QRegularExpression entry(R"(^### (.+)$|^\| \[(.+?)\]\(docs/([\w-]+\.md)\))",
                                          QRegularExpression::MultilineOption);
    QList<ManualEntry> entries;
    for (const QRegularExpressionMatch& match : entry.globalMatch(resourceText("README.md")))
        entries.append({match.captured(1) + match.captured(2), match.captured(3)});
    return entries;
}

QString manualPageText(const QString& file) {
    return resourceText("docs/" + file);
}

QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])",
                                                QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

QString manualLinkForKind(const QString& kindKey) {
    static const QRegularExpression marked(R"(^#+ (.+)\n+<!-- kinds: (.+) -->)",
                                           QRegularExpression::MultilineOption);
    for (const ManualEntry& entry : manualContents()) {
        for (const QRegularExpressionMatch& match :
             marked.globalMatch(manualPageText(entry.file))) {
            if (match.captured(2).split(' ').contains(kindKey))
                return entry.file + '#' + anchorOfHeading(match.captured(1));
        }
    }
    return {};
}

} // namespace ember::ui
