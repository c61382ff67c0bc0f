#pragma once

#include "tests/support/exports.h"
#include "tests/ui/editor_fixture.h"
#include "ui/export/export_dialog.h"

#include <QComboBox>

namespace ember::test {

/// The editor fixture, with helpers that drive the Export window.
class Exporting : public Editor {
protected:
    void pickInRow(const QString& path, const QString& entry) {
        pickFrom(find("row:" + path)->findChild<QComboBox*>(), entry);
    }
    static constexpr int timeoutMilliseconds = 240'000;

    ui::ExportDialog& dialog() { return *window.findChild<ui::ExportDialog*>(); }
    QString textOf(const char* label) { return dialog().findChild<QLabel*>(label)->text(); }

    void openExport() {
        pressKeys("Ctrl+E");
        focusOn(dialog());
    }

    static void focusOn(QWidget& target) {
        target.raise();
        activate(target);
    }

    /// Opens a drop-down list, and walks to an entry with the arrow keys.
    void pickFrom(QComboBox* box, const QString& entry) {
        click(box);
        const int index = box->findText(entry);
        ASSERT_GE(index, 0) << entry.toStdString();
        pressKeys("Home");
        for (int i = 0; i < index; ++i)
            pressKeys("Down");
        pressKeys("Return");
    }

    static void toggleCheckBox(QWidget* box) { click({box, {8, box->height() / 2.0}}); }

    /// Clicks an operation's button, and waits for it to have made its edit.
    void runOperation(const QString& button) {
        const std::size_t before = undoSteps();
        click(find(button));
        ASSERT_TRUE(QTest::qWaitFor([&] { return undoSteps() > before; }, timeoutMilliseconds))
            << button.toStdString();
    }

    void waitForPreview() {
        ASSERT_TRUE(QTest::qWaitFor([&] { return find<ui::ExportPreview>()->isComplete(); },
                                    timeoutMilliseconds));
    }

    void waitForJob() {
        ASSERT_TRUE(QTest::qWaitFor([&] { return !dialog().isRunning(); }, timeoutMilliseconds));
    }

    void exportTo(const std::string& path) {
        typeInto("export.output", QString::fromStdString(path));
        click(find("export.start"));
        waitForJob();
        EXPECT_THAT(textOf("status").toStdString(), testing::StartsWith("Done"));
    }
};

} // namespace ember::test
