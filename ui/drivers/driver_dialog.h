#pragma once

#include "ui/drivers/driver_recipe.h"
#include "ui/session/session.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QPlainTextEdit;

namespace ember::ui {

/// Edits the driver of one property of one or more objects, and previews it in the scene.
class DriverDialog : public QDialog {
    Q_OBJECT

public:
    /// `targets` must not be empty. The last is the one whose value is shown.
    DriverDialog(Session& session, std::vector<Session::PropertyRef> targets, const QString& code,
                 QWidget* parent);

    /// Keeps the driver as one undo step, or puts back what was there.
    void done(int result) override;

private:
    using Input = DriverRecipe::Input;

    /// A row that is shown for some of the inputs; for all of them, if `inputs` is empty.
    struct Row {
        QWidget* widget;
        std::vector<Input> inputs;
    };

    void addInputRows();
    void addMappingRows();
    void addRow(const QString& label, const std::vector<QWidget*>& fields,
                std::vector<Input> inputs = {});
    QWidget* numberField(const char* name, double DriverRecipe::*member, const char* unit = "",
                         double minimum = -model::maxPropertyValue);
    QComboBox* nameBox(const char* name, std::size_t index);
    QStringList namesFor(Input input) const;
    void chooseInput(int index);
    void showRecipe();
    void applyRecipe();
    void preview();
    void showResult();

    Session& session_;
    std::vector<Session::PropertyRef> targets_;
    std::optional<DriverRecipe> recipe_; ///< Nothing while the expression is the artist's own.
    QFormLayout* form_;
    QComboBox* input_;
    QPlainTextEdit* code_;
    QLabel* result_;
    std::vector<Row> rows_;
    std::vector<std::function<void(const DriverRecipe&)>> refreshers_;
};

} // namespace ember::ui
