#include "ui/inspector/inspector.h"

#include "core/text.h"
#include "kinds/all_authoring.h"
#include "model/named_objects.h"
#include "ui/inspector/operation_button.h"
#include "ui/inspector/parameter_rows.h"
#include "ui/inspector/property_listing.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QShortcut>
#include <QTimer>

namespace ember::ui {
namespace {

constexpr int searchBoxHeight = theme::rowHeight + theme::gap;

/// The buttons that remove a list entry, and move it if it has rows of its own.
QWidget* entryButtons(const PropertyBinding& list, std::size_t index, std::size_t count) {
    auto* buttons = new QWidget;
    QBoxLayout* layout = rowLayout(buttons);
    layout->setSpacing(0);
    const model::Property& entry = list.property().element();
    const auto add = [&](const char* icon, const QString& verb,
                         void (*edit)(model::Object&, const model::PropertyPath&, std::size_t),
                         std::size_t at) {
        const QString action = verb.arg(QString::fromStdString(entry.label).toLower());
        QToolButton* button = iconButton(icon, action);
        button->setObjectName(
            QString("%1:%2").arg(icon, list.child(index).propertyPath().path().c_str()));
        QObject::connect(button, &QToolButton::clicked, button, [=] {
            list.edit(action,
                      [&](model::Object& object) { edit(object, list.propertyPath(), at); });
        });
        layout->addWidget(button);
    };
    const bool moves = !entry.fields.empty() && !entry.isInline;
    if (moves && index > 0)
        add("raise", QObject::tr("Move %1 up"), model::moveListEntryUp, index);
    if (moves && index + 1 < count)
        add("lower", QObject::tr("Move %1 down"), model::moveListEntryUp, index + 1);
    add("remove", QObject::tr("Remove %1"), model::removeListEntry, index);
    return buttons;
}

/// A text that changes whenever the rows for a value would.
std::string layoutOf(const model::Object& object, const model::Property& property,
                     const model::Value& value) {
    if (property.fields.empty())
        return "+";
    std::string marks = "(";
    for (std::size_t i = 0; i < value.as<model::Values>().size(); ++i) {
        const model::Property& child = property.child(i);
        marks += object.appliesIn(value, child)
                     ? layoutOf(object, child, value.as<model::Values>()[i])
                     : "-";
    }
    return marks + ')';
}

} // namespace

Inspector::Inspector(Session& session, CommandRegistry& commands)
    : session_(session), commands_(commands), takeSearch_(session), searchBox_(new QLineEdit(this)),
      footer_(new DiagnosticsFooter(session, this)) {
    setAccessibleName(tr("Inspector"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumWidth(290);

    const auto addFieldCommand = [&](const QString& text, const QString& shortcut,
                                     void (PropertyBinding::*act)() const) {
        const auto hovered = [this] {
            return std::find_if(rows_.begin(), rows_.end(),
                                [](const PropertyRow* row) { return row->underMouse(); });
        };
        commands.add({}, {.text = text,
                          .shortcuts = {shortcut},
                          .run = [=] { (PropertyBinding((*hovered())->binding()).*act)(); },
                          .enabled = [=, this] { return hovered() != rows_.end(); },
                          .scope = this});
    };
    addFieldCommand(tr("Key the hovered field"), "I", &PropertyBinding::insertKey);
    addFieldCommand(tr("Unkey the hovered field"), "Alt+I", &PropertyBinding::removeKey);
    addFieldCommand(tr("Reset the hovered field"), "Backspace", &PropertyBinding::reset);
    addSearchBox(commands);
    connect(&session, &Session::revealFieldRequested, this, &Inspector::reveal);

    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        // The search and the scroll position are kept between objects of one kind, to compare them.
        if (std::exchange(kind_, &active().kind()) != &active().kind()) {
            searchBox_->clear();
            verticalScrollBar()->setValue(0);
        }
        if (changes & (Session::Edited | Session::SelectionChanged | Session::TimeChanged))
            syncWithSession();
        if (changes & (Session::Edited | Session::SelectionChanged))
            refreshHeading();
    });
    syncWithSession();
    refreshHeading();
}

void Inspector::addSearchBox(CommandRegistry& commands) {
    searchBox_->setObjectName("propertySearch");
    searchBox_->setPlaceholderText(tr("Find a property"));
    searchBox_->setClearButtonEnabled(true);
    searchBox_->setFocusPolicy(Qt::ClickFocus);
    connect(searchBox_, &QLineEdit::textChanged, this, [this] {
        syncWithSession();
        refreshHeading();
    });
    connect(searchBox_, &QLineEdit::returnPressed, searchBox_, &QWidget::clearFocus);
    auto* escape = new QShortcut(QKeySequence(Qt::Key_Escape), searchBox_);
    escape->setContext(Qt::WidgetShortcut);
    connect(escape, &QShortcut::activated, searchBox_, [this] {
        searchBox_->clear();
        searchBox_->clearFocus();
    });
    commands.add("Edit", {tr("Find a property"), {"Ctrl+F"}, [this] {
                              searchBox_->setFocus();
                              searchBox_->selectAll();
                          }});
}

void Inspector::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    searchBox_->setGeometry(theme::gap, theme::gap / 2, viewport()->width() - 2 * theme::gap,
                            theme::rowHeight);
    placeFooter();
}

