#include "export/job.h"
#include "io/files/files.h"
#include "tests/benchmarks/workloads.h"
#include "ui/theme/theme.h"
#include "ui/viewport/canvas.h"
#include "ui/window/editor.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QTemporaryDir>

#include <atomic>
#include <ctime>
#include <thread>

/// Usage: editor_benchmark start | blocking | presets [NAME…] | size OBJECTS KEYS FRAMES
///
/// Times the real editor, in its default window.
namespace ember::bench {
namespace {

void runFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

ui::Canvas& canvasOf(ui::MainWindow& window) {
    return *window.findChild<ui::Canvas*>();
}

/// The process's CPU time as a fraction of the next `milliseconds` of wall time.
double cpuUsage(int milliseconds) {
    const std::clock_t before = std::clock();
    runFor(milliseconds);
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / (milliseconds / 1e3);
}

/// Waits until background work on checkpoints and thumbnails has finished.
void waitUntilIdle() {
    for (int wait = 0; wait < 240 && cpuUsage(1000) > 0.02;)
        ++wait;
}

/// Reports the wall-clock time of the opening scene's first frame, for the caller to subtract.
void benchmarkStartup(ui::MainWindow& window) {
    const bool isOpen = static_cast<bool>(window.openStartupScene());
    window.show();
    QEventLoop loop;
    QObject::connect(&canvasOf(window), &ui::Canvas::rendered, &loop, [&] {
        if (window.frameEvaluator().matchesDocument() && canvasOf(window).isUpToDate())
            loop.quit();
    });
    loop.exec();
    window.repaint();
    fmt::print("{}\n", QDateTime::currentMSecsSinceEpoch());
    waitUntilIdle();
    report("start", {{"idle_share", cpuUsage(3000)}}, isOpen);
}

/// Measures the longest delay of a 1 ms timer while the drag coefficient is edited repeatedly.
void benchmarkBlocking(ui::MainWindow& window) {
    constexpr int count = 1'000'000;
    ui::Session& session = window.session();
    window.show();
    session.open(*sceneOf(fountainOf(burstOf(count))));
    session.setTime(toTicks(2));
    session.select({"air"});
    waitUntilIdle();

    // A thread that only sleeps shows how much of the delay comes from the operating system.
    std::atomic<double> maxSleep = 0;
    const std::jthread sleeper([&](const std::stop_token& stop) {
        while (!stop.stop_requested())
            maxSleep = std::max(maxSleep.load(), measureMilliseconds([] {
                                    std::this_thread::sleep_for(std::chrono::milliseconds(1));
                                }));
    });

    std::vector<double> waits;
    QElapsedTimer clock;
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    QObject::connect(&pulse, &QTimer::timeout, [&] {
        waits.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
        clock.start();
    });
    clock.start();
    pulse.start(1);
    const model::PropertyPath drag =
        *model::PropertyPath::find(session.document().at("air").kind(), "coefficient");
    for (int round = 1; round <= 5; ++round) {
        session.edit("Drag", [&](model::Document& document) {
            document.modify("air",
                            [&](model::Object& air) { air.setValue(drag, 0.5 + 0.1 * round); });
        });
        while (window.frameEvaluator().isStale() || !canvasOf(window).isUpToDate())
            runFor(20);
    }
    std::ranges::sort(waits);
    report("blocking",
           {{"ms", waits.back()},
            {"p99_ms", waits[waits.size() * 99 / 100]},
            {"sleeper_ms", maxSleep.load()}},
           window.frameEvaluator().frame().find("e")->instances->count() == count);
}

/// Measures each preset's playback rate, beside its target frame rate.
void benchmarkPresets(ui::MainWindow& window, const QStringList& wanted) {
    constexpr int milliseconds = 1500;
    window.show();
    waitUntilIdle();
    for (const QFileInfo& file : QDir(":/presets").entryInfoList()) {
        if (!wanted.empty() && !wanted.contains(file.baseName()))
            continue;
        const bool isOpen = static_cast<bool>(window.files().open(file.filePath()));
        while (window.frameEvaluator().isStale() || !canvasOf(window).isUpToDate())
            runFor(20);
        window.playback().setPlaying(true);
        runFor(1500);

        int framesDrawn = 0;
        const QObject counter;
        QObject::connect(&canvasOf(window), &ui::Canvas::rendered, &counter,
                         [&] { ++framesDrawn; });
        runFor(milliseconds);
        report(file.baseName().toStdString(),
               {{"fps", framesDrawn * 1e3 / milliseconds},
                {"wanted_fps", window.session().settings().fps},
                {"scale", canvasOf(window).previewQuality().resolutionScale},
                {"peak_mib", peakMebibytes()}},
               isOpen && canvasOf(window).errorMessage().isEmpty());
    }
}

/// Shapes with `keys` keys each, in a scene that is `frames` long.
std::string sizedScene(int objects, int keys, int frames) {
    std::vector<std::string> track(keys);
    for (int i = 0; i < keys; ++i)
        track[i] = fmt::format(R"({{"time": {}, "value": {}}})", i / 24.0, i % 7);
    std::vector<std::string> all(objects);
    for (int i = 0; i < objects; ++i)
        all[i] = fmt::format(
            R"({{"id": "o{}", "kind": "shape", "position": [{}, 0, {}], "tracks": {{"position.y": {{"keys": [{}]}}}}}})",
            i, i % 100, -i / 100, fmt::join(track, ","));
    return fmt::format(
        R"({{"format": "emberline", "version": 1, "duration": {}, "objects": [{}]}})",
        frames / 24.0, fmt::join(all, ",\n"));
}

/// Opens a scene, selects and moves every object, and bakes it. Memory is reported relative to the
/// empty editor.
void benchmarkSceneSize(ui::MainWindow& window, int objects, int keys, int frames) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("scene.json");
    bool isCorrect =
        static_cast<bool>(io::writeFile(path.toStdString(), sizedScene(objects, keys, frames)));
    window.show();
    waitUntilIdle();
    const double before = peakMebibytes();
    const auto untilShown = [&](const std::function<void()>& act) {
        return measureMilliseconds([&] {
            act();
            do
                runFor(1);
            while (window.frameEvaluator().isStale());
        });
    };

