#pragma once

#include "ui/files/scene_files.h"

class QListWidget;

namespace ember {

/// Lists the examples and recent files above the viewport. It hides when the document changes.
class Welcome : public QWidget {
    Q_OBJECT

public:
    Welcome(Session& session, Commands& commands, SceneFiles& files);

    static bool showsAtStart();

Q_SIGNALS:
    void exampleOpened();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeStartColumn(Commands& commands);
    QWidget* makeExamples();

    Session& session_;
    SceneFiles& files_;
    QListWidget* recent_;
    DocumentPtr greeted_;
};

} // namespace ember
