#pragma once

#include "ui/inspector/property_row.h"
#include "ui/session/commands.h"

#include <QLabel>
#include <QScrollArea>

class QBoxLayout;

namespace ember {

/// The properties of the selection, generated from its kind's table.
class Inspector : public QScrollArea {
public:
    Inspector(Session& session, Commands& commands);

    QSize sizeHint() const override { return {344, 500}; }

private:
    const Object& active() const;

    /// Changes exactly when the rows must be made anew.
    std::string structure() const;

    void follow();
    void rebuild();
    QWidget* makeHeading();
    QBoxLayout* addSection(QBoxLayout& page, const std::string& title);
    void addRows(QBoxLayout& section, const Binding& binding, const QString& label, int depth,
                 QWidget* button = nullptr);
    void refreshHeading();

    Session& session_;
    std::string structure_;
    std::vector<PropertyRow*> rows_;
    std::set<std::string> folded_;
    QLabel* title_ = nullptr;
    QLabel* warnings_ = nullptr;
};

} // namespace ember
