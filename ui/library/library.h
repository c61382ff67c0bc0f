#pragma once

#include "ui/session/session.h"

#include <QListWidget>

namespace ember {

/// The scenes compiled in under `assets/FOLDER`: a title for each, and its path.
std::vector<std::pair<QString, std::string>> bundledScenes(const QString& folder);

/// Ready-made effects. Double-clicking one adds it to the scene.
class Library : public QListWidget {
    Q_OBJECT

public:
    explicit Library(Session& session);

    QSize sizeHint() const override { return {232, 130}; }

private:
    void addPreset(const QListWidgetItem& item);

    Session& session_;
};

} // namespace ember
