#include "ui/timeline/modifier_panel.h"

#include "core/hash.h"
#include "core/text.h"
#include "model/curve_edits.h"
#include "ui/theme/theme.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"

#include <QCheckBox>

namespace ember {
namespace {

const char* const addMenu = "Keys/Add a modifier";

/// Baking more frames than this would make a track too heavy to edit.
constexpr std::int64_t mostBakedFrames = 100'000;

} // namespace

ModifierPanel::ModifierPanel(Session& session, Commands& commands)
    : session_(session), commands_(commands) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::ClickFocus);
    setFixedWidth(240);
    addCommands();
    connect(&session, &Session::changed, this, &ModifierPanel::follow);
    rebuild();
}

void ModifierPanel::addCommands() {
    using Type = Modifier::Type;
    const auto hasKeys = [this] { return !session_.selectedKeys().empty(); };
    const std::vector<std::pair<QString, Modifier>> offered{
        {tr("Noise"), {.type = Type::Noise}},
        {tr("On twos"), {.type = Type::Stepped, .frames = 2}},
        {tr("On threes"), {.type = Type::Stepped, .frames = 3}},
        {tr("Cartoon filter"), {.type = Type::Cartoon}},
        {tr("Spring lag"), {.type = Type::Spring}},
        {tr("Expression"), {.type = Type::Expression, .code = "value + 0.2 * math.sin(6 * time)"}}};
    for (const auto& offer : offered)
        commands_.add(addMenu, {offer.first, {}, [=, this] { add(offer.second); }, {}, hasKeys});
    commands_.add("Keys",
                  {tr("Bake modifiers to keys"), {}, [this] { bake(std::nullopt); }, {}, hasKeys});
}

