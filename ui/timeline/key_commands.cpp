#include "ui/timeline/key_commands.h"

#include "kinds/all_authoring.h"
#include "model/curve_edits.h"
#include "ui/widgets/common_widgets.h"

namespace ember::ui {
namespace {

/// Adds commands that act on the selected keys, each as one undo step.
class KeyCommandBuilder {
public:
    using Change = std::function<void(model::Document&, const model::KeySelection&)>;
    using KeyPredicate = std::function<bool(const model::Track&, const curves::Key&)>;

    KeyCommandBuilder(CommandRegistry& commands, Session& session, QWidget& scope)
        : commands_(commands), session_(&session), scope_(scope) {}

    /// If `isChecked` is given, the entry is ticked when it is true for the first selected key.
    void add(const QString& menu, const QString& text, const QStringList& shortcuts,
             const Change& change, const KeyPredicate& isChecked = {}) {
        Session* session = session_;
        Command command{text, shortcuts, [=] {
                            const model::KeySelection keys = session->selectedKeys();
                            session->edit(
                                text, [&](model::Document& document) { change(document, keys); });
                        }};
        command.enabled = [=] { return !session->selectedKeys().empty(); };
        command.scope = &scope_;
        if (isChecked) {
            command.checked = [=] {
                const auto first =
                    model::firstKey(session->keyedDocument(), session->selectedKeys());
                return first && isChecked(*first->channel->track, first->key);
            };
        }
        commands_.add(menu, std::move(command));
    }

private:
    CommandRegistry& commands_;
    Session* session_;
    QWidget& scope_;
};

void addInterpolations(KeyCommandBuilder& menu) {
    for (const curves::Interpolation interpolation : curves::allInterpolations()) {
        const QString title = optionLabel(curves::nameOf(interpolation));
        const QString family =
            interpolation.isEasing() ? '/' + title.section(' ', 0, 0) : QString();
        menu.add(
            "Keys/Interpolation" + family, title, {},
            [=](model::Document& document, const model::KeySelection& keys) {
                model::changeKeys(document, keys,
                                  [=](curves::Key& key, const model::TrackRef&,
                                      const model::Track&) { key.interpolation = interpolation; });
            },
            [=](const model::Track&, const curves::Key& key) {
                return key.interpolation == interpolation;
            });
    }
}

void addHandleTypes(KeyCommandBuilder& menu) {
    for (std::size_t i = 0; i < curves::handleTypeNames().size(); ++i) {
        const auto type = static_cast<curves::HandleType>(i);
        menu.add(
            "Keys/Handles", optionLabel(curves::handleTypeNames()[i]), {},
            [=](model::Document& document, const model::KeySelection& keys) {
                model::setHandleType(document, keys, type);
            },
            [=](const model::Track&, const curves::Key& key) { return key.handleType == type; });
    }
}

void addExtrapolationModes(KeyCommandBuilder& menu, const QString& title, const QString& suffix,
                           curves::ExtrapolationMode curves::Extrapolation::*side) {
    for (std::size_t i = 0; i < curves::extrapolationModeNames().size(); ++i) {
        const auto end = static_cast<curves::ExtrapolationMode>(i);
        menu.add(
            "Keys/" + title, optionLabel(curves::extrapolationModeNames()[i]) + suffix, {},
            [=](model::Document& document, const model::KeySelection& keys) {
                model::changeTracks(document, keys, [=](const model::Channel& channel) {
                    curves::Extrapolation ends = channel.track->extrapolation();
                    ends.*side = end;
                    return channel.track->withExtrapolation(ends);
                });
            },
            [=](const model::Track& track, const curves::Key&) {
                return track.extrapolation().*side == end;
            });
    }
}

void reverseSelectedKeys(Session& session) {
    model::KeySelection reversed;
    session.edit(QObject::tr("Reverse keys"), [&](model::Document& document) {
        reversed = model::reverseKeys(document, session.selectedKeys());
    });
    session.selectKeys(std::move(reversed));
}

void promptToReduceKeys(Session& session, QWidget& parent) {
    const std::optional<double> tolerance = promptForNumber(
        parent, QObject::tr("Reduce keys"),
        QObject::tr("Tolerance, in the curves' own units, or in degrees for an orientation"), 0.01,
        0, 1000);
    if (!tolerance)
        return;

    const std::size_t before = model::countKeys(session.selectedKeys());
    session.edit(QObject::tr("Reduce keys"), [&](model::Document& document) {
        for (const auto& entry : session.selectedKeys())
            model::changeTracks(document, {entry}, [&](const model::Channel& channel) {
                return model::reduceKeys(*channel.track, entry.second, *tolerance);
            });
    });
    Q_EMIT session.statusMessage(QObject::tr("%1 of %2 keys are left.")
                                     .arg(model::countKeys(session.selectedKeys()))
                                     .arg(before));
}

void applyEulerFilter(model::Document& document, const model::KeySelection& keys) {
    for (const auto& [track, times] : keys) {
        if (track.path.starts_with("rotation."))
            document.modify(track.object, model::filterEulerAngles);
    }
}

void deleteKeysAndBursts(Session& session) {
    const model::KeySelection keys = session.selectedKeys();
    const authoring::BarSelection items = session.selectedBars();
    session.selectBars({});
    session.edit(keys.empty() ? QObject::tr("Delete bursts") : QObject::tr("Delete keys"),
                 [&](model::Document& document) {
                     model::removeKeys(document, keys);
                     authoring::removeBursts(kinds::allAuthoring(), document, items);
                 });
}

} // namespace

void addKeyCommands(CommandRegistry& commands, Session& session, QWidget& scope) {
    KeyCommandBuilder menu(commands, session, scope);
    const auto canDelete = [&] {
        return !session.selectedKeys().empty() ||
               std::ranges::any_of(session.selectedBars(), [](const authoring::BarItem& item) {
                   return item.burst.has_value();
               });
    };
    commands.add("Keys", {.text = QObject::tr("Delete keys"),
                          .shortcuts = {"Delete", "X", "Backspace"},
                          .run = [&] { deleteKeysAndBursts(session); },
                          .enabled = canDelete,
                          .scope = &scope});
    commands.menu("Keys").addSeparator();
    addInterpolations(menu);
    addHandleTypes(menu);
    addExtrapolationModes(menu, QObject::tr("Before the first key"), QObject::tr(" before"),
                          &curves::Extrapolation::before);
    addExtrapolationModes(menu, QObject::tr("After the last key"), QObject::tr(" after"),
                          &curves::Extrapolation::after);

    const auto hasKeys = [&] { return !session.selectedKeys().empty(); };
    commands.menu("Keys").addSeparator();
    commands.add(
        "Keys",
        {QObject::tr("Reverse keys"), {}, [&] { reverseSelectedKeys(session); }, {}, hasKeys});
    commands.add("Keys", {QObject::tr("Reduce keys…"),
                          {},
                          [&] { promptToReduceKeys(session, scope); },
                          {},
                          hasKeys});
    menu.add("Keys", QObject::tr("Euler filter"), {}, applyEulerFilter);
}

} // namespace ember::ui
