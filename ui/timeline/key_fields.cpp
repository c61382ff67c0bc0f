#include "ui/timeline/key_fields.h"

#include "model/easing_properties.h"
#include "ui/widgets/small_widgets.h"

namespace ember {
namespace {

Property numberFormat(const char* key, const char* label, double dragStep) {
    Property format;
    format.key = key;
    format.label = label;
    format.dragStep = dragStep;
    return format;
}

} // namespace

KeyFields::KeyFields(Session& session) : session_(session), layout_(rowLayout(this)) {
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    const auto framesPerSecond = [this] { return session_.settings().frames().perSecond(); };
    add(
        numberFormat("frame", "Key frame", 1),
        [=](const Track&, const Key& key) { return toSeconds(key.time) * framesPerSecond(); },
        [=](Key& key, const Key& first, double frame) {
            key.time += toTicks(frame / framesPerSecond()) - first.time;
        });
    add(
        numberFormat("value", "Value", 0.01),
        [](const Track& track, const Key& key) {
            return track.width() == 1 ? std::optional(key.value.x) : std::nullopt;
        },
        [](Key& key, const Key&, double value) { key.value.x = value; });

    for (const Property& property : easingProperties()) {
        const Method family = property.key == "overshoot" ? Method::Back : Method::Elastic;
        add(
            property,
            [&property, family](const Track&, const Key& key) {
                return key.interpolation.method == family
                           ? std::optional(property.get(&key.easing).as<double>())
                           : std::nullopt;
            },
            [&property](Key& key, const Key&, double value) { property.set(&key.easing, value); });
    }

    connect(&session, &Session::changed, this, &KeyFields::refresh);
    refresh();
}

void KeyFields::add(const Property& format, decltype(Entry::read) read, const Write& write) {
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
        editing_ = editing_.value_or(session_.selectedKeys());
        KeySelection moved;
        session_.preview([&](Document& document) {
            const auto first = firstKey(document, *editing_);
            const Key before = first ? *first->key : Key();
            moved =
                changeKeys(document, *editing_, [&](Key& key, const TrackRef&, const Track& track) {
                    if (read(track, key))
                        write(key, before, number);
                });
        });
        session_.selectKeys(std::move(moved));
    });
    connect(field, &NumberField::committed, this, [this] {
        editing_.reset();
        session_.commit(tr("Change keys"));
    });
    connect(field, &NumberField::cancelled, this, [this] {
        session_.cancel();
        session_.selectKeys(
            std::exchange(editing_, std::nullopt).value_or(session_.selectedKeys()));
    });
}

void KeyFields::refresh() {
    const auto first = firstKey(session_.keyed(), session_.selectedKeys());
    for (const Entry& entry : entries_) {
        const std::optional<double> number =
            first ? entry.read(*first->channel->track, *first->key) : std::nullopt;
        if (number)
            entry.field->setValue(*number);
        if (!editing_)
            entry.box->setVisible(number.has_value());
    }
}

} // namespace ember
