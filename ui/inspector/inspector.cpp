#include "ui/inspector/inspector.h"

#include "core/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

namespace ember {

namespace {

/// To remove an entry of a list, and to move it up if it has fields of its own.
QWidget* entryButtons(const Binding& list, std::size_t index) {
    auto* buttons = new QWidget;
    QBoxLayout* layout = rowLayout(buttons);
    layout->setSpacing(0);
    const Property& entry = list.property().element();
    const auto add = [&](const char* icon, const QString& verb,
                         void (*edit)(Object&, const Slot&, std::size_t)) {
        const QString action = verb.arg(QString::fromStdString(entry.label).toLower());
        QToolButton* button = iconButton(icon, action);
        button->setObjectName(QString("%1:%2").arg(icon, list.child(index).slot().path().c_str()));
        QObject::connect(button, &QToolButton::clicked, button, [=] {
            list.edit(action, [&](Object& object) { edit(object, list.slot(), index); });
        });
        layout->addWidget(button);
    };
    if (index > 0 && !entry.fields.empty())
        add("raise", QObject::tr("Move %1 up"), raiseListEntry);
    add("remove", QObject::tr("Remove %1"), removeListEntry);
    return buttons;
}

/// A mark for each property, nested ones too, that tells whether it applies.
std::string applicability(const Object& object, const Properties& properties) {
    std::string marks;
    for (const Property& property : properties) {
        marks += object.applies(property) ? '+' : '-';
        marks += applicability(object, property.fields);
    }
    return marks;
}

} // namespace

Inspector::Inspector(Session& session, Commands& commands) : session_(session) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumWidth(290);

    const auto addFieldCommand = [&](const QString& text, const QString& shortcut,
                                     void (Binding::*act)() const) {
        const auto hovered = [this] {
            return std::find_if(rows_.begin(), rows_.end(),
                                [](const PropertyRow* row) { return row->underMouse(); });
        };
        commands.add({}, {.text = text,
                          .shortcuts = {shortcut},
                          .run = [=] { (Binding((*hovered())->binding()).*act)(); },
                          .enabled = [=, this] { return hovered() != rows_.end(); },
                          .scope = this});
    };
    addFieldCommand(tr("Key the hovered field"), "I", &Binding::insertKey);
    addFieldCommand(tr("Unkey the hovered field"), "Alt+I", &Binding::removeKey);
    addFieldCommand(tr("Reset the hovered field"), "Backspace", &Binding::reset);

    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & (Session::Edited | Session::Selected | Session::TimeMoved))
            follow();
        if (changes & (Session::Edited | Session::Selected))
            refreshHeading();
    });
    follow();
    refreshHeading();
}

const Object& Inspector::active() const {
    return session_.document().at(inspectedObjects(session_).back());
}

std::string Inspector::structure() const {
    const Object& object = active();
    std::string text = object.id + '\n' + object.kind().key;
    text += applicability(object, object.kind().properties);
    for (const Slot& list : slotsOfType(object, ValueType::List))
        text += std::to_string(object.value(list).as<Values>().size()) + ',';
    return text;
}

void Inspector::follow() {
    if (std::string now = structure(); now != structure_) {
        structure_ = std::move(now);
        rebuild();
    }
    for (PropertyRow* row : rows_)
        row->refresh();
}

void Inspector::rebuild() {
    rows_.clear();

    auto* page = new QWidget;
    QBoxLayout* layout = columnLayout(page, theme::gap);
    layout->addWidget(makeHeading());

    QBoxLayout* section = nullptr;
    std::string title;
    for (const bool secondary : {false, true}) {
        for (const Property& property : active().kind().properties) {
            if (property.secondary != secondary || !active().applies(property))
                continue;
            if (!section || property.section != title) {
                title = property.section;
                section = addSection(*layout, title);
            }
            addRows(*section, {session_, Slot(property)}, QString::fromStdString(property.label),
                    0);
        }
    }
    layout->addStretch();
    replacePage(*this, page);
}

QWidget* Inspector::makeHeading() {
    auto* heading = new QWidget;
    QBoxLayout* layout = columnLayout(heading, theme::gap);
    title_ = plainLabel({}, "title");
    warnings_ = plainLabel({}, "warning");

    const QString help = QString::fromStdString(active().kind().help);
    QLabel* hint = plainLabel(
        active().id == sceneId ? help + tr(" Select an object to edit it.") : help, "hint");
    for (QLabel* label : {title_, hint, warnings_}) {
        label->setWordWrap(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        layout->addWidget(label);
    }
    return heading;
}

QBoxLayout* Inspector::addSection(QBoxLayout& page, const std::string& title) {
    QToolButton* header = iconButton("open", {});
    header->setObjectName("section");
    header->setText(QString::fromStdString(title));
    header->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    header->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    auto* body = new QWidget;
    page.addWidget(header);
    page.addWidget(body);

    const auto showFolding = [=, this] {
        body->setHidden(folded_.contains(title));
        header->setIcon(theme::icon(folded_.contains(title) ? "closed" : "open"));
    };
    connect(header, &QToolButton::clicked, header, [=, this] {
        if (folded_.erase(title) == 0)
            folded_.insert(title);
        showFolding();
    });
    showFolding();

    QBoxLayout* rows = columnLayout(body);
    rows->setSpacing(theme::gap / 2);
    return rows;
}

void Inspector::addRows(QBoxLayout& section, const Binding& binding, const QString& label,
                        int depth, QWidget* button) {
    const Property& property = binding.property();
    const bool isList = property.type == ValueType::List;
    if (isList) {
        const QString action = tr("Add %1").arg(QString::fromStdString(property.element().key));
        QToolButton* add = iconButton("add", action);
        add->setObjectName("add:" + QString::fromStdString(binding.slot().path()));
        connect(add, &QToolButton::clicked, add, [=] {
            binding.edit(action, [&](Object& object) { insertListEntry(object, binding.slot()); });
        });
        button = add;
    }
    section.addWidget(rows_.emplace_back(new PropertyRow(binding, label, depth, button)));
    if (property.fields.empty())
        return;

    const std::size_t count = binding.value().as<Values>().size();
    for (std::size_t i = 0; i < count; ++i) {
        const QString name = QString::fromStdString(property.child(i).label);
        if (!isList) {
            if (active().applies(property.child(i)))
                addRows(section, binding.child(i), name, depth + 1);
            continue;
        }
        addRows(section, binding.child(i), QString("%1 %2").arg(name).arg(i + 1), depth + 1,
                entryButtons(binding, i));
    }
}

void Inspector::refreshHeading() {
    const Object& object = active();
    const std::size_t others = inspectedObjects(session_).size() - 1;
    const QString name =
        object.id == sceneId ? tr("Scene") : QString::fromStdString(object.displayName());
    title_->setText(others == 0 ? name : tr("%1 and %2 more").arg(name, QString::number(others)));
    title_->setToolTip(object.id == sceneId
                           ? QString()
                           : tr("<p>Its id in files and commands: %1</p>")
                                 .arg(QString::fromStdString(object.id).toHtmlEscaped()));

    QStringList lines;
    for (const Fault& warning : session_.warnings()) {
        if (&warning.objectIn(session_.document()) == &object)
            lines.append(QString::fromStdString(labelFor(warning.path) + ": " + warning.cause));
    }
    warnings_->setText(lines.join('\n'));
    warnings_->setVisible(!lines.empty());
}

} // namespace ember
