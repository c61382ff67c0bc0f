#include "ui/manual/manual_window.h"

#include "ui/manual/manual_pages.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

#include <QDesktopServices>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace ember::ui {
namespace {

constexpr int manualFileRole = Qt::UserRole;
constexpr int manualImageWidth = 700;

class ManualBrowser : public QTextBrowser {
public:
    /// Scales images down to the width of the page.
    QVariant loadResource(int /*type*/, const QUrl& name) override {
        const QImage image(":/manual/docs/" + name.path());
        return image.width() > manualImageWidth
                   ? image.scaledToWidth(manualImageWidth, Qt::SmoothTransformation)
                   : image;
    }
};

/// Qt's Markdown has little space above headings and paragraphs, and none within table cells.
void spaceOut(QTextDocument& document) {
    QTextCursor edit(&document);
    edit.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() > 1 ? 18 : 0);
            format.setBottomMargin(6);
            QTextCursor(block).setBlockFormat(format);
        } else if (!QTextCursor(block).currentTable() && !format.nonBreakableLines() &&
                   !format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setTopMargin(block.textList() ? 3 : 8);
            QTextCursor(block).setBlockFormat(format);
        }
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(theme::hover);
            format.setCellSpacing(0);
            format.setCellPadding(theme::gap);
            table->setFormat(format);
        }
    }
    edit.endEditBlock();
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), query_(new QLineEdit),
      noResults_(plainLabel(tr("No page matches."), "hint")), contents_(new QListWidget),
      page_(new ManualBrowser) {
    setWindowTitle(tr("Emberline manual"));
    query_->setObjectName("manualSearch");
    query_->setPlaceholderText(tr("Search the manual"));
    query_->setClearButtonEnabled(true);
    contents_->setObjectName("manualContents");
    page_->setObjectName("manualPage");
    page_->setOpenLinks(false);
    page_->document()->setDocumentMargin(4 * theme::gap);
    for (const auto& [title, file] : manualContents()) {
        auto* item = new QListWidgetItem(file.isEmpty() ? title : "    " + title, contents_);
        item->setData(manualFileRole, file);
        if (file.isEmpty())
            item->setFlags(Qt::NoItemFlags);
    }

    auto* side = new QWidget;
    side->setFixedWidth(230);
    QBoxLayout* column = columnLayout(side);
    column->addWidget(query_);
    column->addWidget(noResults_);
    column->addWidget(contents_, 1);
    noResults_->hide();
    QBoxLayout* row = rowLayout(this, 2 * theme::gap);
    row->addWidget(side);
    row->addWidget(page_, 1);
    resize(1020, 680);

    connect(query_, &QLineEdit::textChanged, this, &ManualWindow::filterContents);
    connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (!item || item->data(manualFileRole) == file_)
            return;
        loadPage(item->data(manualFileRole).toString());
        page_->find(query_->text().trimmed().section(' ', 0, 0));
    });
    connect(page_, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        if (url.isRelative())
            openLink(url.toString());
        else
            QDesktopServices::openUrl(url);
    });
}

void ManualWindow::openLink(const QString& link) {
    if (const QString file = link.section('#', 0, 0); !file.isEmpty())
        loadPage(file);
    scrollToHeading(link.section('#', 1));
}

void ManualWindow::loadPage(const QString& file) {
    static const QRegularExpression comments("<!--.*?-->");
    QString text = manualPageText(file);
    if (text.isEmpty())
        return;
    file_ = file;
    page_->setMarkdown(file.endsWith(".md") ? text.remove(comments) : "```\n" + text + "```");
    spaceOut(*page_->document());
    contents_->setCurrentRow(-1);
    for (int i = 0; i < contents_->count(); ++i) {
        if (contents_->item(i)->data(manualFileRole) == file)
            contents_->setCurrentRow(i);
    }
}

void ManualWindow::scrollToHeading(const QString& anchor) {
    QTextDocument& document = *page_->document();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOfHeading(block.text()) == anchor) {
            // Moving back from the end leaves the heading at the top of the view.
            page_->moveCursor(QTextCursor::End);
            page_->setTextCursor(QTextCursor(block));
            return;
        }
    }
}

void ManualWindow::filterContents() {
    bool foundAny = false;
    for (int i = 0; i < contents_->count(); ++i) {
        QListWidgetItem& item = *contents_->item(i);
        item.setHidden(
            !matchesSearch(manualPageText(item.data(manualFileRole).toString()), query_->text()));
        foundAny = foundAny || !item.isHidden();
    }
    noResults_->setHidden(foundAny);
}

} // namespace ember::ui
