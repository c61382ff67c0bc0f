#include "ui/widgets/banner.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QPushButton>

namespace ember::ui {

Banner::Banner(QWidget* parent) : QWidget(parent), label_(plainLabel({}, "bannerText")) {
    setObjectName("banner");
    setAttribute(Qt::WA_StyledBackground);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    label_->setWordWrap(true);
    label_->setIndent(theme::gap);
    rowLayout(this, theme::gap)->addWidget(label_, 1);
    hide();
}

void Banner::prompt(const QString& text, const std::vector<Choice>& choices) {
    label_->setText(text);
    for (QWidget* button : std::exchange(buttons_, {})) {
        button->hide();
        button->deleteLater();
    }
    for (const Choice& choice : choices) {
        QPushButton* button = textButton(choice.text);
        connect(button, &QPushButton::clicked, this, [this, run = choice.run] {
            hide();
            run();
        });
        layout()->addWidget(buttons_.emplace_back(button));
    }
    show();
}

} // namespace ember::ui
