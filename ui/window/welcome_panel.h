#pragma once

#include "ui/files/scene_file_controller.h"

class QListWidget;

namespace ember::ui {

/// Lists the examples and recent files above the viewport. It hides when the document changes.
class WelcomePanel : public QWidget {
    Q_OBJECT

public:
    WelcomePanel(Session& session, CommandRegistry& commands, SceneFileController& files);

    static bool showsAtStart();

Q_SIGNALS:
    void exampleOpened();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeStartColumn(CommandRegistry& commands);
    QWidget* makeExamples();

    Session& session_;
    SceneFileController& files_;
    QListWidget* recent_;
    model::DocumentPtr documentWhenShown_;
};

} // namespace ember::ui
