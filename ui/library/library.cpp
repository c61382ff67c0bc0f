#include "ui/library/library.h"

#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QFile>
#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace ember {
namespace {

constexpr int hoverMilliseconds = 250;
constexpr QSize tileSize(108, 102);

enum PresetRole { PathRole = Qt::UserRole, KeywordsRole, ThumbnailRole, RequestedRole };

SceneEntry entryOf(const QListWidgetItem& item) {
    return {item.text(), item.data(PathRole).toString()};
}

class TileDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                   const QModelIndex& /*index*/) const override {
        return tileSize;
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect picture(option.rect.topLeft() + QPoint(2, 2), PresetPainter::thumbnailSize / 2);
        const auto thumbnail = index.data(ThumbnailRole).value<QImage>();
        const bool isHovered = option.state & QStyle::State_MouseOver;
        QBrush fill = thumbnail.isNull() ? QBrush(theme::sunken) : QBrush(thumbnail);
        fill.setTransform(QTransform::fromTranslate(picture.x(), picture.y()).scale(0.5, 0.5));

        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(isHovered ? QPen(theme::accent, 1.5) : Qt::NoPen);
        painter->setBrush(fill);
        painter->drawRoundedRect(picture, 4, 4);
        if (thumbnail.isNull())
            theme::icon("emitter").paint(painter,
                                         QRect(picture.center() - QPoint(8, 8), QSize(16, 16)));
        painter->setPen(isHovered ? theme::text : theme::dimText);
        painter->drawText(QRect(picture.left(), picture.bottom() + 2, picture.width(), 18),
                          Qt::AlignCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight,
                                                        picture.width()));
        painter->restore();
    }
};

class TileList : public QListWidget {
public:
    TileList() {
        setObjectName("presets");
        setFlow(LeftToRight);
        setWrapping(true);
        setResizeMode(Adjust);
        setUniformItemSizes(true);
        setVerticalScrollMode(ScrollPerPixel);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setDragDropMode(DragOnly);
        setFocusPolicy(Qt::NoFocus);
        setContextMenuPolicy(Qt::CustomContextMenu);
        setMouseTracking(true);
        setItemDelegate(new TileDelegate(this));
    }

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        auto* dragged = new QMimeData;
        dragged->setData(presetMimeType, entryOf(*items.front()).path.toUtf8());
        return dragged;
    }
};

} // namespace

Library::Library(Session& session, Commands& commands)
    : session_(session), search_(new QLineEdit), list_(new TileList),
      nothingFound_(plainLabel(tr("No effect matches. Try fire, water or magic."), "hint")),
      preview_(new PresetPreview(painter_, this)) {
    setAttribute(Qt::WA_StyledBackground);
    search_->setObjectName("presetSearch");
    search_->setPlaceholderText(tr("Search effects"));
    search_->setClearButtonEnabled(true);
    search_->setFocusPolicy(Qt::ClickFocus);
    nothingFound_->setProperty("wordWrap", true);
    QAction* save = commands.add("File", {tr("Save the selection to the Library…"),
                                          {},
                                          [this] { saveSelection(); },
                                          "add",
                                          [this] { return !session_.selection().empty(); }});

    auto* header = new QWidget;
    QBoxLayout* row = rowLayout(header);
    row->addWidget(search_, 1);
    row->addWidget(actionButton(save));
    QBoxLayout* layout = columnLayout(this, theme::gap);
    layout->setSpacing(theme::gap);
    layout->addWidget(header);
    layout->addWidget(nothingFound_);
    layout->addWidget(list_, 1);

    list_->viewport()->installEventFilter(this);
    connect(search_, &QLineEdit::textChanged, this, &Library::filter);
    connect(list_, &QWidget::customContextMenuRequested, this, &Library::showMenu);
    connect(list_, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) {
        search_->clearFocus();
        addPreset(session_, entryOf(*item).path, glm::dvec3(0));
    });
    connect(&painter_, &PresetPainter::thumbnailReady, this,
            [this](const QString& path, const QImage& image) {
                for (int i = 0; i < list_->count(); ++i) {
                    if (entryOf(*list_->item(i)).path == path)
                        list_->item(i)->setData(ThumbnailRole, image);
                }
            });

    hoverTimer_.setSingleShot(true);
    hoverTimer_.setInterval(hoverMilliseconds);
    connect(&hoverTimer_, &QTimer::timeout, this, [this] {
        const QPoint top =
            list_->viewport()->mapToGlobal(list_->visualItemRect(hovered_).topLeft());
        preview_->play(entryOf(*hovered_), hovered_->data(ThumbnailRole).value<QImage>(),
                       {mapToGlobal(rect().topRight()).x() + 2 * theme::gap, top.y()});
    });
    reload();
}

