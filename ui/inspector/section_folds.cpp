#include "ui/inspector/section_folds.h"

#include <QSettings>

namespace ember::ui {
namespace {

constexpr const char* foldsKey = "inspectorFolds";

QString foldName(const model::Kind& kind, const std::string& section) {
    return QString::fromStdString(kind.key + '.' + section);
}

} // namespace

SectionFolds::SectionFolds() : folds_(QSettings().value(foldsKey).toMap()) {}

bool SectionFolds::isFolded(const model::Kind& kind, const std::string& section,
                            bool byDefault) const {
    return folds_.value(foldName(kind, section), byDefault).toBool();
}

void SectionFolds::setFolded(const model::Kind& kind, const std::string& section, bool folded) {
    // Another running editor may have changed some.
    folds_ = QSettings().value(foldsKey).toMap();
    folds_[foldName(kind, section)] = folded;
    QSettings().setValue(foldsKey, folds_);
}

} // namespace ember::ui