/// Diagnostics go below the page, so that no field moves from under the pointer when they change.
void Inspector::placeFooter() {
    const int footerHeight =
        footer_->isHidden() ? 0 : std::min(footer_->heightForWidth(width()), 2 * height() / 5);
    if (const QMargins wanted(0, searchBoxHeight, 0, footerHeight); viewportMargins() != wanted)
        setViewportMargins(wanted);
    footer_->setGeometry(0, height() - footerHeight, width(), footerHeight);
}

void Inspector::reveal(const QString& path) {
    if (const Result<model::PropertyPath> propertyPath =
            model::PropertyPath::find(active().kind(), path.toStdString())) {
        folds_.setFolded(active().kind(),
                         session_.selectedEntry() ? session_.selectedEntry()->property().label
                                                  : propertyPath->root().section,
                         false);
        folds_.setFolded(active().kind(), propertyPath->property().section, false);
    }
    searchBox_->clear();
    rebuild();
    syncWithSession();
    refreshHeading();

    // Parent rows precede their children, so the last row that contains the path is the closest.
    const auto row = std::find_if(rows_.rbegin(), rows_.rend(), [&](const PropertyRow* each) {
        return (path + '.')
            .startsWith(QString::fromStdString(each->binding().propertyPath().path() + '.'));
    });
    QWidget* target = title_;
    if (row != rows_.rend()) {
        (*row)->flash();
        target = *row;
    }
    QTimer::singleShot(0, target, [=, this] { ensureWidgetVisible(target, 0, height() / 3); });
}

void Inspector::focusLastEntry(const model::PropertyPath& list) {
    const auto row = std::find_if(rows_.rbegin(), rows_.rend(), [&](const PropertyRow* each) {
        return each->binding().propertyPath().isWithin(list);
    });
    if (row == rows_.rend() || list.property().element().type != model::ValueType::Text)
        return;
    if (auto* field = (*row)->findChild<QLineEdit*>())
        field->setFocus();
}

const model::Object& Inspector::active() const {
    return session_.document().at(inspectedObjects(session_).back());
}

std::string Inspector::subject() const {
    const std::optional<model::PropertyPath> part = session_.selectedEntry();
    return active().id + '\n' + active().kind().key + (part ? part->path() : "") + '\n' +
           searchBox_->text().toStdString();
}

std::string Inspector::structure() const {
    const model::Object& object = active();
    if (const std::optional<model::PropertyPath> part = session_.selectedEntry())
        return layoutOf(object, part->property(), object.value(*part));
    std::string text = std::to_string(static_cast<int>(object.transform.rotationMode));
    for (const model::Property& property : object.kind().properties)
        text += isListed(object, property)
                    ? layoutOf(object, property, object.value(model::PropertyPath(property)))
                    : "-";
    return text + parameterLayoutOf(session_.document(), object);
}

void Inspector::syncWithSession() {
    // Rows are not rebuilt during a drag, since a replaced field could never finish it.
    if (subject() != subject_ || (!session_.history().isInGesture() && structure() != structure_))
        rebuild();
    for (PropertyRow* row : rows_)
        row->refresh();
}

void Inspector::rebuild() {
    subject_ = subject();
    structure_ = structure();
    rows_.clear();

    auto* page = new QWidget;
    QBoxLayout* layout = columnLayout(page, theme::gap);
    layout->addWidget(makeHeading());
    if (kinds::toolOf<authoring::SettingsSearch>(active()))
        layout->addWidget(makeTakesBox(takeSearch_));

    if (model::sourcePropertyOf(active().kind())) {
        QPushButton* enter = textButton(tr("Edit the source"));
        enter->setObjectName("enterSource");
        connect(enter, &QPushButton::clicked, commands_.action(tr("Edit the source")),
                &QAction::trigger, Qt::QueuedConnection);
        layout->addWidget(enter);
    }
    if (const std::optional<model::PropertyPath> part = session_.selectedEntry())
        addListEntry(*layout, *part);
    else
        addProperties(*layout);
    layout->addStretch();
    replacePage(*this, page);
}

