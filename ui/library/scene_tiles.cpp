#include "ui/library/scene_tiles.h"

#include "ui/theme/theme.h"
#include "ui/widgets/search.h"
#include "ui/widgets/small_widgets.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace ember {
namespace {

constexpr int hoverMilliseconds = 250;
constexpr QSize tileSize(108, 102);

enum PresetRole { PathRole = Qt::UserRole, KeywordsRole, ThumbnailRole, RequestedRole };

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

} // namespace

SceneTiles::SceneTiles() : preview_(new PresetPreview(painter_, this)) {
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMouseTracking(true);
    setItemDelegate(new TileDelegate(this));

    connect(&painter_, &PresetPainter::thumbnailReady, this,
            [this](const QString& path, const QImage& image) {
                for (int i = 0; i < count(); ++i) {
                    if (entryOf(*item(i)).path == path)
                        item(i)->setData(ThumbnailRole, image);
                }
            });
    hoverTimer_.setSingleShot(true);
    hoverTimer_.setInterval(hoverMilliseconds);
    connect(&hoverTimer_, &QTimer::timeout, this, &SceneTiles::playHovered);
}

SceneTiles::~SceneTiles() {
    delete preview_; // The preview refers to the renderer.
}

void SceneTiles::setScenes(const std::vector<SceneEntry>& scenes) {
    hover(nullptr);
    clear();
    for (const SceneEntry& scene : scenes) {
        auto* tile = new QListWidgetItem(scene.title);
        tile->setData(PathRole, scene.path);
        addItem(tile);
    }
}

bool SceneTiles::filter(const QString& words) {
    bool anyShown = false;
    for (int i = 0; i < count(); ++i) {
        QListWidgetItem& tile = *item(i);
        if (!words.isEmpty() && tile.data(KeywordsRole).isNull())
            tile.setData(KeywordsRole, keywordsOf(entryOf(tile)));
        tile.setHidden(!matchesSearch(tile.data(KeywordsRole).toString(), words));
        anyShown |= !tile.isHidden();
    }
    return anyShown;
}

SceneEntry SceneTiles::entryOf(const QListWidgetItem& item) {
    return {item.text(), item.data(PathRole).toString()};
}

bool SceneTiles::viewportEvent(QEvent* event) {
    switch (event->type()) {
    case QEvent::Paint:
        requestThumbnails();
        break;
    case QEvent::MouseMove: {
        const auto& mouse = static_cast<const QMouseEvent&>(*event);
        hover(mouse.buttons() == Qt::NoButton ? itemAt(mouse.pos()) : nullptr);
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
    return QListWidget::viewportEvent(event);
}

QMimeData* SceneTiles::mimeData(const QList<QListWidgetItem*>& items) const {
    auto* dragged = new QMimeData;
    dragged->setData(presetMimeType, entryOf(*items.front()).path.toUtf8());
    return dragged;
}

void SceneTiles::requestThumbnails() {
    // The latest request is served first, so tiles are requested from the bottom up.
    for (int i = count() - 1; i >= 0; --i) {
        QListWidgetItem& tile = *item(i);
        if (tile.data(RequestedRole).isNull() &&
            visualItemRect(&tile).intersects(viewport()->rect())) {
            tile.setData(RequestedRole, true);
            painter_.requestThumbnail(entryOf(tile).path);
        }
    }
}

void SceneTiles::hover(QListWidgetItem* item) {
    if (std::exchange(hovered_, item) == item)
        return;
    preview_->stop();
    if (item)
        hoverTimer_.start();
    else
        hoverTimer_.stop();
}

/// The preview opens beside a narrow list and under a wide list, so that it covers no tile.
void SceneTiles::playHovered() {
    const QPoint tile = visualItemRect(hovered_).topLeft();
    const QPoint corner = width() > 4 * tileSize.width()
                              ? QPoint(tile.x(), height() + 3 * theme::gap)
                              : QPoint(width() + 3 * theme::gap, tile.y());
    preview_->play(entryOf(*hovered_), hovered_->data(ThumbnailRole).value<QImage>(),
                   mapToGlobal(corner));
}

} // namespace ember
