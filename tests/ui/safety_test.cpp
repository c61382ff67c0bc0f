#include "tests/ui/editor_fixture.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QProcess>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

namespace ember::test {
namespace {

/// Exceeding this file size kills a process, like a crash. With SIGXFSZ ignored, the write fails
/// instead, like a full disk.
constexpr rlimit smallFileSizeLimit{4096, RLIM_INFINITY};

class Safety : public Editor {
protected:
    void TearDown() override {
        otherProcess_.kill();
        otherProcess_.waitForFinished();
        QDir(ui::Autosave::folder()).removeRecursively();
    }

    /// Writes a scene that is larger than `smallFileSizeLimit`.
    std::string writeLargeScene() {
        return scratch.write("work.ember.json",
                             sceneText(R"({"id": "a", "kind": "group", "name": ")" +
                                       std::string(20'000, 'n') + "\"}"));
    }

    static qsizetype autosaveCount() {
        return QDir(ui::Autosave::folder()).entryList({"*.json"}).size();
    }

    static bool eventually(const std::function<bool()>& holds) {
        return QTest::qWaitFor(holds, 60'000);
    }

    /// Runs the real program, and adds a marker there with the keyboard.
    void editInOtherProcess(const std::string& path) {
        otherProcess_.start("env",
                            {QString::fromStdString("XDG_CONFIG_HOME=" + scratch.path("config")),
                             emberlineExecutable().c_str(), path.c_str()});
        ASSERT_TRUE(otherProcess_.waitForStarted());
        pressKeysInOtherProcess("m");
        ASSERT_TRUE(eventually([] { return autosaveCount() == 1; }));
    }

    void pressKeysInOtherProcess(const QString& keys) {
        ASSERT_EQ(QProcess::execute("xdotool", {"search", "--all", "--sync", "--onlyvisible",
                                                "--pid", QString::number(otherProcess_.processId()),
                                                "--name", "work", "windowfocus", "--sync", "sleep",
                                                "0.5", "key", "--window", "0", keys}),
                  0);
    }

    void awaitCrash() {
        ASSERT_TRUE(otherProcess_.waitForFinished(60'000));
        ASSERT_EQ(otherProcess_.exitStatus(), QProcess::CrashExit);
        activate(window);
    }

    void answerRecovery(const QString& button) {
        answerPrompt(button);
        chooseFromMenuBar({"File", "Recover unsaved work…"});
    }

    bool bannerSays(const QString& words) {
        return eventually([&] {
            return window.files().banner()->isVisible() &&
                   find<QLabel>("bannerText")->text().contains(words);
        });
    }

    QProcess& otherProcess() { return otherProcess_; }

private:
    QProcess otherProcess_;
};

TEST_F(Safety, WorkIsRecoveredByAnEditorThatHasTheProcessIdOfTheCrashedOne) {
    editInOtherProcess(writeLargeScene());
    const std::string lockPath =
        QDir(ui::Autosave::folder()).entryInfoList({"*.lock"}).at(0).filePath().toStdString();
    const auto anHourAgo = std::filesystem::file_time_type::clock::now() - std::chrono::hours(1);
    std::filesystem::last_write_time(lockPath, anHourAgo);
    EXPECT_TRUE(ui::Autosave::findRecoveryFiles().empty()) << "its editor is still running";
    otherProcess().kill();
    awaitCrash();

    QLockFile ownLock(scratch.path("own.lock").c_str());
    ASSERT_TRUE(ownLock.tryLock());
    std::filesystem::copy_file(scratch.path("own.lock"), lockPath,
                               std::filesystem::copy_options::overwrite_existing);
    std::filesystem::last_write_time(lockPath, anHourAgo);
    answerRecovery("Recover");
    EXPECT_EQ(session().settings().markers.size(), 1U);
}

TEST_F(Safety, WorkIsRecoveredAfterAKillMidEdit) {
    const std::string path = writeLargeScene();
    editInOtherProcess(path);
    EXPECT_TRUE(ui::Autosave::findRecoveryFiles().empty()) << "its editor is still running";
    otherProcess().kill();
    awaitCrash();

    answerRecovery("Later");
    EXPECT_FALSE(document().find("a"));
    answerRecovery("Recover");
    EXPECT_EQ(session().settings().markers.size(), 1U);
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_EQ(autosaveCount(), 1) << "a second crash must lose nothing either";

    activate(window);
    pressKeys("Ctrl+Z");
    EXPECT_EQ(autosaveCount(), 1);
    pressKeys("Ctrl+S");
    EXPECT_EQ(sceneFile(path)->settings().markers.size(), 1U);
    EXPECT_EQ(autosaveCount(), 0);
}

TEST_F(Safety, AKillMidSaveLeavesTheFileIntactAndTheWorkRecoverable) {
    const std::string path = writeLargeScene();
    const std::string before = contentsOf(path);
    editInOtherProcess(path);
    const auto id = static_cast<pid_t>(otherProcess().processId());
    const rlimit none{0, 0};
    ASSERT_EQ(prlimit(id, RLIMIT_CORE, &none, nullptr), 0);
    ASSERT_EQ(prlimit(id, RLIMIT_FSIZE, &smallFileSizeLimit, nullptr), 0);
    pressKeysInOtherProcess("ctrl+s");
    awaitCrash();

    EXPECT_EQ(contentsOf(path), before);
    ASSERT_EQ(ui::Autosave::findRecoveryFiles().size(), 1U);
    EXPECT_EQ(sceneFile(ui::Autosave::findRecoveryFiles()[0].path.toStdString())
                  ->settings()
                  .markers.size(),
              1U);
    answerRecovery("Discard");
    EXPECT_EQ(autosaveCount(), 0);
}

TEST_F(Safety, AFullDiskIsReportedAndCorruptsNothing) {
    const std::string path = writeLargeScene();
    const std::string before = contentsOf(path);
    ASSERT_TRUE(window.files().open(path.c_str()));
    QString notice;
    const QObject listener;
    QObject::connect(&session(), &ui::Session::statusMessage, &listener,
                     [&](const QString& text) { notice = text; });

    rlimit originalLimit{};
    getrlimit(RLIMIT_FSIZE, &originalLimit);
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &smallFileSizeLimit);
    pressKeys("M");
    const bool wasTold = eventually([&] { return notice.startsWith("Autosave has failed"); });
    answerPrompt("OK");
    pressKeys("Ctrl+S");
    setrlimit(RLIMIT_FSIZE, &originalLimit);

    EXPECT_TRUE(wasTold);
    EXPECT_EQ(contentsOf(path), before);
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_TRUE(eventually([] { return autosaveCount() == 1; })) << "it tries again";
}

TEST_F(Safety, QuittingWithoutSavingLeavesNothingToRecover) {
    addFromMenu("Box");
    ASSERT_TRUE(eventually([] { return autosaveCount() == 1; }));
    answerPrompt("Discard");
    pressKeys("Ctrl+Q");
    EXPECT_TRUE(QDir(ui::Autosave::folder()).isEmpty());
}

TEST_F(Safety, ThePreviousSaveIsKept) {
    open("");
    const std::string path = scratch.path("start.ember.json");
    for (const char* what : {"Box", "Sphere"}) {
        const std::string before = contentsOf(path);
        addFromMenu(what);
        pressKeys("Ctrl+S");
        pressKeys("Ctrl+S");
        EXPECT_EQ(contentsOf(path + ".bak"), before);
    }
    QTest::qWait(400);
    EXPECT_FALSE(window.files().banner()->isVisible()) << "our own save is not an external change";

    ASSERT_TRUE(window.files().open((path + ".bak").c_str()));
    EXPECT_EQ(window.files().title(), "start");
    EXPECT_TRUE(window.files().path().isEmpty()) << "nothing is saved into a backup";
}

TEST_F(Safety, SavingIncludesAScriptThatIsStillBeingTyped) {
    const std::string path =
        scratch.write("shot.v2.ember.json", sceneText(R"({"id": "s", "kind": "script"})"));
    ASSERT_TRUE(window.files().open(path.c_str()));
    EXPECT_EQ(window.files().title(), "shot.v2");
    click(rowOf("s"));
    click(find<QPlainTextEdit>()->viewport());
    type("-- one");
    pressKeys("Ctrl+S");
    type(" two");
    pressKeys("Ctrl+S");
    EXPECT_THAT(contentsOf(path), testing::HasSubstr("-- one two"));
}

TEST_F(Safety, ImportingKeepsTheSettingsOfASceneWithNoObjects) {
    pressKeys("M");
    dropFile(sourcePath("tests/fuzz/seeds/bvh/arm.bvh"));
    EXPECT_FALSE(document().objects().empty());
    EXPECT_EQ(session().settings().markers.size(), 1U);
}

TEST_F(Safety, AChangeOnDiskCanBeReloadedAndThatUndone) {
    open("");
    addFromMenu("Box");
    scratch.write("start.ember.json", sceneText(R"({"id": "theirs", "kind": "group"})"));
    ASSERT_TRUE(bannerSays("has changed on disk"));
    click(find("Reload"));
    EXPECT_TRUE(document().find("theirs") && !window.isWindowModified());
    pressKeys("Ctrl+Z");
    EXPECT_TRUE(document().find("box") && window.isWindowModified());
}

TEST_F(Safety, KeepingMineOrLosingTheFileCountsAsUnsaved) {
    open("");
    const std::string path = scratch.write("start.ember.json", "broken");
    ASSERT_TRUE(bannerSays("has changed on disk"));
    click(find("Keep mine"));
    EXPECT_TRUE(window.isWindowModified());
    pressKeys("Ctrl+S");
    EXPECT_EQ(contentsOf(path + ".bak"), "broken");

    std::filesystem::remove(path);
    ASSERT_TRUE(bannerSays("moved or deleted"));
    EXPECT_TRUE(window.isWindowModified());
    click(find("Save it again"));
    EXPECT_TRUE(std::filesystem::exists(path));
}

TEST_F(Safety, MovingTheWholeFolderIsNoticed) {
    std::filesystem::create_directory(scratch.path("here"));
    ASSERT_TRUE(window.files().open(scratch.write("here/a.ember.json", sceneText("")).c_str()));
    std::filesystem::rename(scratch.path("here"), scratch.path("there"));
    ASSERT_TRUE(bannerSays("moved or deleted"));
    EXPECT_TRUE(window.isWindowModified());
    std::filesystem::rename(scratch.path("there"), scratch.path("here"));
    EXPECT_TRUE(eventually([&] { return !window.files().banner()->isVisible(); }));
    EXPECT_FALSE(window.isWindowModified()) << "it is back as it was";
}

TEST_F(Safety, AnUnreportedMoveIsNoticedWhenTheWindowRegainsFocus) {
    std::filesystem::create_directories(scratch.path("top/a/b/c"));
    const std::string path = scratch.write("top/a/b/c/far.ember.json", sceneText(""));
    ASSERT_TRUE(window.files().open(path.c_str()));
    QTest::qWait(400);
    std::filesystem::rename(scratch.path("top"), scratch.path("moved"));
    QTest::qWait(400);
    ASSERT_FALSE(window.files().banner()->isVisible());

    editInOtherProcess(writeLargeScene());
    activate(window);
    EXPECT_TRUE(bannerSays("moved or deleted"));
}

} // namespace
} // namespace ember::test
