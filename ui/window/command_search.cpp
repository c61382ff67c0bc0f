#include "ui/window/command_search.h"

#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace ember {
namespace {

class CommandSearch : public QFrame {
public:
    CommandSearch(std::vector<QAction*> actions, QWidget& window)
        : QFrame(&window, Qt::Popup), actions_(std::move(actions)), query_(new QLineEdit),
          results_(new QTreeWidget) {
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(StyledPanel);
        query_->setPlaceholderText(tr("Type a command"));
        results_->setColumnCount(2);
        results_->setHeaderHidden(true);
        results_->setRootIsDecorated(false);
        results_->setFocusPolicy(Qt::NoFocus);
        results_->setColumnWidth(0, 340);

        QBoxLayout* layout = columnLayout(this, 2 * theme::gap);
        layout->addWidget(query_);
        layout->addWidget(results_);
        resize(480, 320);
        move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 80)));

        connect(query_, &QLineEdit::textChanged, this, &CommandSearch::list);
        connect(query_, &QLineEdit::returnPressed, this, &CommandSearch::runCurrent);
        connect(results_, &QTreeWidget::itemClicked, this, &CommandSearch::runCurrent);
        list();
        query_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
            QFrame::keyPressEvent(event);
            return;
        }
        const int row = results_->currentIndex().row() + (event->key() == Qt::Key_Up ? -1 : 1);
        if (QTreeWidgetItem* item = results_->topLevelItem(row))
            results_->setCurrentItem(item);
    }

private:
    void list() {
        const QStringList words = query_->text().split(' ', Qt::SkipEmptyParts);
        results_->clear();
        listed_.clear();
        for (QAction* action : actions_) {
            const QString menu = action->data().toString().section('\t', 0, 0).replace("/", " › ");
            const QString text = menu + " › " + action->objectName();
            const auto matches = [&](const QString& word) {
                return text.contains(word, Qt::CaseInsensitive);
            };
            if (menu.isEmpty() || !action->isEnabled() ||
                !std::all_of(words.begin(), words.end(), matches))
                continue;
            results_->addTopLevelItem(new QTreeWidgetItem({text, action->text().section('\t', 1)}));
            results_->topLevelItem(static_cast<int>(listed_.size()))
                ->setForeground(1, theme::dimText);
            listed_.push_back(action);
        }
        results_->setCurrentItem(results_->topLevelItem(0));
    }

    void runCurrent() {
        if (const int row = results_->currentIndex().row(); row >= 0)
            QMetaObject::invokeMethod(listed_[row], &QAction::trigger, Qt::QueuedConnection);
        close();
    }

    std::vector<QAction*> actions_;
    std::vector<QAction*> listed_;
    QLineEdit* query_;
    QTreeWidget* results_;
};

} // namespace

void showCommandSearch(Commands& commands, QWidget& window) {
    commands.refresh();
    (new CommandSearch(commands.actions(), window))->show();
}

} // namespace ember
