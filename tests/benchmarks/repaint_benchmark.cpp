#include "core/hash.h"
#include "kinds/all_kinds.h"
#include "ui/theme/theme.h"
#include "ui/timeline/key_view.h"
#include "ui/window/editor.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QSettings>
#include <QTabBar>
#include <QTemporaryDir>
#include <QWheelEvent>
#include <benchmark/benchmark.h>

/// Times the real timeline and curve editor with 500 tracks of 200 keys. Each round
/// zooms a little, so nothing can be reused from the round before.
namespace ember {
namespace {

constexpr int objectCount = 100;
constexpr int keysPerTrack = 200;
constexpr int framesPerKey = 6;

model::Document denseScene() {
    const model::Kind& group = *kinds::allKinds().find("group");
    std::vector<model::ObjectPtr> objects;
    std::uint64_t draws = 0;
    for (int i = 0; i < objectCount; ++i) {
        auto object = std::make_shared<model::Object>(std::to_string(i), group);
        for (const char* path :
             {"position.x", "position.y", "position.z", "rotation.x", "rotation.y"}) {
            std::vector<curves::Key> keys(keysPerTrack);
            for (std::int64_t k = 0; k < keysPerTrack; ++k)
                keys[k] = {Rate(24).timeOf(k * framesPerKey),
                           {hashToUnitInterval(hashCombine(1, ++draws)), 0, 0, 0}};
            object->setTrack(*model::PropertyPath::find(group, path),
                             {model::TrackType::Number, keys});
        }
        objects.push_back(object);
    }

    model::Document document;
    document.setObjects(objects);
    document.modify(model::sceneId, [](model::Object& scene) {
        scene.stored<model::SceneSettings>().duration = keysPerTrack * framesPerKey / 24.0;
    });
    return document;
}

enum class Load { AllInView, AllSelected, ZoomedIn };

void zoom(ui::KeyView& view, int wheelDelta) {
    QWheelEvent wheel(view.axis().area.center(), {}, {}, {0, wheelDelta}, {}, {}, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(&view, &wheel);
}

void repaint(benchmark::State& state, int tab, Load load) {
    ui::MainWindow window;
    window.setWindowState(Qt::WindowNoState);
    window.resize(1600, 940);
    window.show();
    window.session().open(denseScene());
    window.findChild<QTabBar*>("layouts")->setCurrentIndex(tab);
    auto* view = window.findChild<ui::KeyView*>();
    if (load == Load::ZoomedIn)
        zoom(*view, 960);
    if (load == Load::AllSelected)
        window.session().selectKeys(ui::allKeysOf(view->list().tracks()));
    while (window.frameEvaluator().isStale())
        QApplication::processEvents();

    // Drawn into an image, which leaves out the window system's own cost of showing it.
    QImage screen(view->size(), QImage::Format_RGB32);
    int wheelDelta = 12;
    for ([[maybe_unused]] const auto round : state) {
        wheelDelta = -wheelDelta;
        zoom(*view, wheelDelta);
        view->render(&screen);
    }
    if (model::countKeys(ui::allKeysOf(view->list().tracks())) != std::size_t{500} * keysPerTrack)
        state.SkipWithError("not every key is listed");
    state.SetLabel(std::to_string(view->width()) + "x" + std::to_string(view->height()));
}

} // namespace
} // namespace ember

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    ember::ui::prepareApplication();
    QApplication application(argc, argv);
    ember::ui::theme::apply(application);
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());

    using ember::Load;
    for (const int tab : {0, 1}) {
        for (const auto& [load, suffix] : {std::pair(Load::AllInView, "/all-in-view"),
                                           {Load::AllSelected, "/all-selected"},
                                           {Load::ZoomedIn, "/zoomed-in"}}) {
            const std::string name = std::string(tab == 0 ? "timeline" : "curves") + suffix;
            benchmark::RegisterBenchmark(name.c_str(), ember::repaint, tab, load)
                ->UseRealTime()
                ->Unit(benchmark::kMillisecond);
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}
