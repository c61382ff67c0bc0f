#include "tests/support/exports.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstring>

/// `ffprobe` and `ffmpeg`'s decoders are the peers here.
namespace ember::test {
namespace {

class Video : public testing::Test {
protected:
    /// An orange square over a clear background, 25 frames at 23.976 a second.
    std::string renderVideo(const std::string& extension, const ArgList& words = {}) {
        std::string path = scratch.path("-a '50%d' $(é)." + extension);
        runEmberlineOrThrow(ArgList{"render", file, "-o", path, "--frames", "24-48"} + words);
        return path;
    }

    static nlohmann::json streamsOf(const std::string& path) {
        return nlohmann::json::parse(runProcess("ffprobe", {"-v", "error", "-count_frames",
                                                            "-show_streams", "-of", "json", path})
                                         .out)["streams"];
    }

    /// Decodes the first frame. Only the libvpx decoder reads VP9's alpha.
    static glm::dvec4 pixelIn(const std::string& path, std::size_t x, std::size_t y) {
        const ArgList decoder = path.ends_with("webm") ? ArgList{"-c:v", "libvpx-vp9"} : ArgList{};
        const std::string bytes =
            runProcess("ffmpeg", decoder + ArgList{"-i", path, "-frames:v", "1", "-sws_flags",
                                                   "accurate_rnd+full_chroma_int", "-pix_fmt",
                                                   "rgba", "-f", "rawvideo", "-"})
                .out;
        glm::dvec4 pixel;
        for (int i = 0; i < 4; ++i)
            pixel[i] = static_cast<unsigned char>(bytes.at(4 * (64 * y + x) + i));
        return pixel;
    }

    ScratchDir scratch;
    std::string file = scratch.write(
        "film.ember.json",
        sceneText(orthographicCamera + R"(, {"id": "e", "kind": "emitter", "speed": 0.1, "size": 2,
        "lifetime": 9, "sprite": "square", "color": [0.9, 0.5, 0.1, 1], "bursts": [{"count": 1}]})",
                  R"("camera": "c", "fps": 23.976, "width": 64, "height": 64)"));
};

TEST_F(Video, HasTheFramesTheExactRateAndTheColourTags) {
    for (const auto& [extension, codec] :
         {std::pair("mp4", "h264"), std::pair("webm", "vp9"), std::pair("mov", "prores")}) {
        SCOPED_TRACE(extension);
        const std::string path = renderVideo(extension);
        const nlohmann::json streams = streamsOf(path);
        ASSERT_EQ(streams.size(), 1U);
        EXPECT_EQ(streams[0]["codec_name"], codec);
        EXPECT_EQ(streams[0]["nb_read_frames"], "25");
        EXPECT_EQ(streams[0]["r_frame_rate"], "24000/1001");
        EXPECT_EQ(streams[0]["color_space"], "bt709");
        EXPECT_EQ(streams[0]["color_primaries"], "bt709");
        EXPECT_EQ(streams[0]["color_transfer"], "iec61966-2-1");
        EXPECT_TRUE(isNear(pixelIn(path, 32, 32), glm::dvec4(0.9, 0.5, 0.1, 1) * 255.0, 4));
        EXPECT_NEAR(pixelIn(path, 2, 2).a, path.ends_with("mp4") ? 255 : 0, 1);
    }
}

TEST_F(Video, KeepsPartialAlpha) {
    for (const char* extension : {"webm", "mov"})
        EXPECT_NEAR(pixelIn(renderVideo(extension, {"--set", "e.color.a=0.4"}), 32, 32).a, 102, 2)
            << extension;
    EXPECT_EQ(streamsOf(renderVideo("mov"))[0]["profile"], "4444");
}

TEST_F(Video, MayBeAGif) {
    const std::string path = renderVideo("gif");
    EXPECT_EQ(streamsOf(path)[0]["nb_read_frames"], "25");
    EXPECT_TRUE(isNear(pixelIn(path, 32, 32), glm::dvec4(0.9, 0.5, 0.1, 1) * 255.0, 4));
}

TEST_F(Video, AFastGifIsResampledToFiftyAndKeepsItsLength) {
    const std::string path = scratch.path("fast.gif");
    runEmberlineOrThrow({"render", file, "-o", path, "--frames", "0-59", "--set", "scene.fps=60"});
    EXPECT_EQ(streamsOf(path)[0]["nb_read_frames"], "50");
    EXPECT_NEAR(std::stod(streamsOf(path)[0]["duration"].get<std::string>()), 1, 0.011);
}

TEST_F(Video, CarriesTheSoundFromWhereItsFramesBegin) {
    const std::string sound = scratch.path("hum.wav");
    runFfmpegOrThrow({"-f", "lavfi", "-i", "aevalsrc=0.5:d=0.25:s=48000", sound});
    const ArgList loud{"--set", "scene.audio=" + sound,  "--set", "scene.audio_start=1.501",
                       "--set", "scene.audio_volume=0.5"};
    const std::string bytes =
        runProcess("ffmpeg", {"-i", renderVideo("mov", loud), "-ac", "1", "-f", "s16le", "-"}).out;
    std::vector<std::int16_t> samples(bytes.size() / 2);
    std::memcpy(samples.data(), bytes.data(), bytes.size());

    // Frame 24 is at 1.001 s, and a frame is 2002 samples long.
    ASSERT_EQ(samples.size(), 25U * 2002);
    for (const auto& [index, level] :
         {std::pair(23'998, 0), {24'002, 8192}, {35'997, 8192}, {36'002, 0}})
        EXPECT_NEAR(samples[index], level, 2) << index;

    EXPECT_EQ(streamsOf(renderVideo("mp4", loud))[1]["codec_name"], "aac");
    EXPECT_EQ(streamsOf(renderVideo("webm", loud))[1]["codec_name"], "opus");
    EXPECT_EQ(streamsOf(renderVideo("mp4", loud + ArgList{"--no-audio"})).size(), 1U);
}

TEST_F(Video, AssembledFromShardsNeedsNoOpenGlAndIsTheSame) {
    const std::string path = renderVideo("mov");
    const std::string whole = contentsOf(path);
    for (const char* shard : {"1/2", "2/2"})
        renderVideo("mov", {"--shard", shard});
    scratch.write(path.substr(path.rfind('/') + 1), "older");

    const ProcessResult assembled =
        runEmberline({"render", file, "-o", path, "--frames", "24-48", "--skip-existing"},
                     {"__EGL_VENDOR_LIBRARY_FILENAMES=" + scratch.path("none")});
    EXPECT_EQ(assembled.status, 0) << assembled.err;
    EXPECT_EQ(contentsOf(path), whole);
    EXPECT_EQ(filesUnder(scratch.path("")).size(), 2U);
}

} // namespace
} // namespace ember::test
