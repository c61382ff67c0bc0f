#include "ui/timeline/modifier_panel.h"

#include "core/hash.h"
#include "core/text.h"
#include "model/curve_edits.h"
#include "ui/theme/theme.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>

namespace ember::ui {
namespace {

const char* const addModifierMenu = "Keys/Add a modifier";

/// Baking more frames than this would make a track too heavy to edit.
constexpr std::int64_t maxBakedFrames = 100'000;

} // namespace

ModifierPanel::ModifierPanel(Session& session, CommandRegistry& commands)
    : session_(session), commands_(commands) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::ClickFocus);
    setFixedWidth(240);
    addCommands();
    connect(&session, &Session::changed, this, &ModifierPanel::syncWithSession);
    rebuild();
}

void ModifierPanel::addCommands() {
    using Type = model::Modifier::Type;
    const auto hasKeys = [this] { return !session_.selectedKeys().empty(); };
    const std::vector<std::pair<QString, model::Modifier>> presets{
        {tr("Noise"), {.type = Type::Noise}},
        {tr("On twos"), {.type = Type::Stepped, .frames = 2}},
        {tr("On threes"), {.type = Type::Stepped, .frames = 3}},
        {tr("Cartoon filter"), {.type = Type::Cartoon}},
        {tr("Spring lag"), {.type = Type::Spring}},
        {tr("Expression"), {.type = Type::Expression, .code = "value + 0.2 * math.sin(6 * time)"}}};
    for (const auto& preset : presets)
        commands_.add(addModifierMenu,
                      {preset.first, {}, [=, this] { add(preset.second); }, {}, hasKeys});
    commands_.add("Keys",
                  {tr("Bake modifiers to keys"), {}, [this] { bake(std::nullopt); }, {}, hasKeys});
}

void ModifierPanel::add(model::Modifier modifier) {
    if (modifier.type == model::Modifier::Type::Stepped)
        modifier.fps = session_.settings().fps;

    session_.edit(tr("Add modifier"), [&](model::Document& document) {
        for (const auto& [track, times] : session_.selectedKeys()) {
            // Each track gets its own seed, or noise on X, Y and Z would run along a diagonal.
            if (model::findProperty(model::modifierProperties(), "seed")->appliesTo(&modifier))
                modifier.seed = static_cast<std::int64_t>(
                    Hasher().text(track.object).text(track.path).result() % 10'000);
            model::changeTracks(document, {{track, times}}, [&](const model::Channel& channel) {
                std::vector<model::Modifier> stack = channel.track->modifiers();
                if (stack.size() < model::maxModifiers)
                    stack.push_back(modifier);
                else
                    Q_EMIT session_.statusMessage(
                        tr("A track takes at most %1 modifiers.").arg(model::maxModifiers));
                return channel.track->withModifiers(stack);
            });
        }
    });
    Q_EMIT modifierAdded();
}

void ModifierPanel::bake(std::optional<std::size_t> count) {
    const model::SceneSettings settings = session_.settings();
    Interval range{0, settings.frameRate().timeOf(settings.frameCount())};
    for (const auto& [track, times] : session_.selectedKeys()) {
        const curves::KeyList& keys =
            model::findChannel(session_.keyedDocument(), track)->track->keys();
        range = {std::min(range.begin, keys.front().time), std::max(range.end, keys.back().time)};
    }
    if (settings.frameRate().indexAt(range.length()) > maxBakedFrames) {
        Q_EMIT session_.statusMessage(
            tr("More than %1 frames are too many to bake.").arg(maxBakedFrames));
        return;
    }

    model::KeySelection baked;
    const bool isAccepted = session_.edit(tr("Bake modifiers"), [&](model::Document& document) {
        model::changeTracks(document, session_.selectedKeys(), [&](const model::Channel& channel) {
            const std::size_t all = channel.track->modifiers().size();

            return all == 0 ? *channel.track
                            : model::bakeModifiers(channel, std::min(count.value_or(all), all),
                                                   settings.frameRate(), range);
        });
        for (const auto& [track, times] : session_.selectedKeys())
            baked[track] = model::keyTimesOf(*model::findChannel(document, track)->track);
    });
    if (isAccepted)
        session_.selectKeys(std::move(baked));
}

void ModifierPanel::previewStackEdit(
    std::size_t index, const std::function<void(std::vector<model::Modifier>&)>& change) {
    session_.preview([&](model::Document& document) {
        model::changeTracks(document, session_.selectedKeys(), [&](const model::Channel& channel) {
            std::vector<model::Modifier> stack = channel.track->modifiers();
            if (index < stack.size() && stack[index].type == shownTypes_.at(index))
                change(stack);
            return channel.track->withModifiers(stack);
        });
    });
}

const model::Channel* ModifierPanel::shownChannel() const {
    return shown_ ? model::findChannel(session_.keyedDocument(), *shown_) : nullptr;
}

void ModifierPanel::syncWithSession() {
    const model::KeySelection& keys = session_.selectedKeys();
    const std::optional<model::TrackRef> track =
        keys.empty() ? std::nullopt : std::optional(keys.begin()->first);
    const bool sameTrack = std::exchange(shown_, track) == track;

    const std::vector<model::Modifier> stack =
        shownChannel() ? shownChannel()->track->modifiers() : std::vector<model::Modifier>();
    std::vector<model::Modifier::Type> types;
    std::transform(stack.begin(), stack.end(), std::back_inserter(types),
                   [](const model::Modifier& modifier) { return modifier.type; });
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

    const model::Channel* channel = shownChannel();
    QLabel* title = plainLabel(
        channel ? tr("Modifiers of %1")
                      .arg(QString::fromStdString(model::propertyLabelOf(
                          session_.document().at(shown_.value().object), channel->propertyPath)))
                : tr("Select a key to add noise, stepping, a cartoon filter, spring lag or an "
                     "expression to its track."),
        "hint");
    title->setWordWrap(true);
    QToolButton* plus = iconButton("add", tr("Add a modifier"));
    plus->setObjectName("add:modifier");
    plus->setEnabled(channel != nullptr);
    connect(plus, &QToolButton::clicked, this, [=, this] {
        commands_.menu(addModifierMenu).popup(plus->mapToGlobal(plus->rect().bottomLeft()));
    });

    auto* heading = new QWidget;
    QBoxLayout* headingRow = rowLayout(heading);
    headingRow->addWidget(title, 1);
    headingRow->addWidget(plus, 0, Qt::AlignTop);
    layout->addWidget(heading);

    for (std::size_t i = 0; channel && i < channel->track->modifiers().size(); ++i) {
        const model::Modifier& modifier = channel->track->modifiers()[i];
        layout->addWidget(makeHeader(i, modifier));
        for (const model::Property& property : model::modifierProperties()) {
            if (property.applies && property.applies(&modifier))
                layout->addWidget(property.isCode ? makeCodeRow(i) : makeRow(i, property));
        }
    }
    layout->addStretch();
    replacePage(*this, page);
}

QWidget* ModifierPanel::makeHeader(std::size_t index, const model::Modifier& modifier) {
    auto* header = new QWidget;
    QBoxLayout* layout = rowLayout(header);

    auto* enabled = new QCheckBox(QString::fromStdString(
        labelFor(model::modifierProperties().front().get(&modifier).as<std::string>())));
    enabled->setObjectName(QString("modifier.%1.enabled").arg(index));
    enabled->setFocusPolicy(Qt::NoFocus);
    connect(enabled, &QCheckBox::clicked, this, [=, this](bool on) {
        previewStackEdit(index,
                         [=](std::vector<model::Modifier>& stack) { stack[index].enabled = on; });
        session_.commit(tr("Toggle modifier"));
    });
    refreshers_.emplace_back([=](const std::vector<model::Modifier>& stack) {
        enabled->setChecked(stack[index].enabled);
    });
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
            previewStackEdit(index, [=](std::vector<model::Modifier>& stack) {
                std::swap(stack[index], stack[index - 1]);
            });
            session_.commit(tr("Reorder modifiers"));
        });
    }
    addButton("bake", tr("Bake this modifier and those above it to keys"),
              [=, this] { bake(index + 1); });
    addButton("remove", tr("Remove modifier"), [=, this] {
        previewStackEdit(index, [=](std::vector<model::Modifier>& stack) {
            stack.erase(stack.begin() + static_cast<std::ptrdiff_t>(index));
        });
        session_.commit(tr("Remove modifier"));
    });
    return header;
}

