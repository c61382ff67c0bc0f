#pragma once

#include "ui/export/export_form.h"
class QComboBox;

namespace ember {

/// Loads, saves and deletes the export presets that are kept in the scene.
class PresetBar : public QWidget {
    Q_OBJECT

public:
    PresetBar(Session& session, const SceneFiles& files, ExportForm& form);

    void load(std::size_t index);

private:
    void save();
    void remove();
    void refresh();
    ExportSettings spelledOut(ExportSettings preset) const;
    ExportSettings portable(ExportSettings preset) const;
    void editPresets(const QString& label,
                     const std::function<void(std::vector<ExportSettings>&)>& edit);

    Session& session_;
    const SceneFiles& files_;
    ExportForm& form_;
    QComboBox* names_;
    QWidget* remove_;
};

} // namespace ember
