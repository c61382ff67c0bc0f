#pragma once

#include "sim/behaviour.h"
#include "ui/session/session.h"

#include <QLabel>

namespace ember {

/// Shows an object's warnings and quick fixes below the inspector. It hides while there are none.
class Remarks : public QWidget {
public:
    Remarks(Session& session, QWidget* parent);

    void speakOf(const Object& object);

private:
    QStringList warningsOf(const Object& object) const;
    void offer(const std::vector<Advice>& advice);

    Session& session_;
    QLabel* warnings_;
    QWidget* adviceBox_ = nullptr;
    std::vector<Advice> advice_;
};

} // namespace ember
