#pragma once

#include "ui/inspector/fields.h"
#include "ui/profiles/profile_strip.h"
#include "ui/session/commands.h"

#include <QListWidget>

class QScrollArea;

namespace ember {

/// A strip for the inspector, with buttons to make it random and to open it in the editor below.
Field makeProfileField(const Binding& binding);

/// The curve editor's page for curves and gradients over life: a list of the active object's, and
/// the chosen one at full size.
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
