#include "ui/window/command_palette.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace ember::ui {
namespace {

class CommandPalette : public QFrame {
public:
    CommandPalette(const CommandRegistry& commands, QWidget& window)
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

        connect(query_, &QLineEdit::textChanged, this, &CommandPalette::updateResults);
        connect(query_, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
        connect(results_, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
        updateResults();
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
    void updateResults() {
        results_->clear();
        listedActions_.clear();
        std::vector<const CommandRegistry::Entry*> found;
        for (const CommandRegistry::Entry& entry : commands_.entries()) {
            if (!entry.menu.isEmpty() && entry.action->isEnabled() &&
                matchesSearch(entry.title(), query_->text()))
                found.push_back(&entry);
        }

        // Rank the closest match first: "add path" lists Path before Follow path, and "add
        // character" lists Character before Crowd.
        const QString last = query_->text().simplified().section(' ', -1);
        if (!last.isEmpty()) {
            std::ranges::stable_sort(found, {}, [&](const CommandRegistry::Entry* entry) {
                const QString& text = entry->command.text;
                return std::pair(!text.contains(last, Qt::CaseInsensitive), text.size());
            });
        }
        for (const CommandRegistry::Entry* each : found) {
            const CommandRegistry::Entry& entry = *each;
            results_->addTopLevelItem(new QTreeWidgetItem(
                {entry.title(), entry.keys.value(0).toString(QKeySequence::NativeText)}));
            results_->topLevelItem(static_cast<int>(listedActions_.size()))
                ->setForeground(1, theme::dimText);
            listedActions_.push_back(entry.action);
        }
        results_->setCurrentItem(results_->topLevelItem(0));
        noResults_->setVisible(found.empty());
    }

    void runCurrent() {
        if (const int row = results_->currentIndex().row(); row >= 0)
            QMetaObject::invokeMethod(listedActions_[row], &QAction::trigger, Qt::QueuedConnection);
        close();
    }

    const CommandRegistry& commands_;
    std::vector<QAction*> listedActions_;
    QLineEdit* query_;
    QTreeWidget* results_;
    QLabel* noResults_;
};

} // namespace

void showCommandPalette(CommandRegistry& commands, QWidget& window) {
    commands.refresh();
    (new CommandPalette(commands, window))->show();
}

} // namespace ember::ui
