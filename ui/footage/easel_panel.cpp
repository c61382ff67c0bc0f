#include "ui/footage/easel_panel.h"

#include "kinds/all_authoring.h"
#include "sim/behaviour.h"
#include "ui/footage/easel_view.h"
#include "ui/footage/film_strip.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

namespace ember {

EaselPanel::EaselPanel(Session& session) {
    auto* view = new EaselView(session, easel_);
    auto* strip = new FilmStrip(session, easel_);
    QLabel* hint = plainLabel({}, "hint");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hint->setContentsMargins(2 * theme::gap, 0, 0, theme::gap);
    QBoxLayout* layout = columnLayout(this);
    layout->addWidget(view, 1);
    layout->addWidget(strip);
    layout->addWidget(hint);
    hide();

    connect(&session, &Session::changed, this, [=, this, &session](Session::Changes changes) {
        const Object* active = session.document().follow(session.focus().object);
        const auto* editor = active ? toolOf<ImageEditor>(*active) : nullptr;
        const std::optional<Easel> easel =
            editor ? editor->easel({session.document(), *active, session.time()}) : std::nullopt;
        easel_ = easel.value_or(Easel());
        hint->setText(QString::fromStdString(easel_.hint));
        view->setVisible(!easel_.panes.empty());
        strip->setVisible(easel_.panes.empty());
        setMaximumHeight(easel_.panes.empty() ? sizeHint().height() : QWIDGETSIZE_MAX);
        setVisible(easel.has_value());
        if (changes & Session::TimeMoved)
            strip->followPlayhead();
        update();
    });
}

} // namespace ember
