#pragma once

#include "ui/export/export_form.h"
class QComboBox;

namespace ember::ui {

/// Loads, saves and deletes the export presets that are kept in the scene.
class ExportPresetBar : public QWidget {
    Q_OBJECT

public:
    ExportPresetBar(Session& session, const SceneFileController& files, ExportForm& form);

    void load(std::size_t index);

private:
    void save();
    void remove();
    void refresh();
    model::ExportSettings withResolvedDefaults(model::ExportSettings preset) const;
    model::ExportSettings withRelativeOutput(model::ExportSettings preset) const;
    void editPresets(const QString& label,
                     const std::function<void(std::vector<model::ExportSettings>&)>& edit);

    Session& session_;
    const SceneFileController& files_;
    ExportForm& form_;
    QComboBox* names_;
    QWidget* remove_;
};

} // namespace ember::ui
