#pragma once

#include "ui/session/session.h"
#include "ui/widgets/banner.h"

namespace ember::ui {

/// Opens the driver dialog when the session asks for it. For a link, it first waits, as a banner,
/// for a click on the source property in the inspector.
class LinkBanner : public Banner {
public:
    LinkBanner(Session& session, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void beginLink(const std::vector<Session::PropertyRef>& targets);
    void endLink();
    void linkTo(const Session::PropertyRef& source);
    void openDialog(const std::vector<Session::PropertyRef>& targets, const QString& code);

    Session& session_;
    std::vector<Session::PropertyRef> targets_; ///< Empty unless a link is being made.
};

} // namespace ember::ui
