#include "ui/timeline/key_fields.h"

#include "model/easing_properties.h"
#include "ui/widgets/common_widgets.h"

namespace ember::ui {
namespace {

model::Property keyFieldFormat(const char* key, const char* label, double dragStep) {
    model::Property format;
    format.key = key;
    format.label = label;
    format.dragStep = dragStep;
    return format;
}

} // namespace

KeyFields::KeyFields(Session& session) : session_(session), layout_(rowLayout(this)) {
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    const auto framesPerSecond = [this] { return session_.settings().frameRate().perSecond(); };
    add(
        keyFieldFormat("frame", "Key frame", 1),
        [=](const model::Track&, const curves::Key& key) {
            return toSeconds(key.time) * framesPerSecond();
        },
        [=](curves::Key& key, const curves::Key& first, double frame) {
            key.time += toTicks(frame / framesPerSecond()) - first.time;
        });
    add(
        keyFieldFormat("value", "Value", 0.01),
        [](const model::Track& track, const curves::Key& key) {
            return track.componentCount() == 1 ? std::optional(key.value.x) : std::nullopt;
        },
        [](curves::Key& key, const curves::Key&, double value) { key.value.x = value; });

    for (const model::Property& property : model::easingProperties()) {
        const curves::InterpolationMethod family = property.key == "overshoot"
                                                       ? curves::InterpolationMethod::Back
                                                       : curves::InterpolationMethod::Elastic;
        add(
            property,
            [&property, family](const model::Track&, const curves::Key& key) {
                return key.interpolation.method == family
                           ? std::optional(property.get(&key.easing).as<double>())
                           : std::nullopt;
            },
            [&property](curves::Key& key, const curves::Key&, double value) {
                property.set(&key.easing, value);
            });
    }

    connect(&session, &Session::changed, this, &KeyFields::refresh);
    refresh();
}

void KeyFields::add(const model::Property& format, decltype(Entry::read) read,
                    const WriteCallback& write) {
    auto* field = new NumberField(format);
    field->setObjectName("keyField:" + QString::fromStdString(format.key));
    field->setToolTip(QString::fromStdString(format.help));
    field->setFixedWidth(56);

    auto* box = new QWidget;
    QBoxLayout* layout = rowLayout(box);
    layout->addWidget(plainLabel(QString::fromStdString(format.label), "hint"));
    layout->addWidget(field);
    layout_->addWidget(box);
    entries_.push_back({box, field, read});

    connect(field, &NumberField::previewed, this, [=, this](double number) {
        selectionBeforeEdit_ = selectionBeforeEdit_.value_or(session_.selectedKeys());
        model::KeySelection moved;
        session_.preview([&](model::Document& document) {
            const auto first = model::firstKey(document, *selectionBeforeEdit_);
            const curves::Key before = first ? first->key : curves::Key();
            moved = model::changeKeys(
                document, *selectionBeforeEdit_,
                [&](curves::Key& key, const model::TrackRef&, const model::Track& track) {
                    if (read(track, key))
                        write(key, before, number);
                });
        });
        session_.selectKeys(std::move(moved));
    });
    connect(field, &NumberField::committed, this, [this] {
        selectionBeforeEdit_.reset();
        session_.commit(tr("Change keys"));
    });
    connect(field, &NumberField::cancelled, this, [this] {
        session_.cancel();
        session_.selectKeys(
            std::exchange(selectionBeforeEdit_, std::nullopt).value_or(session_.selectedKeys()));
    });
}

void KeyFields::refresh() {
    const auto first = model::firstKey(session_.keyedDocument(), session_.selectedKeys());
    for (const Entry& entry : entries_) {
        const std::optional<double> number =
            first ? entry.read(*first->channel->track, first->key) : std::nullopt;
        if (number)
            entry.field->setValue(*number);
        if (!selectionBeforeEdit_)
            entry.box->setVisible(number.has_value());
    }
}

} // namespace ember::ui
