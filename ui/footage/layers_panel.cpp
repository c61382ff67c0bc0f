#include "ui/footage/layers_panel.h"

#include "kinds/all_kinds.h"
#include "sim/behaviour.h"
#include "ui/files/footage_files.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

namespace ember::ui {
namespace {

constexpr int layerRowHeight = 26;

/// The property that holds the object's first file that could not be opened.
std::optional<model::PropertyPath> findBrokenFootage(const model::Document& document,
                                                     const model::Object& object) {
    for (const auto& [propertyPath, key] : model::requiredAssetsOf(object)) {
        if (!document.assets().at(key).footage)
            return propertyPath;
    }
    return std::nullopt;
}

/// A row that can be clicked, or dragged up or down by a number of rows.
class LayerRow : public QWidget {
public:
    std::function<bool()> isSelected;
    std::function<void(int rows)> released;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(rect(), isSelected() ? theme::selection : theme::sunken);
    }
    void mousePressEvent(QMouseEvent* event) override {
        startY_ = y();
        grabOffset_ = event->position().y();
        raise();
    }
    void mouseMoveEvent(QMouseEvent* event) override {
        move(x(), y() + static_cast<int>(event->position().y() - grabOffset_));
    }
    void mouseReleaseEvent(QMouseEvent* /*event*/) override {
        const auto rows = static_cast<int>(std::lround((y() - startY_) / (layerRowHeight + 1.0)));
        move(x(), startY_);
        released(rows);
    }

private:
    int startY_ = 0;
    double grabOffset_ = 0;
};

QWidget* makeAddLayerButton(Session& session) {
    auto* button = new QPushButton(theme::icon("add"), QObject::tr("Add a layer"));
    button->setObjectName("addLayer");
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QPushButton::clicked, button, [button, &session] {
        auto* menu = new QMenu(button->window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const FootageSourceType type : allFootageSourceTypes)
            menu->addAction(footageSourceLabel(type), [=, &session] {
                addFootage(session, chooseFootage(menu->parentWidget(), type));
            });
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
}

} // namespace

LayersPanel::LayersPanel(Session& session) : session_(session) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & (Session::Edited | Session::SelectionChanged))
            syncWithSession();
    });
    syncWithSession();
}

model::ObjectIds LayersPanel::layerStack() const {
    model::ObjectIds ids;
    bool hasScene = false;
    for (const model::ObjectPtr& object : session_.document().objects()) {
        hasScene = hasScene || sim::capabilityOf<sim::SceneLayerProvider>(*object);
        if (sim::capabilityOf<sim::LayerProvider>(*object))
            ids.push_back(object->id);
    }
    if (!hasScene)
        ids.emplace_back();
    return {ids.rbegin(), ids.rend()};
}

void LayersPanel::syncWithSession() {
    const model::Document& document = session_.document();
    const model::ObjectIds ids = layerStack();
    QString signature;
    for (const model::ObjectId& id : ids) {
        const model::Object& object = document.at(id);
        signature += QString::fromStdString(id + '\n' + object.displayName()) +
                     (object.identity.visible ? '+' : '-') +
                     (findBrokenFootage(document, object) ? '?' : '!');
    }
    update();
    if (std::exchange(signature_, signature) == signature)
        return widget()->update();

    auto* page = new QWidget;
    QBoxLayout* layout = columnLayout(page, theme::gap);
    layout->setSpacing(1);
    for (const model::ObjectId& id : ids)
        layout->addWidget(makeRow(id));
    layout->addSpacing(theme::gap);
    layout->addWidget(makeAddLayerButton(session_));
    QLabel* hint = plainLabel(
        ids.size() > 1 ? tr("The top layer is in front. Drag to reorder.")
                       : tr("Drop an image, a video or a folder of photographs on the window."),
        "hint");
    hint->setWordWrap(true);
    layout->addWidget(hint);
    layout->addStretch();
    replacePage(*this, page);
}

QWidget* LayersPanel::makeRow(const model::ObjectId& id) {
    const model::Object* object = session_.document().findReferenced(id);
    auto* row = new LayerRow;
    row->setObjectName(QString::fromStdString("layer:" + id));
    row->setFixedHeight(layerRowHeight);
    row->isSelected = [=, this] { return session_.isSelected(id); };
    row->released = [=, this](int rows) { moveLayer(id, rows); };

    QBoxLayout* layout = rowLayout(row);
    layout->setContentsMargins(2 * theme::gap, 0, theme::gap, 0);
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon(object ? QString::fromStdString(model::iconOf(*object)) : "scene")
                        .pixmap(theme::iconSize));
    layout->addWidget(icon);
    QLabel* name =
        plainLabel(object ? QString::fromStdString(object->displayName()) : tr("3D scene"));
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    layout->addWidget(name, 1);
    if (!object)
        return row;

    if (const std::optional<model::PropertyPath> broken =
            findBrokenFootage(session_.document(), *object)) {
        auto* relink = new QPushButton(tr("Relink…"));
        relink->setObjectName(QString::fromStdString("relink:" + id));
        relink->setFocusPolicy(Qt::NoFocus);
        connect(relink, &QPushButton::clicked, this, [=, this] {
            relinkFootage(session_, window(), {id, *broken});
        });
        layout->addWidget(relink);
    }
    QToolButton* visibilityButton =
        iconButton(object->identity.visible ? "eye" : "eye-closed", tr("Hide or show"));
    visibilityButton->setObjectName(QString::fromStdString("eye:" + id));
    connect(visibilityButton, &QToolButton::clicked, this,
            [=, this] { session_.toggleVisible({id}); });
    layout->addWidget(visibilityButton);
    return row;
}

/// The 3D scene gets its own layer object as soon as it is selected or moved from the top.
void LayersPanel::moveLayer(const model::ObjectId& id, int rows) {
    model::ObjectIds ids = layerStack();
    const auto from = std::ranges::find(ids, id) - ids.begin();
    const auto to = std::clamp<std::ptrdiff_t>(from + rows, 0, std::ssize(ids) - 1);
    ids.erase(ids.begin() + from);
    ids.insert(ids.begin() + to, id);
    if (from != to || id.empty()) {
        session_.edit(tr("Arrange the layers"), [&](model::Document& document) {
            if (const auto scene = std::ranges::find(ids, model::ObjectId());
                scene != ids.end() && (id.empty() || scene != ids.begin()))
                *scene =
                    model::addObject(document, kinds::allKinds(), model::TemplateRole::SceneLayer);
            if (to > 0)
                model::reorderObjects(document, {ids[to]}, ids[to - 1]);
            else
                model::reorderObjects(document, {ids[to]}, {});
        });
    }
    session_.select({ids[to]});
}

} // namespace ember::ui
