#include "ui/window/command_search.h"

#include "ui/theme/theme.h"
#include "ui/widgets/search.h"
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
    CommandSearch(const Commands& commands, QWidget& window)
        : QFrame(&window, Qt::Popup), commands_(commands), query_(new QLineEdit),
          results_(new QTreeWidget), noResults_(plainLabel(tr("No command matches."), "hint")) {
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
        layout->addWidget(noResults_);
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
        results_->clear();
        listed_.clear();
        std::vector<const Commands::Entry*> found;
        for (const Commands::Entry& entry : commands_.entries()) {
            if (!entry.menu.isEmpty() && entry.action->isEnabled() &&
                matchesSearch(entry.title(), query_->text()))
                found.push_back(&entry);
        }

        // Rank the closest match first: "add path" lists Path before Follow path, and "add
        // character" lists Character before Crowd.
        const QString last = query_->text().simplified().section(' ', -1);
        if (!last.isEmpty()) {
            std::ranges::stable_sort(found, {}, [&](const Commands::Entry* entry) {
                const QString& text = entry->command.text;
                return std::pair(!text.contains(last, Qt::CaseInsensitive), text.size());
            });
        }
        for (const Commands::Entry* each : found) {
            const Commands::Entry& entry = *each;
            results_->addTopLevelItem(new QTreeWidgetItem(
                {entry.title(), entry.keys.value(0).toString(QKeySequence::NativeText)}));
            results_->topLevelItem(static_cast<int>(listed_.size()))
                ->setForeground(1, theme::dimText);
            listed_.push_back(entry.action);
        }
        results_->setCurrentItem(results_->topLevelItem(0));
        noResults_->setVisible(found.empty());
    }

    void runCurrent() {
        if (const int row = results_->currentIndex().row(); row >= 0)
            QMetaObject::invokeMethod(listed_[row], &QAction::trigger, Qt::QueuedConnection);
        close();
    }

    const Commands& commands_;
    std::vector<QAction*> listed_;
    QLineEdit* query_;
    QTreeWidget* results_;
    QLabel* noResults_;
};

} // namespace

void showCommandSearch(Commands& commands, QWidget& window) {
    commands.refresh();
    (new CommandSearch(commands, window))->show();
}

} // namespace ember