Library::~Library() {
    list_->viewport()->removeEventFilter(this);
    delete preview_; // It refers to the painter.
}

bool Library::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::Paint:
        requestThumbnails();
        break;
    case QEvent::MouseMove: {
        const auto& mouse = static_cast<const QMouseEvent&>(*event);
        hover(mouse.buttons() == Qt::NoButton ? list_->itemAt(mouse.pos()) : nullptr);
        break;
    }
    case QEvent::Leave:
    case QEvent::Hide:
    case QEvent::Wheel:
    case QEvent::MouseButtonPress:
        hover(nullptr);
        break;
    default:
        break;
    }
    return false;
}

void Library::reload() {
    hover(nullptr);
    list_->clear();
    for (const auto& presets : {ownPresets(), bundledScenes("presets")}) {
        for (const SceneEntry& preset : presets) {
            auto* item = new QListWidgetItem(preset.title);
            item->setData(PathRole, preset.path);
            list_->addItem(item);
        }
    }
    filter();
}

void Library::filter() {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    bool anyShown = false;
    for (int i = 0; i < list_->count(); ++i) {
        QListWidgetItem& item = *list_->item(i);
        if (!words.isEmpty() && item.data(KeywordsRole).isNull())
            item.setData(KeywordsRole, keywordsOf(entryOf(item)));
        item.setHidden(!std::all_of(words.begin(), words.end(), [&](const QString& word) {
            return item.data(KeywordsRole).toString().contains(word, Qt::CaseInsensitive);
        }));
        anyShown |= !item.isHidden();
    }
    nothingFound_->setHidden(anyShown);
}

void Library::requestThumbnails() {
    // The latest request is served first, so these go from the bottom up.
    for (int i = list_->count() - 1; i >= 0; --i) {
        QListWidgetItem& item = *list_->item(i);
        if (item.data(RequestedRole).isNull() &&
            list_->visualItemRect(&item).intersects(list_->viewport()->rect())) {
            item.setData(RequestedRole, true);
            painter_.requestThumbnail(entryOf(item).path);
        }
    }
}

void Library::hover(QListWidgetItem* item) {
    if (std::exchange(hovered_, item) == item)
        return;
    preview_->stop();
    if (item)
        hoverTimer_.start();
    else
        hoverTimer_.stop();
}

void Library::saveSelection() {
    const std::string& suggested =
        session_.document().at(session_.selection().back()).displayName();
    bool accepted = false;
    const QString name =
        QInputDialog::getText(this, tr("Save to the Library"), tr("Name of the effect"),
                              QLineEdit::Normal, QString::fromStdString(suggested), &accepted);
    if (!accepted)
        return;
    if (const Result<> saved = saveOwnPreset(session_, name); !saved)
        showError(this, tr("The effect could not be saved."), saved.error().describe());
    search_->clear();
    reload();
    list_->scrollToTop();
}

void Library::showMenu(QPoint point) {
    const QListWidgetItem* item = list_->itemAt(point);
    if (!item)
        return;

    const SceneEntry preset = entryOf(*item);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Add to the scene"), this,
                    [=, this] { addPreset(session_, preset.path, glm::dvec3(0)); });
    if (!preset.path.startsWith(':')) {
        menu->addAction(tr("Delete from the Library…"), this, [=, this] {
            QMessageBox box(QMessageBox::NoIcon, "Emberline",
                            tr("Delete “%1” for good?").arg(preset.title),
                            QMessageBox::Yes | QMessageBox::Cancel, this);
            box.setTextFormat(Qt::PlainText);
            if (box.exec() == QMessageBox::Yes && !QFile::remove(preset.path))
                showError(this, tr("The effect could not be deleted."), preset.path.toStdString());
            reload();
        });
    }
    menu->popup(list_->viewport()->mapToGlobal(point));
}

} // namespace ember
