#include "ui/footage/image_editor_panel.h"

#include "kinds/all_authoring.h"
#include "sim/behaviour.h"
#include "ui/footage/film_strip.h"
#include "ui/footage/image_editor_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

namespace ember::ui {

ImageEditorPanel::ImageEditorPanel(Session& session) {
    auto* view = new ImageEditorView(session, editorLayout_);
    auto* strip = new FilmStrip(session, editorLayout_);
    QLabel* hint = plainLabel({}, "hint");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hint->setContentsMargins(2 * theme::gap, 0, 0, theme::gap);
    QBoxLayout* layout = columnLayout(this);
    layout->addWidget(view, 1);
    layout->addWidget(strip);
    layout->addWidget(hint);
    hide();

    connect(&session, &Session::changed, this, [=, this, &session](Session::Changes changes) {
        const model::Object* active = session.document().findReferenced(session.focus().object);
        const auto* editor =
            active ? kinds::toolOf<authoring::ImageEditorProvider>(*active) : nullptr;
        const std::optional<authoring::ImageEditorLayout> editorLayout =
            editor ? editor->imageEditorLayout({session.document(), *active, session.time()})
                   : std::nullopt;
        editorLayout_ = editorLayout.value_or(authoring::ImageEditorLayout());
        hint->setText(QString::fromStdString(editorLayout_.hint));
        view->setVisible(!editorLayout_.panes.empty());
        strip->setVisible(editorLayout_.panes.empty());
        setMaximumHeight(editorLayout_.panes.empty() ? sizeHint().height() : QWIDGETSIZE_MAX);
        setVisible(editorLayout.has_value());
        if (changes & Session::TimeChanged)
            strip->scrollToPlayhead();
        update();
    });
}

} // namespace ember::ui
