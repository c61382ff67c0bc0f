#include "ui/inspector/texture_picker.h"

#include "algo/procedural/sprites.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QScreen>
#include <QToolButton>

namespace ember::ui {
namespace {

constexpr int textureThumbnailPixels = 64;

/// The first frame, over black.
QPixmap textureThumbnail(const image::Flipbook& texture) {
    const image::Image& sheet = *texture.sheet;
    const QImage image(&sheet.pixels.front().r, sheet.width, sheet.height, QImage::Format_RGBA8888);
    const glm::ivec2 frame = texture.wholeFrameSize();
    QPixmap thumbnail(textureThumbnailPixels, textureThumbnailPixels);
    thumbnail.fill(Qt::black);
    QPainter(&thumbnail)
        .drawImage(0, 0,
                   image.copy(0, 0, frame.x, frame.y)
                       .scaled(thumbnail.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    return thumbnail;
}

class TexturePicker : public QFrame {
public:
    TexturePicker(const PropertyBinding& binding, QWidget* parent)
        : QFrame(parent, Qt::Popup), search_(new QLineEdit), list_(new QListWidget),
          noResults_(plainLabel(tr("No texture matches. Try noise, slash or glow."), "hint")) {
        setObjectName("texturePicker");
        setAttribute(Qt::WA_DeleteOnClose);
        search_->setObjectName("textureSearch");
        search_->setPlaceholderText(tr("Search textures"));
        list_->setObjectName("textures");
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setIconSize({textureThumbnailPixels, textureThumbnailPixels});
        list_->setGridSize({textureThumbnailPixels + 32, textureThumbnailPixels + 26});
        list_->setFocusPolicy(Qt::NoFocus);
        noResults_->hide();
        addTextures(binding.value().as<std::string>());

        QBoxLayout* layout = columnLayout(this, theme::gap);
        layout->setSpacing(theme::gap);
        layout->addWidget(search_);
        layout->addWidget(noResults_);
        layout->addWidget(list_);

        const auto choose = [=, this](const QListWidgetItem* item) {
            if (item)
                binding.set(item->data(Qt::UserRole).toString().toStdString());
            close();
        };
        connect(list_, &QListWidget::itemClicked, this, choose);
        connect(search_, &QLineEdit::returnPressed, this,
                [=, this] { choose(list_->currentItem()); });
        connect(search_, &QLineEdit::textChanged, this, [this] { filter(); });
    }

    void showBeside(const QWidget& button) {
        const QRect screen = button.screen()->availableGeometry();
        const QPoint corner = button.mapToGlobal(QPoint(0, 0));
        resize(QSize(620, 520).boundedTo(screen.size()));
        move(std::max(corner.x() - width(), screen.left()),
             std::clamp(corner.y(), screen.top(), screen.bottom() + 1 - height()));
        show();
        search_->setFocus();
    }

private:
    void addTextures(const std::string& current) {
        for (const std::string& name : procedural::builtInSpriteNames()) {
            auto* item = new QListWidgetItem(textureThumbnail(*procedural::builtInSprite(name)),
                                             optionLabel(name), list_);
            item->setData(Qt::UserRole, QString::fromStdString(name));
            item->setToolTip(QString::fromUtf8(procedural::builtInSpriteKeywords(name)));
            if (name == current)
                list_->setCurrentItem(item);
        }
    }

    /// The first match becomes the current item, which Enter chooses.
    void filter() {
        list_->setCurrentItem(nullptr);
        for (int i = list_->count() - 1; i >= 0; --i) {
            QListWidgetItem* item = list_->item(i);
            item->setHidden(!matchesSearch(item->text() + ' ' + item->toolTip(), search_->text()));
            if (!item->isHidden())
                list_->setCurrentItem(item);
        }
        noResults_->setHidden(list_->currentItem() != nullptr);
    }

    QLineEdit* search_;
    QListWidget* list_;
    QLabel* noResults_;
};

} // namespace

Field withTexturePicker(const PropertyBinding& binding, const Field& menu) {
    QToolButton* button = iconButton("grid", QObject::tr("Choose from the built-in textures"));
    button->setObjectName("pick:" + fieldNameOf(binding));
    button->setFixedSize(theme::rowHeight, theme::rowHeight);
    QObject::connect(button, &QToolButton::clicked, button,
                     [=] { (new TexturePicker(binding, button->window()))->showBeside(*button); });

    const auto refresh = [=, shown = image::ImagePtr()]() mutable {
        const std::string name = binding.value().as<std::string>();
        const image::Flipbook texture =
            name.empty() ? image::Flipbook()
                         : model::resolveTexture(binding.session().document().assets(),
                                                 {model::MediaType::Image, name});
        if (std::exchange(shown, texture.sheet) != texture.sheet)
            button->setIcon(texture.sheet ? QIcon(textureThumbnail(texture)) : theme::icon("grid"));
    };
    return sideBySide({{button, refresh}, menu});
}

} // namespace ember::ui
