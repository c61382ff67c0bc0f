#pragma once

#include "ui/files/scene_files.h"

#include <QWidget>

class QFormLayout;

namespace ember {

/// A form with a field for each export property that applies to the current settings.
class ExportForm : public QWidget {
    Q_OBJECT

public:
    ExportForm(Session& session, const SceneFiles& files);

    const ExportSettings& settings() const { return settings_; }
    void setSettings(ExportSettings settings);

Q_SIGNALS:
    void changed();

private:
    void addRow(const Property& property);
    QWidget* makeField(const Property& property);
    QWidget* makeNumber(const Property& property);
    QWidget* makePair(const Property& first, const QString& between, const char* second);
    QWidget* makeFormat();
    QWidget* makeOutput();
    QWidget* makeObjects();
    void change(const std::function<void(ExportSettings&)>& edit);
    void refresh();

    Session& session_;
    const SceneFiles& files_;
    ExportSettings settings_;
    QFormLayout* form_;
    std::vector<std::function<void()>> refreshers_;
};

} // namespace ember
