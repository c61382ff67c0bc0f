#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace ember::ui {

/// Shows the manual, with a searchable list of its pages.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);

    /// `link` is a page with an optional anchor: "particles.md#sub-emitters".
    void openLink(const QString& link);

private:
    void loadPage(const QString& file);
    void scrollToHeading(const QString& anchor);
    void filterContents();

    QLineEdit* query_;
    QLabel* noResults_;
    QListWidget* contents_;
    QTextBrowser* page_;
    QString file_;
};

} // namespace ember::ui
