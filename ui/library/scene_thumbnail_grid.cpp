#include "ui/library/scene_thumbnail_grid.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

#include <QComboBox>
#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace ember::ui {
namespace {

constexpr int hoverMilliseconds = 250;
constexpr QSize tileSize(108, 116);

enum PresetRole {
    PathRole = Qt::UserRole,
    KeywordsRole,
    ThumbnailRole,
    RequestedRole,
    CategoryRole
};

class TileDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                   const QModelIndex& /*index*/) const override {
        return tileSize;
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect thumbnailRect(option.rect.topLeft() + QPoint(2, 2),
                                  PresetRenderer::thumbnailSize / 2);
        const auto thumbnail = index.data(ThumbnailRole).value<QImage>();
        const bool isHovered = option.state & QStyle::State_MouseOver;
        QBrush fill = thumbnail.isNull() ? QBrush(theme::sunken) : QBrush(thumbnail);
        fill.setTransform(
            QTransform::fromTranslate(thumbnailRect.x(), thumbnailRect.y()).scale(0.5, 0.5));

        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(isHovered ? QPen(theme::accent, 1.5) : Qt::NoPen);
        painter->setBrush(fill);
        painter->drawRoundedRect(thumbnailRect, 4, 4);
        if (thumbnail.isNull())
            theme::icon("emitter").paint(
                painter, QRect(thumbnailRect.center() - QPoint(8, 8), QSize(16, 16)));
        painter->setPen(isHovered ? theme::text : theme::dimText);
        painter->drawText(
            QRect(thumbnailRect.left(), thumbnailRect.bottom() + 2, thumbnailRect.width(), 34),
            Qt::AlignHCenter | Qt::AlignTop | Qt::TextWordWrap, index.data().toString());
        painter->restore();
    }
};

} // namespace

SceneThumbnailGrid::SceneThumbnailGrid()
    : preview_(new PresetPreview(renderer_, this)), categoryBox_(new QComboBox) {
    categoryBox_->setFocusPolicy(Qt::NoFocus);
    categoryBox_->setMaxVisibleItems(20);
    connect(categoryBox_, &QComboBox::activated, this, [this] {
        filter({});
        scrollToTop();
    });

    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMouseTracking(true);
    setItemDelegate(new TileDelegate(this));

    connect(&renderer_, &PresetRenderer::thumbnailReady, this,
            [this](const QString& path, const QImage& image) {
                for (int i = 0; i < count(); ++i) {
                    if (entryOf(*item(i)).path == path)
                        item(i)->setData(ThumbnailRole, image);
                }
            });
    hoverTimer_.setSingleShot(true);
    hoverTimer_.setInterval(hoverMilliseconds);
    connect(&hoverTimer_, &QTimer::timeout, this, &SceneThumbnailGrid::playHovered);
}

SceneThumbnailGrid::~SceneThumbnailGrid() {
    delete preview_; // The preview refers to the renderer.
}

void SceneThumbnailGrid::setScenes(const std::vector<SceneCategory>& categories) {
    setHoveredItem(nullptr);
    clear();
    categoryBox_->clear();
    categoryBox_->addItem(tr("All categories"));
    for (const SceneCategory& category : categories) {
        if (!category.scenes.empty())
            categoryBox_->addItem(category.name);
        for (const SceneEntry& scene : category.scenes) {
            auto* tile = new QListWidgetItem(scene.title);
            tile->setData(PathRole, scene.path);
            tile->setData(CategoryRole, category.name);
            addItem(tile);
        }
    }
}

bool SceneThumbnailGrid::filter(const QString& words) {
    bool anyShown = false;
    for (int i = 0; i < count(); ++i) {
        QListWidgetItem& tile = *item(i);
        if (!words.isEmpty() && tile.data(KeywordsRole).isNull())
            tile.setData(KeywordsRole,
                         presetKeywords(entryOf(tile)) + ' ' + tile.data(CategoryRole).toString());
        const bool isInCategory = categoryBox_->currentIndex() == 0 ||
                                  tile.data(CategoryRole) == categoryBox_->currentText();
        tile.setHidden(words.isEmpty() ? !isInCategory
                                       : !matchesSearch(tile.data(KeywordsRole).toString(), words));
        anyShown |= !tile.isHidden();
    }
    return anyShown;
}

SceneEntry SceneThumbnailGrid::entryOf(const QListWidgetItem& item) {
    return {item.text(), item.data(PathRole).toString()};
}

bool SceneThumbnailGrid::viewportEvent(QEvent* event) {
    switch (event->type()) {
    case QEvent::Paint:
        requestThumbnails();
        break;
    case QEvent::MouseMove: {
        const auto& mouse = static_cast<const QMouseEvent&>(*event);
        setHoveredItem(mouse.buttons() == Qt::NoButton ? itemAt(mouse.pos()) : nullptr);
        break;
    }
    case QEvent::Leave:
    case QEvent::Hide:
    case QEvent::Wheel:
    case QEvent::MouseButtonPress:
        setHoveredItem(nullptr);
        break;
    default:
        break;
    }
    return QListWidget::viewportEvent(event);
}

QMimeData* SceneThumbnailGrid::mimeData(const QList<QListWidgetItem*>& items) const {
    auto* dragged = new QMimeData;
    dragged->setData(presetMimeType, entryOf(*items.front()).path.toUtf8());
    return dragged;
}

void SceneThumbnailGrid::requestThumbnails() {
    // The latest request is served first, so tiles are requested from the bottom up.
    for (int i = count() - 1; i >= 0; --i) {
        QListWidgetItem& tile = *item(i);
        if (tile.data(RequestedRole).isNull() &&
            visualItemRect(&tile).intersects(viewport()->rect())) {
            tile.setData(RequestedRole, true);
            renderer_.requestThumbnail(entryOf(tile).path);
        }
    }
}

void SceneThumbnailGrid::setHoveredItem(QListWidgetItem* item) {
    if (std::exchange(hovered_, item) == item)
        return;
    preview_->stop();
    if (item)
        hoverTimer_.start();
    else
        hoverTimer_.stop();
}

/// The preview opens beside a narrow list and under a wide list, so that it covers no tile.
void SceneThumbnailGrid::playHovered() {
    const QPoint tile = visualItemRect(hovered_).topLeft();
    const QPoint corner = width() > 4 * tileSize.width()
                              ? QPoint(tile.x(), height() + 3 * theme::gap)
                              : QPoint(width() + 3 * theme::gap, tile.y());
    preview_->play(entryOf(*hovered_), hovered_->data(ThumbnailRole).value<QImage>(),
                   mapToGlobal(corner));
}

} // namespace ember::ui