QWidget* ModifierPanel::makeCodeRow(std::size_t index) {
    auto* editor = new CodeEditor([=, this](const std::string& code) {
        previewStackEdit(index,
                         [&](std::vector<model::Modifier>& stack) { stack[index].code = code; });
        session_.commit(tr("Change expression"));
    });
    editor->setObjectName(QString("modifier.%1.code").arg(index));
    refreshers_.emplace_back([=, this](const std::vector<model::Modifier>& stack) {
        const double value = shownChannel()->track->keyedValueAt(session_.time()).x;
        editor->setCode(stack[index].code,
                        model::runExpression(stack[index], value, session_.time(), 0).error);
    });
    return editor;
}

QWidget* ModifierPanel::makeRow(std::size_t index, const model::Property& property) {
    auto* field = new NumberField(property);
    field->setObjectName(
        QString("modifier.%1.%2").arg(index).arg(QString::fromStdString(property.key)));
    connect(field, &NumberField::previewed, this, [=, this, &property](double number) {
        // Seeds all change by the same amount, so that they stay distinct.
        const double committedValue =
            property
                .get(&model::findChannel(*session_.history().committed(), shown_.value())
                          ->track->modifiers()[index])
                .as<double>();
        previewStackEdit(index, [&](std::vector<model::Modifier>& stack) {
            const double seedOffset =
                property.key == "seed" ? property.get(&stack[index]).as<double>() - committedValue
                                       : 0;
            property.set(&stack[index], property.clamped(number + seedOffset));
        });
    });
    connect(field, &NumberField::committed, this,
            [this] { session_.commit(tr("Change modifier")); });
    connect(field, &NumberField::cancelled, &session_, &Session::cancel);
    refreshers_.emplace_back([=, this, &property](const std::vector<model::Modifier>& stack) {
        field->setValue(property.get(&stack[index]).as<double>());
        field->setFrameRate(session_.settings().frameRate().perSecond());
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

} // namespace ember::ui
