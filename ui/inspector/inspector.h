#pragma once

#include "sim/behaviour.h"
#include "ui/inspector/diagnostics_footer.h"
#include "ui/inspector/property_row.h"
#include "ui/inspector/section_folds.h"
#include "ui/inspector/take_search.h"
#include "ui/session/command_registry.h"

#include <QLabel>
#include <QScrollArea>

class QBoxLayout;
class QLineEdit;

namespace ember::ui {

/// The properties of the selection, generated from its kind's table.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(Session& session, CommandRegistry& commands);

    QSize sizeHint() const override { return {344, 500}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using Sections = std::vector<std::pair<std::string, QBoxLayout*>>; ///< By title.

    const model::Object& active() const;
    void addSearchBox(CommandRegistry& commands);
    void reveal(const QString& path);
    /// Lets a new entry in a list of texts be typed at once.
    void focusLastEntry(const model::PropertyPath& list);

    /// The rows are rebuilt when either of these changes: what is inspected, or which of its
    /// properties are listed.
    std::string subject() const;
    std::string structure() const;

    void syncWithSession();
    void rebuild();
    QWidget* makeHeading();
    QBoxLayout* addSection(QBoxLayout& page, const std::string& title, bool startsFolded,
                           const char* role = "section");
    void addGroupRows(QBoxLayout& section, const model::Property& group);
    void addRows(QBoxLayout& section, const PropertyBinding& binding, const QString& label,
                 int depth, QWidget* button = nullptr);
    void addListEntry(QBoxLayout& page, const model::PropertyPath& part);
    void addProperties(QBoxLayout& page);
    bool isFound(const model::Property& property) const;
    void addParameterRows(QBoxLayout& section);
    void addOperations(QBoxLayout& page, const Sections& sections);
    QWidget* makeSearchHint(bool foundAny) const;

    void refreshHeading();
    void placeFooter();

    Session& session_;
    CommandRegistry& commands_;
    TakeSearch takeSearch_;
    QLineEdit* searchBox_;
    DiagnosticsFooter* footer_;
    const model::Kind* kind_ = &model::sceneKind();
    std::string subject_;
    std::string structure_;
    std::vector<PropertyRow*> rows_;
    SectionFolds folds_;
    QLabel* title_ = nullptr;
};

} // namespace ember::ui