void Inspector::addListEntry(QBoxLayout& page, const model::PropertyPath& part) {
    QBoxLayout* section = addSection(page, part.property().label, false);
    const model::Value value = active().value(part);
    for (std::size_t i = 0; i < part.property().fields.size(); ++i) {
        const model::Property& field = part.property().fields[i];
        if (active().appliesIn(value, field))
            addRows(*section, {session_, part.child(i)}, QString::fromStdString(field.label), 0);
    }
}

void Inspector::addProperties(QBoxLayout& page) {
    const int headingRows = page.count();
    Sections sections;
    for (const bool secondary : {false, true}) {
        for (const model::Property* property : inspectorOrder(active().kind())) {
            if (property->secondary != secondary || !isListed(active(), *property) ||
                !isFound(*property))
                continue;
            if (sections.empty() || property->section != sections.back().first)
                sections.emplace_back(property->section,
                                      addSection(page, property->section, property->startsFolded));
            if (property->isMap)
                addParameterRows(*sections.back().second);
            else if (fillsItsSection(*property))
                addGroupRows(*sections.back().second, *property);
            else
                addRows(*sections.back().second, {session_, model::PropertyPath(*property)},
                        rowLabelOf(active(), *property), 0);
        }
        if (!secondary)
            addOperations(page, sections);
    }
    if (!searchBox_->text().isEmpty())
        page.addWidget(makeSearchHint(page.count() > headingRows));
}

bool Inspector::isFound(const model::Property& property) const {
    const auto hasName = [this](const model::Parameter& parameter) {
        return matchesSearch(QString::fromStdString(parameter.name), searchBox_->text());
    };
    return matchesSearch(property, searchBox_->text()) ||
           (property.isMap &&
            std::ranges::any_of(listedParametersOf(session_.document(), active()), hasName));
}

/// Each part of the group has its own fold, which is closed at first unless the part is in use.
void Inspector::addGroupRows(QBoxLayout& section, const model::Property& group) {
    const PropertyBinding binding(session_, model::PropertyPath(group));
    const model::Value value = active().value(binding.propertyPath());
    auto* heading =
        rows_.emplace_back(new PropertyRow(binding, QString::fromStdString(group.label), 0));
    section.addWidget(heading);
    heading->setHidden(group.fields.front().section.empty());

    const bool isWholeFound =
        matchesSearch(QString::fromStdString(group.label), searchBox_->text());
    std::string part;
    QBoxLayout* rows = &section;
    for (std::size_t i = 0; i < group.fields.size(); ++i) {
        const model::Property& field = group.fields[i];
        if (!active().appliesIn(value, field) ||
            !(isWholeFound || matchesSearch(field, searchBox_->text())))
            continue;
        if (std::exchange(part, field.section) != field.section)
            rows = addSection(section, part, !isPartInUse(active(), group, part), "part");
        addRows(*rows, binding.child(i), QString::fromStdString(field.label), 0);
    }
}

void Inspector::addParameterRows(QBoxLayout& section) {
    for (const model::Parameter& parameter : listedParametersOf(session_.document(), active()))
        section.addWidget(rows_.emplace_back(new PropertyRow(
            {session_, active(), parameter}, QString::fromStdString(parameter.name), 0)));
    if (QWidget* footer = makeParameterFooter(session_, active()))
        section.addWidget(footer);
}

void Inspector::addOperations(QBoxLayout& page, const Sections& sections) {
    for (const authoring::Operation& operation : kinds::authoringOf(active()).operations()) {
        const auto home =
            std::ranges::find(sections, operation.section, &Sections::value_type::first);
        if (matchesSearch(QString::fromStdString(operation.label), searchBox_->text()))
            (home == sections.end() ? page : *home->second)
                .addWidget(makeOperationButton(session_, [operation] { return operation; }));
    }
}

QWidget* Inspector::makeSearchHint(bool foundAny) const {
    QStringList hidden;
    for (const model::Property& property : active().kind().properties) {
        if (!active().applies(property) && matchesSearch(property, searchBox_->text()))
            hidden.append(QString::fromStdString(property.label));
    }
    hidden.removeDuplicates();
    for (const model::Property& property : active().kind().properties) {
        if (active().applies(property))
            hidden.removeOne(QString::fromStdString(property.label));
    }
    QLabel* hint = plainLabel(foundAny ? QString() : tr("No property matches."), "hint");
    if (!hidden.empty())
        hint->setText(tr("Hidden, because they do nothing with the current settings: %1.")
                          .arg(hidden.join(", ")));
    hint->setWordWrap(true);
    return hint;
}

