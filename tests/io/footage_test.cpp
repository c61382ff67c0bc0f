#include "io/assets/asset_loader.h"
#include "io/assets/footage_file.h"
#include "io/assets/picture_cache.h"
#include "io/files/scene_file.h"
#include "tests/support/exports.h"
#include "tests/support/pictures.h"
#include "tests/support/random_edits.h"

#include <QBuffer>
#include <QColorSpace>
#include <QImage>

#include <filesystem>

namespace ember::test {
namespace {

using testing::HasSubstr;

const Words testCard{"-f",        "lavfi", "-i",       "testsrc2=size=160x90:rate=24000/1001",
                     "-frames:v", "300",   "-pix_fmt", "yuv420p"};

class VideoSeeking : public testing::TestWithParam<std::pair<std::string, Words>> {};

TEST_P(VideoSeeking, MatchesSequentialDecoding) {
    const Scratch scratch;
    const std::string video = scratch.path("-clip é." + GetParam().first);
    ffmpeg(testCard + GetParam().second + Words{video});
    ffmpeg({"-i", video, "-vsync", "passthrough", "-sws_flags",
            "bicubic+accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-start_number", "0",
            scratch.path("%d.png")});

    Simulation simulation(scene(layerOf("e", video), R"("fps": 23.976)"));
    Dice dice(4);
    std::vector<std::size_t> order{299, 120, 119, 118, 107, 0, 1, 25};
    while (order.size() < 16)
        order.push_back(dice.below(300));
    for (const std::size_t number : order) {
        const Frame frame =
            simulation.frameAt(Rate(23.976).timeOf(static_cast<std::int64_t>(number)));
        ASSERT_EQ(largestDifference(pictureIn(frame), *decodeImage(contentsOf(scratch.path(
                                                          fmt::format("{}.png", number))))),
                  0)
            << number;
    }
}

INSTANTIATE_TEST_SUITE_P(
    LongGop, VideoSeeking,
    testing::Values(std::pair("mp4", Words{"-c:v", "libx264", "-g", "120", "-bf", "3",
                                           "-sc_threshold", "0"}),
                    std::pair("mkv", Words{"-c:v", "libx264", "-g", "120", "-bf", "3",
                                           "-x264-params", "open-gop=1", "-output_ts_offset", "7"}),
                    std::pair("webm", Words{"-c:v", "libvpx-vp9", "-g", "120", "-deadline",
                                            "realtime", "-cpu-used", "8"}),
                    std::pair("ts", Words{"-c:v", "libx264", "-g", "120"}),
                    std::pair("AVI", Words{"-c:v", "libx264", "-bf", "3"}),
                    std::pair("avi", Words{"-c:v", "mpeg4", "-g", "120"})),
    [](const auto& format) { return format.param.first; });

TEST(FootageFiles, ACorruptFrameIsNamedAndTheRestKeepTheirTimes) {
    const Scratch scratch;
    ffmpeg(testCard +
           Words{"-c:v", "png", "-pix_fmt", "rgb24", "-frames:v", "9", scratch.path("good.mov")});
    std::string bytes = contentsOf(scratch.path("good.mov"));
    std::size_t fifth = 0;
    for (int i = 0; i < 5; ++i)
        fifth = bytes.find("\x89PNG", fifth + 1);
    const DocumentPtr bad =
        scene(layerOf("e", scratch.write("bad.mov", bytes.replace(fifth, 64, 64, 'x'))));
    EXPECT_THAT(warningsAt(bad, 4.5 / 24), HasSubstr("frame 4, at 0.17 s, which is corrupt"));
    EXPECT_EQ(pictureIn(frameAt(bad, 5.5 / 24)).pixels,
              pictureIn(frameAt(scene(layerOf("e", scratch.path("good.mov"))), 5.5 / 24)).pixels);

    plainImage(scratch, "a.01.png", glm::ivec4(255));
    scratch.write("a.02.png", "not a picture");
    EXPECT_THAT(warningsAt(scene(layerOf("e", scratch.path("a.##.png"))), 1.0 / 24),
                HasSubstr(R"("a.02.png", which is not a readable image)"));
}

TEST(FootageFiles, ATruncatedFileOrMissingVideoStreamIsReported) {
    const Scratch scratch;
    const auto halfOf = [&](const std::string& name, const Words& options) {
        ffmpeg(testCard + options + Words{scratch.path(name)});
        const std::string bytes = contentsOf(scratch.path(name));
        return scratch.write("half-" + name, bytes.substr(0, bytes.size() / 2));
    };
    EXPECT_THAT(openFootage(halfOf("a.jpg", {"-frames:v", "1"})).error().cause,
                HasSubstr("cut short"));
    const FootagePtr cut =
        *openFootage(halfOf("a.mp4", {"-frames:v", "30", "-bf", "0", "-movflags", "faststart"}));
    EXPECT_THAT(cut->picture(cut->count() - 1, Footage::Detail::Full).error().cause,
                HasSubstr("corrupt"));

    ffmpeg({"-f", "lavfi", "-i", "sine=d=0.2", scratch.path("sound.mp4")});
    EXPECT_EQ(openFootage(scratch.path("sound.mp4")).error().cause, "has no video stream");
}

TEST(FootageFiles, PreserveColourAlphaAndFrameRate) {
    const Scratch scratch;
    const auto made = [&](const std::string& source, const Words& options, const char* name) {
        ffmpeg(Words{"-f", "lavfi", "-i", "color=" + source + ",format=rgba", "-frames:v", "50"} +
               options + Words{scratch.path(name)});
        return *openFootage(scratch.path(name));
    };
    const auto missOf = [](const FootagePtr& footage, const glm::dvec4& color) {
        return glm::distance(glm::dvec4((*footage->picture(0, Footage::Detail::Full))->pixels[0]),
                             color);
    };
    for (const auto& [matrix, tag] : {std::pair("bt709", "unknown"), {"bt601", "smpte170m"}})
        EXPECT_LT(missOf(made("0x20c040:s=64x720",
                              {"-vf", std::string("scale=out_color_matrix=") + matrix, "-pix_fmt",
                               "yuv420p", "-colorspace", tag, "-y"},
                              "tall.mp4"),
                         {32, 192, 64, 255}),
                  5)
            << tag;
    EXPECT_LT(missOf(made("black@0.5:s=32x32", {"-c:v", "libvpx", "-auto-alt-ref", "0"}, "a.webm"),
                     {0, 0, 0, 127}),
              3);
    EXPECT_EQ(made("red:s=32x32:r=30", {}, "30.mkv")->rate, 30);
    EXPECT_DOUBLE_EQ(made("red:s=32x32:r=30000/1001", {}, "29.mkv")->rate, 30'000.0 / 1001);

    QImage dark(2, 2, QImage::Format_RGB32);
    dark.fill(QColor(10, 20, 30));
    dark.setColorSpace(QColorSpace(QColorSpace::Primaries::SRgb, 2.2F));
    ASSERT_TRUE(dark.save(QString::fromStdString(scratch.path("dark.png"))));
    EXPECT_EQ(missOf(*openFootage(scratch.path("dark.png")), {10, 20, 30, 255}), 0);
}

TEST(FootageFiles, MissingFootageShowsAPlaceholderAndKeepsItsReference) {
    const Scratch scratch;
    for (const std::string& path : {scratch.path("gone.mp4"), scratch.path("gone.##.png"),
                                    scratch.write("text.mp4", "hello")}) {
        const DocumentPtr document = scene(layerOf("e", path));
        ASSERT_EQ(findWarnings(allAuthoring(), *document).size(), 1U);
        EXPECT_THAT(findWarnings(allAuthoring(), *document)[0].cause,
                    testing::AllOf(HasSubstr(path), HasSubstr("a placeholder is shown")));
        EXPECT_GT(pictureIn(frameAt(document, 0)).width, 0);
        EXPECT_THAT(writeScene(*document, scratch.path("")),
                    HasSubstr(std::filesystem::path(path).filename().string()));
    }
}

TEST(FootageFiles, ASequenceKeepsTimeAcrossAGapAndPlaysAsAsked) {
    const Scratch scratch;
    for (const int number : {8, 9, 11})
        plainImage(scratch, fmt::format("Take2_{:03}.PNG", number), {number, 0, 0, 255});
    const DocumentPtr document = scene(layerOf("e", scratch.path("take2_###.png")));
    const auto played = [&](const Words& settings) {
        std::vector<int> numbers;
        for (int frame = 0; frame < 7; ++frame) {
            const Frame shown = frameAt(withAll(document, settings), frame / 24.0);
            numbers.push_back(shown.find("e")->layer ? pictureIn(shown).at(0, 0).r : 0);
        }
        return numbers;
    };
    EXPECT_THAT(played({}), testing::ElementsAre(8, 9, 9, 11, 11, 11, 11));
    EXPECT_THAT(played({"e.beyond=loop"}), testing::ElementsAre(8, 9, 9, 11, 8, 9, 9));
    EXPECT_THAT(played({"e.rate=12"}), testing::ElementsAre(8, 8, 9, 9, 9, 9, 11));
    EXPECT_THAT(played({"e.beyond=clear", fmt::format("e.time_offset={}", 2 / 24.0)}),
                testing::ElementsAre(0, 0, 8, 9, 9, 11, 0));
}

TEST(FootageFiles, TheCacheEvictsTheLeastRecentlyUsedToStayInBudget) {
    PictureCache cache(3 << 20);
    const auto megabyte = std::make_shared<const Image>(
        paintedImage({512, 512}, [](int, int) { return glm::ivec4(0); }));
    for (std::uint64_t key = 0; key < 9; ++key) {
        cache.keep(key, megabyte);
        EXPECT_TRUE(cache.find(0));
    }
    EXPECT_EQ(megabyte.use_count(), 1 + 3);
    EXPECT_FALSE(cache.find(6));
}

DocumentPtr filmOf(const Scratch& scratch) {
    return scene(fmt::format(R"({{"id": "e", "kind": "stop_motion", "folder": "{}", "hold": 1}})",
                             scratch.path("shots")),
                 R"("width": 100, "height": 50)");
}

TEST(StopMotion, PlaysInNaturalOrderAsArrangedAndIsCollected) {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path("shots"));
    for (const auto& [name, mark] : {std::pair("IMG_10.png", 3),
                                     {"img_2.PNG", 1},
                                     {"IMG_09.png", 2},
                                     {"IMG_250.png", 4},
                                     {".IMG_1.png", 9}})
        plainImage(scratch, std::string("shots/") + name, {mark, 0, 0, 255});
    scratch.write("shots/notes.txt", "");
    const auto played = [&](const DocumentPtr& document) {
        std::vector<int> marks(6);
        for (int frame = 0; frame < 6; ++frame)
            marks[frame] = pictureIn(frameAt(document, frame / 24.0)).at(0, 0).r;
        return marks;
    };
    EXPECT_THAT(played(filmOf(scratch)), testing::ElementsAre(1, 2, 3, 4, 4, 4));
    const DocumentPtr arranged = with(
        filmOf(scratch),
        R"(e.frames=[{"name": "IMG_10.png", "hold": 3}, {"name": "gone.png"}, {"name": "img_2.PNG", "hold": 0}])");
    EXPECT_THAT(played(arranged), testing::ElementsAre(3, 3, 3, 2, 4, 4));

    ASSERT_TRUE(saveScene(*arranged, scratch.path("film.ember.json")));
    succeed({"collect", scratch.path("film.ember.json"), "-o", scratch.path("parcel")});
    std::filesystem::remove_all(scratch.path("shots"));
    EXPECT_THAT(played(sceneFile(scratch.path("parcel/film.ember.json"))),
                testing::ElementsAre(3, 3, 3, 2, 4, 4));
}

TEST(StopMotion, AppliesExifOrientationAndFitsAnySize) {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path("shots"));
    QImage sideways(80, 40, QImage::Format_RGB32);
    for (int i = 0; i < 80 * 40; ++i)
        sideways.setPixelColor(i % 80, i / 80, i % 80 < 40 ? Qt::white : Qt::black);
    QBuffer jpeg;
    ASSERT_TRUE(sideways.save(&jpeg, "JPEG"));

