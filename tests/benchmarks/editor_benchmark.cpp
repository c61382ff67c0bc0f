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

Canvas& canvasOf(MainWindow& window) {
    return *window.findChild<Canvas*>();
}

/// The process's CPU time as a fraction of the next `milliseconds` of wall time.
double busyShare(int milliseconds) {
    const std::clock_t before = std::clock();
    runFor(milliseconds);
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / (milliseconds / 1e3);
}

/// Waits until background work on checkpoints and thumbnails has finished.
void awaitRest() {
    for (int wait = 0; wait < 240 && busyShare(1000) > 0.02;)
        ++wait;
}

/// Reports the wall-clock time of the opening scene's first frame, for the caller to subtract.
void start(MainWindow& window) {
    const bool isOpen = static_cast<bool>(window.greet());
    window.show();
    QEventLoop loop;
    QObject::connect(&canvasOf(window), &Canvas::drawn, &loop, [&] {
        if (window.live().showsDocument() && canvasOf(window).isSettled())
            loop.quit();
    });
    loop.exec();
    window.repaint();
    fmt::print("{}\n", QDateTime::currentMSecsSinceEpoch());
    awaitRest();
    report("start", {{"idle_share", busyShare(3000)}}, isOpen);
}

/// Measures the longest delay of a 1 ms timer while the drag coefficient is edited repeatedly.
void blocking(MainWindow& window) {
    constexpr int count = 1'000'000;
    Session& session = window.session();
    window.show();
    session.open(*sceneOf(fountainOf(burstOf(count))));
    session.setTime(toTicks(2));
    session.select({"air"});
    awaitRest();

    // A thread that only sleeps shows how much of the delay comes from the operating system.
    std::atomic<double> longestSleep = 0;
    const std::jthread sleeper([&](const std::stop_token& stop) {
        while (!stop.stop_requested())
            longestSleep = std::max(longestSleep.load(), millisecondsFor([] {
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
    const Slot drag = *Slot::find(session.document().at("air").kind(), "coefficient");
    for (int round = 1; round <= 5; ++round) {
        session.edit("Drag", [&](Document& document) {
            document.modify("air", [&](Object& air) { air.setValue(drag, 0.5 + 0.1 * round); });
        });
        while (window.live().isBehind() || !canvasOf(window).isSettled())
            runFor(20);
    }
    std::ranges::sort(waits);
    report("blocking",
           {{"ms", waits.back()},
            {"p99_ms", waits[waits.size() * 99 / 100]},
            {"sleeper_ms", longestSleep.load()}},
           window.live().frame().find("e")->population->count() == count);
}

/// Measures each preset's playback rate, beside its target frame rate.
void presets(MainWindow& window, const QStringList& wanted) {
    constexpr int milliseconds = 1500;
    window.show();
    awaitRest();
    for (const QFileInfo& file : QDir(":/presets").entryInfoList()) {
        if (!wanted.empty() && !wanted.contains(file.baseName()))
            continue;
        const bool isOpen = static_cast<bool>(window.files().open(file.filePath()));
        while (window.live().isBehind() || !canvasOf(window).isSettled())
            runFor(20);
        window.playback().setPlaying(true);
        runFor(1500);

        int pictures = 0;
        const QObject counter;
        QObject::connect(&canvasOf(window), &Canvas::drawn, &counter, [&] { ++pictures; });
        runFor(milliseconds);
        report(file.baseName().toStdString(),
               {{"fps", pictures * 1e3 / milliseconds},
                {"wanted_fps", window.session().settings().fps},
                {"scale", canvasOf(window).draft().scale},
                {"peak_mib", peakMebibytes()}},
               isOpen && canvasOf(window).failure().isEmpty());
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
void size(MainWindow& window, int objects, int keys, int frames) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("scene.json");
    bool isRight =
        static_cast<bool>(writeFile(path.toStdString(), sizedScene(objects, keys, frames)));
    window.show();
    awaitRest();
    const double before = peakMebibytes();
    const auto untilShown = [&](const std::function<void()>& act) {
        return millisecondsFor([&] {
            act();
            do
                runFor(1);
            while (window.live().isBehind());
        });
    };

    Session& session = window.session();
    const double load = untilShown([&] { isRight = isRight && window.files().open(path); });
    const double edit = untilShown([&] {
        window.findChild<QAction*>("Select all")->trigger();
        const Slot depth = *Slot::find(*allKinds().find("shape"), "position.z");
        std::vector<Assignment> moves;
        for (const ObjectId& id : session.selection())
            moves.push_back({id, depth, 1.0});
        session.previewValues(moves);
        session.commit("Move");
    });
    ExportSettings bake;
    bake.format = ExportFormat::Baked;
    bake.output = folder.filePath("bake.json").toStdString();
    const double exporting = millisecondsFor([&] {
        const Result<JobReport> done = runJob({session.saveable(), bake}, {});
        isRight = isRight && done && done->framesDone == frames;
    });
    report("size",
           {{"load_ms", load},
            {"edit_ms", edit},
            {"export_ms", exporting},
            {"peak_mib", peakMebibytes() - before}},
           isRight && window.live().frame().objects.back().pose.position().z == 1);
}

} // namespace
} // namespace ember::bench

int main(int count, char** words) try {
    using namespace ember;
    prepareApplication();
    QApplication application(count, words);
    theme::apply(application);
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    qputenv("XDG_DATA_HOME", settings.filePath("data").toUtf8());

    MainWindow window;
    const QStringList arguments = QApplication::arguments().mid(1);
    if (arguments.value(0) == "start")
        bench::start(window);
    else if (arguments.value(0) == "blocking")
        bench::blocking(window);
    else if (arguments.value(0) == "size")
        bench::size(window, arguments.value(1).toInt(), arguments.value(2).toInt(),
                    arguments.value(3).toInt());
    else
        bench::presets(window, arguments.mid(1));
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
