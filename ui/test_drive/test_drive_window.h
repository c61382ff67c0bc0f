#pragma once

#include "ui/session/session.h"
#include "ui/test_drive/test_drive_view.h"

#include <QDialog>

class QCheckBox;
class QFormLayout;
class QLabel;
class QScrollArea;

namespace ember::ui {

/// Plays the scene as a game would, while the artist drags it about, sets its parameters and fires
/// its triggers. It follows edits to the document, and makes none.
class TestDriveWindow : public QDialog {
    Q_OBJECT

public:
    TestDriveWindow(Session& session, QWidget* parent);

    const sim::Frame& frame() const { return *player_.frame(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeControls();
    void addTransformRow(QFormLayout& form, const QString& label, const model::Property& property,
                         double& value);
    QWidget* makeParameterField(const model::Parameter& parameter);
    void setParameter(const model::Parameter& parameter);
    void sendTransform();
    void reset();
    void followDocument();

    Session& session_;
    model::DocumentPtr played_;
    TestDrivePlayer player_;
    TestDriveView* view_;
    QScrollArea* parameters_;
    QCheckBox* emitting_;
    QLabel* problems_;

    std::map<std::string, model::Parameter> changed_;
    double heading_ = 0;
    double scale_ = 1;
};

} // namespace ember::ui