    // One tag: orientation 6, which is a quarter turn clockwise.
    const QByteArray exif = QByteArray::fromHex(
        "ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000");
    scratch.write("shots/1.jpg", QByteArray(jpeg.data()).insert(2, exif).toStdString());
    plainImage(scratch, "shots/2.png", glm::ivec4(255), {400, 100});

    const Frame upright = frameAt(filmOf(scratch), 0);
    EXPECT_GT(pictureIn(upright).at(35, 5).r, 250);
    EXPECT_LT(pictureIn(upright).at(5, 75).r, 5);
    EXPECT_EQ(upright.find("e")->layer->extent, glm::dvec2(0.5, 1));
    EXPECT_EQ(frameAt(filmOf(scratch), 1).find("e")->layer->extent, glm::dvec2(2, 0.5));
}

TEST(StopMotion, DeflickerTakesOutAFlickerAndLeavesAFade) {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path("shots"));
    const auto fadeAt = [](int frame) { return 0.5 * std::pow(0.9, frame); };
    for (int i = 0; i < 12; ++i)
        plainImage(scratch, fmt::format("shots/{}.png", i),
                   {glm::ivec3(static_cast<int>(
                        std::lround(255 * linearToSrgb(fadeAt(i) * (i % 2 == 0 ? 1.3 : 1 / 1.3))))),
                    255});
    for (int i = 3; i < 9; ++i) {
        const Frame frame = frameAt(with(filmOf(scratch), "e.deflicker=3"), i / 24.0);
        EXPECT_NEAR(pictureIn(frame).linearAt(0, 0).g * frame.find("e")->layer->cutout.gain.g /
                        fadeAt(i),
                    1, 0.01)
            << i;
    }
}

} // namespace
} // namespace ember::test