void ModifierPanel::add(Modifier modifier) {
    if (modifier.type == Modifier::Type::Stepped)
        modifier.fps = session_.settings().fps;

    session_.edit(tr("Add modifier"), [&](Document& document) {
        for (const auto& [track, times] : session_.selectedKeys()) {
            // Each track gets its own seed, or noise on X, Y and Z would run along a diagonal.
            if (findProperty(modifierProperties(), "seed")->appliesTo(&modifier))
                modifier.seed = static_cast<std::int64_t>(
                    Hasher().text(track.object).text(track.path).result() % 10'000);
            changeTracks(document, {{track, times}}, [&](const Channel& channel) {
                std::vector<Modifier> stack = channel.track->modifiers();
                if (stack.size() < mostModifiers)
                    stack.push_back(modifier);
                else
                    Q_EMIT session_.notice(
                        tr("A track takes at most %1 modifiers.").arg(mostModifiers));
                return channel.track->withModifiers(stack);
            });
        }
    });
    Q_EMIT added();
}

void ModifierPanel::bake(std::optional<std::size_t> count) {
    const SceneSettings settings = session_.settings();
    Interval range{0, settings.frames().timeOf(settings.frameCount())};
    for (const auto& [track, times] : session_.selectedKeys()) {
        const std::vector<Key>& keys = findChannel(session_.keyed(), track)->track->keys();
        range = {std::min(range.begin, keys.front().time), std::max(range.end, keys.back().time)};
    }
    if (settings.frames().indexAt(range.length()) > mostBakedFrames) {
        Q_EMIT session_.notice(
            tr("More than %1 frames are too many to bake.").arg(mostBakedFrames));
        return;
    }

    KeySelection baked;
    session_.edit(tr("Bake modifiers"), [&](Document& document) {
        changeTracks(document, session_.selectedKeys(), [&](const Channel& channel) {
            const std::size_t all = channel.track->modifiers().size();

            return all == 0 ? *channel.track
                            : bakeModifiers(channel, std::min(count.value_or(all), all),
                                            settings.frames(), range);
        });
        for (const auto& [track, times] : session_.selectedKeys())
            baked[track] = timesOf(*findChannel(document, track)->track);
    });
    session_.selectKeys(std::move(baked));
}

void ModifierPanel::previewStacks(std::size_t index,
                                  const std::function<void(std::vector<Modifier>&)>& change) {
    session_.preview([&](Document& document) {
        changeTracks(document, session_.selectedKeys(), [&](const Channel& channel) {
            std::vector<Modifier> stack = channel.track->modifiers();
            if (index < stack.size() && stack[index].type == shownTypes_.at(index))
                change(stack);
            return channel.track->withModifiers(stack);
        });
    });
}

const Channel* ModifierPanel::shownChannel() const {
    return shown_ ? findChannel(session_.keyed(), *shown_) : nullptr;
}

void ModifierPanel::follow() {
    const KeySelection& keys = session_.selectedKeys();
    const std::optional<TrackRef> track =
        keys.empty() ? std::nullopt : std::optional(keys.begin()->first);
    const bool sameTrack = std::exchange(shown_, track) == track;

    const std::vector<Modifier> stack =
        shownChannel() ? shownChannel()->track->modifiers() : std::vector<Modifier>();
    std::vector<Modifier::Type> types;
    std::transform(stack.begin(), stack.end(), std::back_inserter(types),
                   [](const Modifier& modifier) { return modifier.type; });
    if (std::exchange(shownTypes_, types) != types || !sameTrack)
        rebuild();
    for (const auto& refresh : refreshers_)
        refresh(stack);
}

void ModifierPanel::rebuild() {
    refreshers_.clear();
    auto* page = new QWidget;
    QBoxLayout* layout = columnLayout(page, theme::gap);
    layout->setSpacing(theme::gap / 2);

    const Channel* channel = shownChannel();
    QLabel* title = plainLabel(
        channel ? tr("Modifiers of %1")
                      .arg(QString::fromStdString(
                          labelIn(session_.document().at(shown_.value().object), channel->slot)))
                : tr("Select a key to add noise, stepping, a cartoon filter, spring lag or an "
                     "expression to its "
                     "track."),
        "hint");
    title->setWordWrap(true);
    QToolButton* plus = iconButton("add", tr("Add a modifier"));
    plus->setObjectName("add:modifier");
    plus->setEnabled(channel != nullptr);
    connect(plus, &QToolButton::clicked, this, [=, this] {
        commands_.menu(addMenu).popup(plus->mapToGlobal(plus->rect().bottomLeft()));
    });

    auto* heading = new QWidget;
    QBoxLayout* headingRow = rowLayout(heading);
    headingRow->addWidget(title, 1);
    headingRow->addWidget(plus, 0, Qt::AlignTop);
    layout->addWidget(heading);

    for (std::size_t i = 0; channel && i < channel->track->modifiers().size(); ++i) {
        const Modifier& modifier = channel->track->modifiers()[i];
        layout->addWidget(makeHeader(i, modifier));
        for (const Property& property : modifierProperties()) {
            if (property.applies && property.applies(&modifier))
                layout->addWidget(property.isCode ? makeCodeRow(i) : makeRow(i, property));
        }
    }
    layout->addStretch();
    replacePage(*this, page);
}

QWidget* ModifierPanel::makeHeader(std::size_t index, const Modifier& modifier) {
    auto* header = new QWidget;
    QBoxLayout* layout = rowLayout(header);

    auto* enabled = new QCheckBox(QString::fromStdString(
        labelFor(modifierProperties().front().get(&modifier).as<std::string>())));
    enabled->setObjectName(QString("modifier.%1.enabled").arg(index));
    enabled->setFocusPolicy(Qt::NoFocus);
    connect(enabled, &QCheckBox::clicked, this, [=, this](bool on) {
        previewStacks(index, [=](std::vector<Modifier>& stack) { stack[index].enabled = on; });
        session_.commit(tr("Toggle modifier"));
    });
    refreshers_.emplace_back(
        [=](const std::vector<Modifier>& stack) { enabled->setChecked(stack[index].enabled); });
    layout->addWidget(enabled);
    layout->addStretch();

    const auto addButton = [&](const QString& icon, const QString& help,
                               const std::function<void()>& act) {
        QToolButton* button = iconButton(icon, help);
        button->setObjectName(QString("modifier.%1.%2").arg(index).arg(icon));
        connect(button, &QToolButton::clicked, this, act);
        layout->addWidget(button);
    };
    if (index > 0) {
        addButton("up", tr("Move up the stack"), [=, this] {
            previewStacks(index, [=](std::vector<Modifier>& stack) {
                std::swap(stack[index], stack[index - 1]);
            });
            session_.commit(tr("Reorder modifiers"));
        });
    }
    addButton("bake", tr("Bake this modifier and those above it to keys"),
              [=, this] { bake(index + 1); });
    addButton("remove", tr("Remove modifier"), [=, this] {
        previewStacks(index, [=](std::vector<Modifier>& stack) {
            stack.erase(stack.begin() + static_cast<long>(index));
        });
        session_.commit(tr("Remove modifier"));
    });
    return header;
}

QWidget* ModifierPanel::makeCodeRow(std::size_t index) {
    auto* editor = new CodeEditor([=, this](const std::string& code) {
        previewStacks(index, [&](std::vector<Modifier>& stack) { stack[index].code = code; });
        session_.commit(tr("Change expression"));
    });
    editor->setObjectName(QString("modifier.%1.code").arg(index));
    refreshers_.emplace_back([=, this](const std::vector<Modifier>& stack) {
        const double value = shownChannel()->track->keyedValueAt(session_.time()).x;
        editor->showCode(stack[index].code,
                         runExpression(stack[index], value, session_.time(), 0).error);
    });
    return editor;
}

QWidget* ModifierPanel::makeRow(std::size_t index, const Property& property) {
    auto* field = new NumberField(property);
    field->setObjectName(
        QString("modifier.%1.%2").arg(index).arg(QString::fromStdString(property.key)));
    connect(field, &NumberField::previewed, this, [=, this, &property](double number) {
        // Seeds all change by the same amount, so that they stay distinct.
        const double shownNow = property
                                    .get(&findChannel(*session_.history().settled(), shown_.value())
                                              ->track->modifiers()[index])
                                    .as<double>();
        previewStacks(index, [&](std::vector<Modifier>& stack) {
            const double apart =
                property.key == "seed" ? property.get(&stack[index]).as<double>() - shownNow : 0;
            property.set(&stack[index], property.limited(number + apart));
        });
    });
    connect(field, &NumberField::committed, this,
            [this] { session_.commit(tr("Change modifier")); });
    connect(field, &NumberField::cancelled, &session_, &Session::cancel);
    refreshers_.emplace_back([=, &property](const std::vector<Modifier>& stack) {
        field->setValue(property.get(&stack[index]).as<double>());
    });

    auto* row = new QWidget;
    row->setToolTip(QString::fromStdString(property.help));
    QLabel* label = plainLabel(QString::fromStdString(property.label), "fieldLabel");
    label->setIndent(theme::rowHeight);
    label->setFixedWidth(104);
    QBoxLayout* layout = rowLayout(row);
    layout->addWidget(label);
    layout->addWidget(field);
    return row;
}

} // namespace ember
