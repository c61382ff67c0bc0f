#pragma once

#include "sim/behaviour.h"
#include "ui/inspector/property_row.h"
#include "ui/inspector/remarks.h"
#include "ui/inspector/section_folds.h"
#include "ui/inspector/take_search.h"
#include "ui/session/commands.h"

#include <QLabel>
#include <QScrollArea>

class QBoxLayout;
class QLineEdit;

namespace ember {

/// The properties of the selection, generated from its kind's table.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(Session& session, Commands& commands);

    QSize sizeHint() const override { return {344, 500}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using Sections = std::vector<std::pair<std::string, QBoxLayout*>>; ///< By title.

    const Object& active() const;
    void addFinder(Commands& commands);
    void reveal(const QString& path);

    /// The rows are rebuilt when either of these changes: what is inspected, or which of its
    /// properties are listed.
    std::string subject() const;
    std::string structure() const;

    void follow();
    void rebuild();
    QWidget* makeHeading();
    QBoxLayout* addSection(QBoxLayout& page, const std::string& title, bool startsFolded);
    void addRows(QBoxLayout& section, const Binding& binding, const QString& label, int depth,
                 QWidget* button = nullptr);
    void addPart(QBoxLayout& page, const Slot& part);
    void addProperties(QBoxLayout& page);
    void addOperations(QBoxLayout& page, const Sections& sections);
    QWidget* makeSearchHint(bool foundAny) const;

    void refreshHeading();
    void placeRemarks();

    Session& session_;
    Commands& commands_;
    TakeSearch search_;
    QLineEdit* finder_;
    Remarks* remarks_;
    const Kind* kind_ = &sceneKind();
    std::string subject_;
    std::string structure_;
    std::vector<PropertyRow*> rows_;
    SectionFolds folds_;
    QLabel* title_ = nullptr;
};

} // namespace ember
