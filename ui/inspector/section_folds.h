#pragma once

#include "model/kind.h"

#include <QVariantMap>

namespace ember::ui {

/// Which sections of the inspector are folded, for each kind. It is kept in the user's settings.
class SectionFolds {
public:
    SectionFolds();

    /// As the user last left the section, or else `byDefault`.
    bool isFolded(const model::Kind& kind, const std::string& section, bool byDefault) const;
    void setFolded(const model::Kind& kind, const std::string& section, bool folded);

private:
    QVariantMap folds_;
};

} // namespace ember::ui
