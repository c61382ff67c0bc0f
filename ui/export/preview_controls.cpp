#include "ui/export/preview_controls.h"

#include "ui/widgets/common_widgets.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QToolButton>

namespace ember::ui {
namespace {

QString labelOfPass(exports::SheetPass pass) {
    return QStringList{QObject::tr("Colour"),         QObject::tr("Emissive"),
                       QObject::tr("Six-way A"),      QObject::tr("Six-way B"),
                       QObject::tr("Normal"),         QObject::tr("Depth"),
                       QObject::tr("Motion vectors"), QObject::tr("Packed")}
        .at(static_cast<int>(pass));
}

QToolButton* makePreviewToggle(const QString& text, const QString& name) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setObjectName(name);
    button->setCheckable(true);
    return button;
}

} // namespace

PreviewControls::PreviewControls(ExportPreview& preview)
    : sheetRow_(new QWidget), passes_(new QComboBox) {
    auto* backdrops = new QWidget;
    QBoxLayout* row = rowLayout(backdrops);
    auto* group = new QButtonGroup(this);
    for (const QString& name : {tr("Chequers"), tr("Black"), tr("White")}) {
        QToolButton* button = makePreviewToggle(name, "export.on" + name);
        button->setChecked(group->buttons().empty());
        group->addButton(button, static_cast<int>(group->buttons().size()));
        row->addWidget(button);
    }
    row->addStretch();
    connect(group, &QButtonGroup::idClicked, &preview,
            [&preview](int id) { preview.setBackdrop(static_cast<PreviewBackdrop>(id)); });

    passes_->setObjectName("export.shownPass");
    passes_->setToolTip(tr("The pass to preview. Tick more under Passes."));
    connect(passes_, &QComboBox::activated, this, &PreviewControls::contentChosen);
    QToolButton* wholeSheet = makePreviewToggle(tr("Whole sheet"), "export.wholeSheet");
    connect(wholeSheet, &QToolButton::toggled, &preview, &ExportPreview::setShowsWholeSheet);
    row = rowLayout(sheetRow_);
    row->addWidget(passes_, 1);
    row->addWidget(wholeSheet);

    QBoxLayout* column = columnLayout(this);
    column->addWidget(backdrops);
    column->addWidget(sheetRow_);
}

void PreviewControls::listPassesOf(const model::ExportSettings& settings) {
    const ExportPreview::Content chosen = content();
    choices_.clear();
    passes_->clear();
    for (const exports::SheetPass pass : exports::writtenPassesOf(settings)) {
        choices_.push_back({pass});
        passes_->addItem(labelOfPass(pass));
    }
    if (settings.sixWayPass) {
        choices_.push_back({.isRelit = true});
        passes_->addItem(tr("Relit (drag the light)"));
    }
    const auto kept = std::ranges::find(choices_, chosen);
    passes_->setCurrentIndex(kept == choices_.end() ? 0
                                                    : static_cast<int>(kept - choices_.begin()));
    sheetRow_->setVisible(settings.isSheet());
}

ExportPreview::Content PreviewControls::content() const {
    return choices_.at(std::max(passes_->currentIndex(), 0));
}

} // namespace ember::ui
