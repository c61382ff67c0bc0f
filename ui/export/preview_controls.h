#pragma once

#include "ui/export/export_preview.h"

class QComboBox;

namespace ember::ui {

/// Chooses the export preview's backdrop, and for a sheet which pass is shown and how much of it.
class PreviewControls : public QWidget {
    Q_OBJECT

public:
    explicit PreviewControls(ExportPreview& preview);

    /// Lists the passes that these settings write. The choice is kept if it is still among them.
    void listPassesOf(const model::ExportSettings& settings);
    ExportPreview::Content content() const;

Q_SIGNALS:
    void contentChosen();

private:
    QWidget* sheetRow_;
    QComboBox* passes_;
    std::vector<ExportPreview::Content> choices_{{}};
};

} // namespace ember::ui