QWidget* Inspector::makeHeading() {
    auto* heading = new QWidget;
    QBoxLayout* layout = columnLayout(heading, theme::gap);
    title_ = wrappingLabel({}, "title");
    QLabel* id = plainLabel(QString::fromStdString(active().id), "id");
    id->setToolTip(tr("The id that files and commands use for this object"));
    id->setTextInteractionFlags(Qt::TextSelectableByMouse);
    id->setFocusPolicy(Qt::ClickFocus);
    id->setMaximumWidth(140);

    const QString help = QString::fromStdString(active().kind().help);
    QLabel* hint = wrappingLabel(
        active().id == model::sceneId ? help + tr(" Select an object to edit it.") : help, "hint");
    auto* names = new QWidget;
    QBoxLayout* row = rowLayout(names);
    row->addWidget(title_, 1);
    row->addWidget(id);
    QToolButton* manual = iconButton("help", tr("Open the manual at this kind of object"));
    manual->setObjectName("kindHelp");
    connect(manual, &QToolButton::clicked, this,
            [this] { commands_.action(tr("Manual"))->trigger(); });
    row->addWidget(manual);
    layout->addWidget(names);
    layout->addWidget(hint);
    return heading;
}

QBoxLayout* Inspector::addSection(QBoxLayout& page, const std::string& title, bool startsFolded,
                                  const char* role) {
    QToolButton* header = iconButton("open", {});
    header->setObjectName(role);
    header->setText(QString::fromStdString(title));
    header->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    header->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    auto* body = new QWidget;
    body->setObjectName("sectionBody");
    page.addWidget(header);
    page.addWidget(body);

    const model::Kind* kind = &active().kind();
    const auto showFolding = [=, this] {
        const bool isFolded =
            folds_.isFolded(*kind, title, startsFolded) && searchBox_->text().isEmpty();
        body->setHidden(isFolded);
        header->setIcon(theme::icon(isFolded ? "closed" : "open"));
    };
    connect(header, &QToolButton::clicked, header, [=, this] {
        if (searchBox_->text().isEmpty())
            folds_.setFolded(*kind, title, !folds_.isFolded(*kind, title, startsFolded));
        showFolding();
    });
    showFolding();

    QBoxLayout* rows = columnLayout(body);
    rows->setSpacing(theme::gap / 2);
    return rows;
}

void Inspector::addRows(QBoxLayout& section, const PropertyBinding& binding, const QString& label,
                        int depth, QWidget* button) {
    const model::Property& property = binding.property();
    const bool isList = property.type == model::ValueType::List;
    if (isList) {
        const QString action = tr("Add %1").arg(QString::fromStdString(property.element().key));
        QToolButton* add = iconButton("add", action);
        add->setObjectName("add:" + QString::fromStdString(binding.propertyPath().path()));
        connect(add, &QToolButton::clicked, add, [=, this] {
            binding.edit(action, [&](model::Object& object) {
                model::insertListEntry(object, binding.propertyPath());
            });
            focusLastEntry(binding.propertyPath());
        });
        button = add;
    }
    section.addWidget(rows_.emplace_back(new PropertyRow(binding, label, depth, button)));
    if (property.fields.empty() || property.isInline)
        return;

    const model::Value value = active().value(binding.propertyPath());
    for (std::size_t i = 0; i < value.as<model::Values>().size(); ++i) {
        const QString name = QString::fromStdString(property.child(i).label);
        if (!isList) {
            if (active().appliesIn(value, property.child(i)))
                addRows(section, binding.child(i), name, depth + 1);
            continue;
        }
        addRows(section, binding.child(i), QString("%1 %2").arg(name).arg(i + 1), depth + 1,
                entryButtons(binding, i, value.as<model::Values>().size()));
    }
}

void Inspector::refreshHeading() {
    const model::Object& object = active();
    const std::size_t others = inspectedObjects(session_).size() - 1;
    const QString name =
        object.id == model::sceneId ? tr("Scene") : QString::fromStdString(object.displayName());
    title_->setText(others == 0 ? name : tr("%1 and %2 more").arg(name, QString::number(others)));

    footer_->showFor(object);
    placeFooter();
}

} // namespace ember::ui
