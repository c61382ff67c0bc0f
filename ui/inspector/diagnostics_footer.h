#pragma once

#include "sim/behaviour.h"
#include "ui/session/session.h"

#include <QLabel>

namespace ember::ui {

/// Shows an object's warnings and quick fixes below the inspector. It hides while there are none.
class DiagnosticsFooter : public QWidget {
public:
    DiagnosticsFooter(Session& session, QWidget* parent);

    void showFor(const model::Object& object);

private:
    QStringList warningsOf(const model::Object& object) const;
    void showQuickFixes(const std::vector<authoring::QuickFix>& quickFixes);

    Session& session_;
    QLabel* warnings_;
    QWidget* quickFixBox_ = nullptr;
    std::vector<authoring::QuickFix> quickFixes_;
};

} // namespace ember::ui
