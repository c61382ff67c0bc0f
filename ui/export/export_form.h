#pragma once

#include "ui/files/scene_file_controller.h"

#include <QWidget>

class QFormLayout;

namespace ember::ui {

/// A form with a field for each export property that applies to the current settings.
class ExportForm : public QWidget {
    Q_OBJECT

public:
    ExportForm(Session& session, const SceneFileController& files);

    const model::ExportSettings& settings() const { return settings_; }
    void setSettings(model::ExportSettings settings);

Q_SIGNALS:
    void changed();

private:
    void addRow(const model::Property& property);
    QWidget* makeField(const model::Property& property);
    QWidget* makeNumberInput(const model::Property& property);
    QWidget* makePairField(const model::Property& first, const QString& separator,
                           const char* second);
    void addScaleRow();
    QWidget* makePixelArtField();
    QWidget* makeFormatField();
    QWidget* makeOutputField();
    QWidget* makeObjectsField();
    void modifySettings(const std::function<void(model::ExportSettings&)>& edit);
    void refresh();

    Session& session_;
    const SceneFileController& files_;
    model::ExportSettings settings_;
    bool locksAspect_ = false;
    QFormLayout* form_;
    std::vector<std::function<void()>> refreshers_;
};

} // namespace ember::ui
