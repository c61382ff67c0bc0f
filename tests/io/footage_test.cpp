#include "io/assets/asset_loader.h"
#include "io/assets/footage_file.h"
#include "io/assets/footage_frame_cache.h"
#include "io/files/scene_file.h"
#include "io/video/pam_header.h"
#include "tests/support/exports.h"
#include "tests/support/images.h"
#include "tests/support/random_edits.h"

#include <QBuffer>
#include <QColorSpace>
#include <QImage>

#include <filesystem>

namespace ember::test {
namespace {

using testing::HasSubstr;

const ArgList testCard{"-f",        "lavfi", "-i",       "testsrc2=size=160x90:rate=24000/1001",
                       "-frames:v", "300",   "-pix_fmt", "yuv420p"};

class VideoSeeking : public testing::TestWithParam<std::pair<std::string, ArgList>> {};

TEST_P(VideoSeeking, MatchesSequentialDecoding) {
    const ScratchDir scratch;
    const std::string video = scratch.path("-clip é." + GetParam().first);
    runFfmpegOrThrow(testCard + GetParam().second + ArgList{video});
    runFfmpegOrThrow({"-i", video, "-vsync", "passthrough", "-sws_flags",
                      "bicubic+accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-start_number",
                      "0", scratch.path("%d.png")});

    sim::SeekableSimulation simulation(scene(footageLayerJson("e", video), R"("fps": 23.976)"));
    SeededRandom rng(4);
    std::vector<std::size_t> order{299, 120, 119, 118, 107, 0, 1, 25};
    while (order.size() < 16)
        order.push_back(rng.below(300));
    for (const std::size_t number : order) {
        const sim::Frame frame =
            simulation.frameAt(Rate(23.976).timeOf(static_cast<std::int64_t>(number)));
        ASSERT_EQ(maxDifference(layerImageOf(frame), *io::decodeImage(contentsOf(scratch.path(
                                                         fmt::format("{}.png", number))))),
                  0)
            << number;
    }
}

INSTANTIATE_TEST_SUITE_P(
    LongGop, VideoSeeking,
    testing::Values(
        std::pair("mp4", ArgList{"-c:v", "libx264", "-g", "120", "-bf", "3", "-sc_threshold", "0"}),
        std::pair("mkv", ArgList{"-c:v", "libx264", "-g", "120", "-bf", "3", "-x264-params",
                                 "open-gop=1", "-output_ts_offset", "7"}),
        std::pair("webm", ArgList{"-c:v", "libvpx-vp9", "-g", "120", "-deadline", "realtime",
                                  "-cpu-used", "8"}),
        std::pair("ts", ArgList{"-c:v", "libx264", "-g", "120"}),
        std::pair("AVI", ArgList{"-c:v", "libx264", "-bf", "3"}),
        std::pair("avi", ArgList{"-c:v", "mpeg4", "-g", "120"})),
    [](const auto& format) { return format.param.first; });

TEST(FootageFiles, ADecodedFrameMustHaveASizeWithinTheLimit) {
    const auto sizeOf = [](const std::string& width) {
        return io::readPamSize("P7\nWIDTH " + width + "\nHEIGHT 2\nDEPTH 4\nENDHDR\n");
    };
    EXPECT_EQ(*sizeOf(std::to_string(model::maxImageSide)), glm::ivec2(model::maxImageSide, 2));
    for (const std::string& width :
         {std::to_string(model::maxImageSide + 1), std::string(400, '9')})
        EXPECT_THAT(sizeOf(width).error().message, HasSubstr("pixels across"));
    for (const char* width : {"0", "-1", "wide"})
        EXPECT_EQ(sizeOf(width).error().message, "it has no size");
}

TEST(FootageFiles, ACorruptFrameIsNamedAndTheRestKeepTheirTimes) {
    const ScratchDir scratch;
    runFfmpegOrThrow(testCard + ArgList{"-c:v", "png", "-pix_fmt", "rgb24", "-frames:v", "9",
                                        scratch.path("good.mov")});
    std::string bytes = contentsOf(scratch.path("good.mov"));
    std::size_t fifth = 0;
    for (int i = 0; i < 5; ++i)
        fifth = bytes.find("\x89PNG", fifth + 1);
    const model::DocumentPtr bad =
        scene(footageLayerJson("e", scratch.write("bad.mov", bytes.replace(fifth, 64, 64, 'x'))));
    EXPECT_THAT(warningsAt(bad, 4.5 / 24), HasSubstr("frame 4, at 0.17 s, which is corrupt"));
    EXPECT_EQ(
        layerImageOf(frameAt(bad, 5.5 / 24)).pixels,
        layerImageOf(frameAt(scene(footageLayerJson("e", scratch.path("good.mov"))), 5.5 / 24))
            .pixels);

    saveSolidColorImage(scratch, "a.01.png", glm::ivec4(255));
    scratch.write("a.02.png", "not a picture");
    EXPECT_THAT(warningsAt(scene(footageLayerJson("e", scratch.path("a.##.png"))), 1.0 / 24),
                HasSubstr(R"("a.02.png", which is not a readable image)"));
}

TEST(FootageFiles, ATruncatedFileOrMissingVideoStreamIsReported) {
    const ScratchDir scratch;
    const auto halfOf = [&](const std::string& name, const ArgList& options) {
        runFfmpegOrThrow(testCard + options + ArgList{scratch.path(name)});
        const std::string bytes = contentsOf(scratch.path(name));
        return scratch.write("half-" + name, bytes.substr(0, bytes.size() / 2));
    };
    EXPECT_THAT(io::openFootage(halfOf("a.jpg", {"-frames:v", "1"})).error().message,
                HasSubstr("cut short"));
    const image::FootagePtr cut = *io::openFootage(
        halfOf("a.mp4", {"-frames:v", "30", "-bf", "0", "-movflags", "faststart"}));
    EXPECT_THAT(cut->readFrame(cut->frameCount() - 1, image::Footage::Detail::Full).error().message,
                HasSubstr("corrupt"));

    runFfmpegOrThrow({"-f", "lavfi", "-i", "sine=d=0.2", scratch.path("sound.mp4")});
    EXPECT_EQ(io::openFootage(scratch.path("sound.mp4")).error().message, "has no video stream");
}

TEST(FootageFiles, PreserveColourAlphaAndFrameRate) {
    const ScratchDir scratch;
    const auto made = [&](const std::string& source, const ArgList& options, const char* name) {
        runFfmpegOrThrow(
            ArgList{"-f", "lavfi", "-i", "color=" + source + ",format=rgba", "-frames:v", "50"} +
            options + ArgList{scratch.path(name)});
        return *io::openFootage(scratch.path(name));
    };
    const auto colorErrorOf = [](const image::FootagePtr& footage, const glm::dvec4& color) {
        return glm::distance(
            glm::dvec4((*footage->readFrame(0, image::Footage::Detail::Full))->pixels[0]), color);
    };
    for (const auto& [matrix, tag] : {std::pair("bt709", "unknown"), {"bt601", "smpte170m"}})
        EXPECT_LT(colorErrorOf(made("0x20c040:s=64x720",
                                    {"-vf", std::string("scale=out_color_matrix=") + matrix,
                                     "-pix_fmt", "yuv420p", "-colorspace", tag, "-y"},
                                    "tall.mp4"),
                               {32, 192, 64, 255}),
                  5)
            << tag;
    EXPECT_LT(
        colorErrorOf(made("black@0.5:s=32x32", {"-c:v", "libvpx", "-auto-alt-ref", "0"}, "a.webm"),
                     {0, 0, 0, 127}),
        3);
    EXPECT_EQ(made("red:s=32x32:r=30", {}, "30.mkv")->rate, 30);
    EXPECT_DOUBLE_EQ(made("red:s=32x32:r=30000/1001", {}, "29.mkv")->rate, 30'000.0 / 1001);

    QImage dark(2, 2, QImage::Format_RGB32);
    dark.fill(QColor(10, 20, 30));
    dark.setColorSpace(QColorSpace(QColorSpace::Primaries::SRgb, 2.2F));
    ASSERT_TRUE(dark.save(QString::fromStdString(scratch.path("dark.png"))));
    EXPECT_EQ(colorErrorOf(*io::openFootage(scratch.path("dark.png")), {10, 20, 30, 255}), 0);
}

TEST(FootageFiles, MissingFootageShowsAPlaceholderAndKeepsItsReference) {
    const ScratchDir scratch;
    for (const std::string& path : {scratch.path("gone.mp4"), scratch.path("gone.##.png"),
                                    scratch.write("text.mp4", "hello")}) {
        const model::DocumentPtr document = scene(footageLayerJson("e", path));
        ASSERT_EQ(authoring::findSceneWarnings(kinds::allAuthoring(), *document).size(), 1U);
        EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(), *document)[0].message,
                    testing::AllOf(HasSubstr(path), HasSubstr("a placeholder is shown")));
        EXPECT_GT(layerImageOf(frameAt(document, 0)).width, 0);
        EXPECT_THAT(io::writeScene(*document, scratch.path("")),
                    HasSubstr(std::filesystem::path(path).filename().string()));
    }
}

TEST(FootageFiles, ASequenceKeepsTimeAcrossAGapAndPlaysAsAsked) {
    const ScratchDir scratch;
    for (const int number : {8, 9, 11})
        saveSolidColorImage(scratch, fmt::format("Take2_{:03}.PNG", number), {number, 0, 0, 255});
    const model::DocumentPtr document = scene(footageLayerJson("e", scratch.path("take2_###.png")));
    const auto played = [&](const ArgList& settings) {
        std::vector<int> numbers;
        for (int frame = 0; frame < 7; ++frame) {
            const sim::Frame shown = frameAt(withAll(document, settings), frame / 24.0);
            numbers.push_back(shown.find("e")->layer ? layerImageOf(shown).at(0, 0).r : 0);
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
    io::FootageFrameCache cache(3 << 20);
    const auto megabyte = std::make_shared<const image::Image>(
        generateImage({512, 512}, [](int, int) { return glm::ivec4(0); }));
    for (std::uint64_t key = 0; key < 9; ++key) {
        cache.insert(key, megabyte);
        EXPECT_TRUE(cache.find(0));
    }
    EXPECT_EQ(megabyte.use_count(), 1 + 3);
    EXPECT_FALSE(cache.find(6));
}

model::DocumentPtr stopMotionScene(const ScratchDir& scratch) {
    return scene(fmt::format(R"({{"id": "e", "kind": "stop_motion", "folder": "{}", "hold": 1}})",
                             scratch.path("shots")),
                 R"("width": 100, "height": 50)");
}

TEST(StopMotion, PlaysInNaturalOrderAsArrangedAndIsCollected) {
    const ScratchDir scratch;
    std::filesystem::create_directory(scratch.path("shots"));
    for (const auto& [name, mark] : {std::pair("IMG_10.png", 3),
                                     {"img_2.PNG", 1},
                                     {"IMG_09.png", 2},
                                     {"IMG_250.png", 4},
                                     {".IMG_1.png", 9}})
        saveSolidColorImage(scratch, std::string("shots/") + name, {mark, 0, 0, 255});
    scratch.write("shots/notes.txt", "");
    const auto played = [&](const model::DocumentPtr& document) {
        std::vector<int> marks(6);
        for (int frame = 0; frame < 6; ++frame)
            marks[frame] = layerImageOf(frameAt(document, frame / 24.0)).at(0, 0).r;
        return marks;
    };
    EXPECT_THAT(played(stopMotionScene(scratch)), testing::ElementsAre(1, 2, 3, 4, 4, 4));
    const model::DocumentPtr arranged = with(
        stopMotionScene(scratch),
        R"(e.frames=[{"name": "IMG_10.png", "hold": 3}, {"name": "gone.png"}, {"name": "img_2.PNG", "hold": 0}])");
    EXPECT_THAT(played(arranged), testing::ElementsAre(3, 3, 3, 2, 4, 4));

    ASSERT_TRUE(io::saveScene(*arranged, scratch.path("film.ember.json")));
    runEmberlineOrThrow({"collect", scratch.path("film.ember.json"), "-o", scratch.path("parcel")});
    std::filesystem::remove_all(scratch.path("shots"));
    EXPECT_THAT(played(sceneFile(scratch.path("parcel/film.ember.json"))),
                testing::ElementsAre(3, 3, 3, 2, 4, 4));
}

TEST(StopMotion, AppliesExifOrientationAndFitsAnySize) {
    const ScratchDir scratch;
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
    saveSolidColorImage(scratch, "shots/2.png", glm::ivec4(255), {400, 100});

    const sim::Frame upright = frameAt(stopMotionScene(scratch), 0);
    EXPECT_GT(layerImageOf(upright).at(35, 5).r, 250);
    EXPECT_LT(layerImageOf(upright).at(5, 75).r, 5);
    EXPECT_EQ(upright.find("e")->layer->extent, glm::dvec2(0.5, 1));
    EXPECT_EQ(frameAt(stopMotionScene(scratch), 1).find("e")->layer->extent, glm::dvec2(2, 0.5));
}

TEST(StopMotion, DeflickerTakesOutAFlickerAndLeavesAFade) {
    const ScratchDir scratch;
    std::filesystem::create_directory(scratch.path("shots"));
    const auto fadeAt = [](int frame) { return 0.5 * std::pow(0.9, frame); };
    for (int i = 0; i < 12; ++i)
        saveSolidColorImage(
            scratch, fmt::format("shots/{}.png", i),
            {glm::ivec3(static_cast<int>(
                 std::lround(255 * image::linearToSrgb(fadeAt(i) * (i % 2 == 0 ? 1.3 : 1 / 1.3))))),
             255});
    for (int i = 3; i < 9; ++i) {
        const sim::Frame frame = frameAt(with(stopMotionScene(scratch), "e.deflicker=3"), i / 24.0);
        EXPECT_NEAR(layerImageOf(frame).linearAt(0, 0).g * frame.find("e")->layer->source.gain.g /
                        fadeAt(i),
                    1, 0.01)
            << i;
    }
}

} // namespace
} // namespace ember::test
