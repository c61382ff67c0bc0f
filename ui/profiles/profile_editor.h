#pragma once

#include "ui/inspector/fields.h"
#include "ui/profiles/profile_strip.h"
#include "ui/session/commands.h"

#include <QListWidget>

class QScrollArea;

namespace ember {

/// Makes an inspector field for a curve or gradient, with buttons to make it random between two and
/// to open it in the full editor.
Field makeProfileField(const Binding& binding);

/// The Over life tab: lists the active object's curves and gradients, and shows the chosen one at
/// full size.
class ProfileEditor : public QWidget {
    Q_OBJECT

public:
    ProfileEditor(Session& session, Commands& commands);

    void choose(const std::string& path);

protected:
    void showEvent(QShowEvent* /*event*/) override { follow(); }

private:
    void follow();
    void showChosen();
    QWidget* makeBar(const Binding& binding);

    Session& session_;
    QListWidget* list_;
    QScrollArea* page_;
    ProfileStrip* strip_ = nullptr;
    std::vector<const Property*> listed_;
    std::string chosen_ = "size_over_life";
};

} // namespace ember