    ui::Session& session = window.session();
    const double load = untilShown([&] { isCorrect = isCorrect && window.files().open(path); });
    const double edit = untilShown([&] {
        window.findChild<QAction*>("Select all")->trigger();
        const model::PropertyPath depth =
            *model::PropertyPath::find(*kinds::allKinds().find("shape"), "position.z");
        std::vector<ui::PropertyAssignment> moves;
        for (const model::ObjectId& id : session.selection())
            moves.push_back({id, depth, 1.0});
        session.previewValues(moves);
        session.commit("Move");
    });
    model::ExportSettings bake;
    bake.format = model::ExportFormat::Baked;
    bake.output = folder.filePath("bake.json").toStdString();
    const double exporting = measureMilliseconds([&] {
        const Result<exports::JobReport> done =
            exports::runJob({session.committedDocument(), bake}, {});
        isCorrect = isCorrect && done && done->framesDone == frames;
    });
    report("size",
           {{"load_ms", load},
            {"edit_ms", edit},
            {"export_ms", exporting},
            {"peak_mib", peakMebibytes() - before}},
           isCorrect && window.frameEvaluator().frame().objects.back().pose.position().z == 1);
}

} // namespace
} // namespace ember::bench

int main(int count, char** argv) try {
    using namespace ember;
    ui::prepareApplication();
    QApplication application(count, argv);
    ui::theme::apply(application);
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    qputenv("XDG_DATA_HOME", settings.filePath("data").toUtf8());

    ui::MainWindow window;
    const QStringList arguments = QApplication::arguments().mid(1);
    if (arguments.value(0) == "start")
        bench::benchmarkStartup(window);
    else if (arguments.value(0) == "blocking")
        bench::benchmarkBlocking(window);
    else if (arguments.value(0) == "size")
        bench::benchmarkSceneSize(window, arguments.value(1).toInt(), arguments.value(2).toInt(),
                                  arguments.value(3).toInt());
    else
        bench::benchmarkPresets(window, arguments.mid(1));
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
