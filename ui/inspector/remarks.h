#pragma once

#include "sim/behaviour.h"
#include "ui/session/session.h"

#include <QLabel>

namespace ember {

/// Under the inspector: what is wrong with an object, and advice with a button that follows it.
/// It hides itself while it has nothing to say.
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
