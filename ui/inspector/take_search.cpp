#include "ui/inspector/take_search.h"

#include "kinds/all_authoring.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/common_widgets.h"

#include <QProgressBar>
#include <QPushButton>

namespace ember::ui {
namespace {

constexpr std::size_t maxListedTakes = 8;

QPushButton* takeButton(const QString& name, QBoxLayout& layout) {
    auto* button = new QPushButton;
    button->setObjectName(name);
    button->setFocusPolicy(Qt::NoFocus);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout.addWidget(button);
    return button;
}

} // namespace

TakeSearch::TakeSearch(Session& session) : session_(session) {
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Opened) {
            cancel();
            proposals_.clear();
        }
        if (changes & Session::SelectionChanged)
            showPreviews();
        if ((changes & Session::Edited) && !proposals_.empty())
            Q_EMIT changed();
    });
}

void TakeSearch::start() {
    cancel();
    object_ = session_.focus().object;
    progress_ = 0;
    proposals_.clear();
    showPreviews();
    thread_ = std::jthread([this, serial = serial_, document = session_.committedDocument(),
                            id = object_](const std::stop_token& stop) {
        const auto post = [&](const std::function<void()>& update) {
            QMetaObject::invokeMethod(
                this,
                [=, this] {
                    if (serial == serial_)
                        update();
                },
                Qt::QueuedConnection);
        };
        double reported = 0;
        const auto result = kinds::toolOf<authoring::SettingsSearch>(document->at(id))
                                ->search(document, id, [&](double fraction) {
                                    if (fraction > reported + 0.005)
                                        post([this, now = reported = fraction] {
                                            progress_ = now;
                                            Q_EMIT changed();
                                        });
                                    return !stop.stop_requested();
                                });
        post([=, this] { finish(result); });
    });
    Q_EMIT changed();
}

void TakeSearch::cancel() {
    ++serial_;
    thread_ = {};
    progress_.reset();
    message_.clear();
    Q_EMIT changed();
}

void TakeSearch::finish(const Result<std::vector<authoring::SettingsSearchResult>>& result) {
    progress_.reset();
    proposals_ = result ? *result : std::vector<authoring::SettingsSearchResult>();
    message_ =
        result ? QString()
               : tr("Nothing was found: %1.").arg(QString::fromStdString(result.error().message));
    showPreviews();
    Q_EMIT changed();
}

void TakeSearch::apply(std::size_t index) {
    session_.edit(tr("Choose a take"), [&](model::Document& document) {
        document.modify(object_, proposals_.at(index).apply);
    });
    Q_EMIT changed();
}

bool TakeSearch::isApplied(std::size_t index) const {
    const model::Object* now = session_.document().findReferenced(object_);
    if (!now)
        return false;
    model::Object applied = *now;
    proposals_.at(index).apply(applied);
    return applied == *now;
}

std::optional<double> TakeSearch::progress() const {
    return isActive() ? progress_ : std::nullopt;
}

std::vector<std::string> TakeSearch::labels() const {
    std::vector<std::string> all;
    for (std::size_t i = 0; isActive() && i < proposals_.size(); ++i)
        all.push_back(proposals_[i].label);
    return all;
}

void TakeSearch::showPreviews() {
    std::vector<sim::DebugOverlay::Mark> previews;
    for (std::size_t i = 0; isActive() && i < proposals_.size(); ++i)
        previews.push_back({proposals_[i].label, sim::markColor(i), proposals_[i].preview});
    session_.setGhosts(std::move(previews));
}

QWidget* makeTakesBox(TakeSearch& search) {
    auto* box = new QWidget;
    QBoxLayout* layout = columnLayout(box, theme::gap);
    QPushButton* toggle = takeButton("findTakes", *layout);
    QObject::connect(toggle, &QPushButton::clicked, box,
                     [&search] { search.progress() ? search.cancel() : search.start(); });
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    layout->addWidget(bar);
    QLabel* message = wrappingLabel({}, "warning");
    layout->addWidget(message);

    std::vector<QPushButton*> takes;
    for (std::size_t i = 0; i < maxListedTakes; ++i) {
        takes.push_back(takeButton(QString("take.%1").arg(i), *layout));
        QPixmap swatch(12, 4);
        swatch.fill(toQColor(sim::markColor(i)));
        takes.back()->setIcon(swatch);
        takes.back()->setCheckable(true);
        QObject::connect(takes.back(), &QPushButton::clicked, box,
                         [&search, i] { search.apply(i); });
    }

    const auto refresh = [=, &search] {
        toggle->setText(search.progress() ? QObject::tr("Cancel") : QObject::tr("Find takes"));
        bar->setVisible(search.progress().has_value());
        // Until there is something to show, it only says that it is busy.
        bar->setMaximum(search.progress().value_or(1) < 0.03 ? 0 : 100);
        bar->setValue(static_cast<int>(100 * search.progress().value_or(0)));
        message->setText(search.message());
        message->setVisible(!search.message().isEmpty());
        const std::vector<std::string> labels = search.labels();
        for (std::size_t i = 0; i < takes.size(); ++i) {
            takes[i]->setVisible(i < labels.size());
            takes[i]->setChecked(i < labels.size() && search.isApplied(i));
            takes[i]->setText(i < labels.size() ? escapeMenuText(labels[i]) : QString());
        }
    };
    QObject::connect(&search, &TakeSearch::changed, box, refresh);
    refresh();
    return box;
}

} // namespace ember::ui
