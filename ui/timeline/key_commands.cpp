#include "ui/timeline/key_commands.h"

#include "model/curve_edits.h"
#include "ui/widgets/small_widgets.h"

namespace ember {
namespace {

/// Adds commands that act on the selected keys, each as one undo step.
class KeyMenu {
public:
    using Change = std::function<void(Document&, const KeySelection&)>;
    using Holds = std::function<bool(const Track&, const Key&)>;

    KeyMenu(Commands& commands, Session& session, QWidget& scope)
        : commands_(commands), session_(&session), scope_(scope) {}

    /// If `isChecked` is given, the entry is ticked when it is true for the first selected key.
    void add(const QString& menu, const QString& text, const QStringList& shortcuts,
             const Change& change, const Holds& holds = {}) {
        Session* session = session_;
        Command command{text, shortcuts, [=] {
                            const KeySelection keys = session->selectedKeys();
                            session->edit(text,
                                          [&](Document& document) { change(document, keys); });
                        }};
        command.enabled = [=] { return !session->selectedKeys().empty(); };
        command.scope = &scope_;
        if (holds) {
            command.checked = [=] {
                const auto first = firstKey(session->keyed(), session->selectedKeys());
                return first && holds(*first->channel->track, *first->key);
            };
        }
        commands_.add(menu, std::move(command));
    }

private:
    Commands& commands_;
    Session* session_;
    QWidget& scope_;
};

void addInterpolations(KeyMenu& menu) {
    for (const Interpolation interpolation : allInterpolations()) {
        const QString title = optionLabel(nameOf(interpolation));
        const QString family =
            interpolation.isEasing() ? '/' + title.section(' ', 0, 0) : QString();
        menu.add(
            "Keys/Interpolation" + family, title, {},
            [=](Document& document, const KeySelection& keys) {
                changeKeys(document, keys, [=](Key& key, const TrackRef&, const Track&) {
                    key.interpolation = interpolation;
                });
            },
            [=](const Track&, const Key& key) { return key.interpolation == interpolation; });
    }
}

void addHandleTypes(KeyMenu& menu) {
    for (std::size_t i = 0; i < handleTypeNames().size(); ++i) {
        const auto type = static_cast<HandleType>(i);
        menu.add(
            "Keys/Handles", optionLabel(handleTypeNames()[i]), {},
            [=](Document& document, const KeySelection& keys) {
                setHandleType(document, keys, type);
            },
            [=](const Track&, const Key& key) { return key.handleType == type; });
    }
}

void addEnds(KeyMenu& menu, const QString& title, const QString& suffix, End Ends::*side) {
    for (std::size_t i = 0; i < endNames().size(); ++i) {
        const auto end = static_cast<End>(i);
        menu.add(
            "Keys/" + title, optionLabel(endNames()[i]) + suffix, {},
            [=](Document& document, const KeySelection& keys) {
                changeTracks(document, keys, [=](const Channel& channel) {
                    Ends ends = channel.track->ends();
                    ends.*side = end;
                    return channel.track->withEnds(ends);
                });
            },
            [=](const Track& track, const Key&) { return track.ends().*side == end; });
    }
}

void reverseSelectedKeys(Session& session) {
    KeySelection reversed;
    session.edit(QObject::tr("Reverse keys"), [&](Document& document) {
        reversed = reverseKeys(document, session.selectedKeys());
    });
    session.selectKeys(std::move(reversed));
}

void askToReduce(Session& session, QWidget& parent) {
    const std::optional<double> tolerance = askNumber(
        parent, QObject::tr("Reduce keys"),
        QObject::tr("Tolerance, in the curves' own units, or in degrees for an orientation"), 0.01,
        0, 1000);
    if (!tolerance)
        return;

    const std::size_t before = countOf(session.selectedKeys());
    session.edit(QObject::tr("Reduce keys"), [&](Document& document) {
        for (const auto& entry : session.selectedKeys())
            changeTracks(document, {entry}, [&](const Channel& channel) {
                return reduceKeys(*channel.track, entry.second, *tolerance);
            });
    });
    Q_EMIT session.notice(
        QObject::tr("%1 of %2 keys are left.").arg(countOf(session.selectedKeys())).arg(before));
}

void filterRotations(Document& document, const KeySelection& keys) {
    for (const auto& [track, times] : keys) {
        if (track.path.starts_with("rotation."))
            document.modify(track.object, filterEulerAngles);
    }
}

} // namespace

void addKeyCommands(Commands& commands, Session& session, QWidget& scope) {
    KeyMenu menu(commands, session, scope);
    menu.add("Keys", QObject::tr("Delete keys"), {"Delete", "X", "Backspace"}, removeKeys);
    commands.menu("Keys").addSeparator();
    addInterpolations(menu);
    addHandleTypes(menu);
    addEnds(menu, QObject::tr("Before the first key"), QObject::tr(" before"), &Ends::before);
    addEnds(menu, QObject::tr("After the last key"), QObject::tr(" after"), &Ends::after);

    const auto hasKeys = [&] { return !session.selectedKeys().empty(); };
    commands.menu("Keys").addSeparator();
    commands.add(
        "Keys",
        {QObject::tr("Reverse keys"), {}, [&] { reverseSelectedKeys(session); }, {}, hasKeys});
    commands.add(
        "Keys",
        {QObject::tr("Reduce keys…"), {}, [&] { askToReduce(session, scope); }, {}, hasKeys});
    menu.add("Keys", QObject::tr("Euler filter"), {}, filterRotations);
}

} // namespace ember
