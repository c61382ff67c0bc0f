#include "ui/window/shortcut_dialog.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

#include <numeric>

namespace ember::ui {
namespace {

bool isModifierKey(int key) {
    return key == Qt::Key_Shift || key == Qt::Key_Control || key == Qt::Key_Alt ||
           key == Qt::Key_AltGr || key == Qt::Key_Meta || key == Qt::Key_unknown;
}

class ShortcutDialog : public QDialog {
public:
    ShortcutDialog(CommandRegistry& commands, QWidget& window)
        : QDialog(&window), commands_(commands), query_(new QLineEdit), list_(new QTreeWidget),
          noResults_(plainLabel(tr("No command matches."), "hint")),
          status_(plainLabel({}, "hint")) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Keyboard shortcuts"));
        query_->setPlaceholderText(tr("Search commands and keys"));
        list_->setObjectName("shortcuts");
        list_->setHeaderLabels({tr("Command"), tr("Keys"), tr("With the mouse over")});
        list_->setRootIsDecorated(false);
        list_->setColumnWidth(Title, 340);
        list_->setColumnWidth(Keys, 160);
        list_->installEventFilter(this);
        status_->setWordWrap(true);

        QBoxLayout* layout = columnLayout(this, 2 * theme::gap);
        layout->addWidget(query_);

        layout->addWidget(list_, 1);
        layout->addWidget(status_);
        layout->insertWidget(1, noResults_);
        noResults_->hide();
        layout->addWidget(makeButtons());
        resize(680, 540);

        connect(query_, &QLineEdit::textChanged, this, &ShortcutDialog::filter);
        connect(list_, &QTreeWidget::itemDoubleClicked, this, &ShortcutDialog::startKeyCapture);
        connect(list_, &QTreeWidget::currentItemChanged, this, [this] { refreshKeys(); });
        addRows();
        query_->setFocus();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (isCapturingKeys_ && event->type() == QEvent::FocusOut)
            refreshKeys();
        if (!isCapturingKeys_ || event->type() != QEvent::KeyPress)
            return false;
        const auto& press = static_cast<const QKeyEvent&>(*event);
        if (press.key() == Qt::Key_Escape)
            refreshKeys();
        else if (!isModifierKey(press.key()))
            assign(QKeyCombination(press.modifiers() & ~Qt::KeypadModifier,
                                   static_cast<Qt::Key>(press.key())));
        return true;
    }

private:
    enum Column { Title, Keys, Scope };

    static std::size_t indexOf(const QTreeWidgetItem& row) {
        return row.data(Title, Qt::UserRole).toULongLong();
    }

    QWidget* makeButtons() {
        auto* buttons = new QWidget;
        QBoxLayout* row = rowLayout(buttons);
        const auto add = [&](const QString& text, const std::function<void()>& run) {
            QPushButton* button = textButton(text);
            connect(button, &QPushButton::clicked, this, run);
            row->addWidget(button);
        };
        add(tr("Change the keys"), [this] { startKeyCapture(); });
        add(tr("No keys"), [this] { assign({}); });
        row->addStretch();
        add(tr("Reset all"), [this] {
            commands_.resetShortcuts();
            refreshKeys();
        });
        add(tr("Close"), [this] { close(); });
        return buttons;
    }

    /// Commands that have shortcuts come first.
    void addRows() {
        const std::vector<CommandRegistry::Entry>& entries = commands_.entries();
        std::vector<std::size_t> order(entries.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t i) {
            return std::tuple(entries[i].keys.empty(), entries[i].command.scope != nullptr,
                              entries[i].menu.section('/', 0, 0));
        });
        for (const std::size_t i : order) {
            const QWidget* scope = entries[i].command.scope;
            auto* row = new QTreeWidgetItem(
                {entries[i].title(), {}, scope ? scope->accessibleName() : QString()});
            row->setData(Title, Qt::UserRole, static_cast<qulonglong>(i));
            row->setForeground(Scope, theme::dimText);
            list_->addTopLevelItem(row);
        }
        list_->setCurrentItem(list_->topLevelItem(0));
        refreshKeys();
    }

    void refreshKeys() {
        isCapturingKeys_ = false;
        status_->setText(tr("Double-click a command to change its keys."));
        for (int i = 0; i < list_->topLevelItemCount(); ++i) {
            QTreeWidgetItem& row = *list_->topLevelItem(i);
            QStringList all;
            for (const QKeySequence& keys : commands_.entries()[indexOf(row)].keys)
                all.append(keys.toString(QKeySequence::NativeText));
            row.setText(Keys, all.join(",  "));
        }
    }

    void filter() {
        list_->setCurrentItem(nullptr);
        for (int i = 0; i < list_->topLevelItemCount(); ++i) {
            QTreeWidgetItem* row = list_->topLevelItem(i);
            row->setHidden(
                !matchesSearch(row->text(Title) + ' ' + row->text(Keys), query_->text()));
            if (!row->isHidden() && !list_->currentItem())
                list_->setCurrentItem(row);
        }
        noResults_->setVisible(!list_->currentItem());
    }

    void startKeyCapture() {
        if (!list_->currentItem())
            return;
        list_->setFocus();
        isCapturingKeys_ = true;
        list_->currentItem()->setText(Keys, tr("Press the keys…"));
        status_->setText(tr("Press Esc to keep the current shortcut."));
    }

    void assign(const QKeySequence& keys) {
        if (!list_->currentItem())
            return;
        const QStringList unboundCommands = commands_.rebind(indexOf(*list_->currentItem()), keys);
        refreshKeys();
        if (!unboundCommands.empty())
            status_->setText(
                tr("%1 was taken from %2.")
                    .arg(keys.toString(QKeySequence::NativeText), unboundCommands.join(", ")));
    }

    CommandRegistry& commands_;
    QLineEdit* query_;
    QTreeWidget* list_;
    QLabel* noResults_;
    QLabel* status_;
    bool isCapturingKeys_ = false;
};

} // namespace

void showShortcutDialog(CommandRegistry& commands, QWidget& window) {
    (new ShortcutDialog(commands, window))->open();
}

} // namespace ember::ui
