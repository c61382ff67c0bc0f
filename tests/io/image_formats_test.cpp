#include "io/assets/exr_file.h"
#include "io/assets/image_file.h"
#include "tests/support/exports.h"
#include "tests/support/images.h"

#include <QImage>
#include <QtEndian>
#include <zlib.h>

/// These tests use ffmpeg's encoders as the independent reference.
namespace ember::test {
namespace {

const std::array<glm::ivec4, 4> cardColors{
    {{200, 40, 40, 255}, {40, 180, 60, 255}, {40, 60, 200, 255}, {128, 128, 128, 255}}};

image::Image makeTestCard(glm::ivec2 size) {
    return generateImage(
        size, [=](int x, int y) { return cardColors.at(2 * x / size.x + 2 * (2 * y / size.y)); });
}

testing::AssertionResult matchesTestCard(const image::Image& image, double tolerance) {
    for (int i = 0; i < 4; ++i) {
        const glm::dvec4 seen =
            image.at(image.width * (1 + 2 * (i % 2)) / 4, image.height * (1 + 2 * (i / 2)) / 4);
        if (testing::AssertionResult same = isNear(seen, cardColors.at(i), tolerance); !same)
            return same << "in quarter " << i;
    }
    return testing::AssertionSuccess();
}

std::string bigEndian(std::uint32_t number, std::size_t bytes) {
    number = qToBigEndian(number);
    return {reinterpret_cast<const char*>(&number) + 4 - bytes, bytes};
}

class ImageFormats : public testing::Test {
protected:
    std::string converted(const std::string& name, const ArgList& options) {
        runFfmpegOrThrow(ArgList{"-y", "-i", card} + options + ArgList{scratch.path(name)});
        return scratch.path(name);
    }

    static image::Image layerAt(const std::string& path, double seconds = 0) {
        return layerImageOf(frameAt(scene(footageLayerJson("e", path)), seconds));
    }

    ScratchDir scratch;
    std::string card = saveTestImage(scratch, "card.png", makeTestCard({64, 32}));
};

TEST_F(ImageFormats, TgaIsReadInItsCommonFormsAndRejectedWhenTruncated) {
    for (const char* layout : {"bgr24", "bgra", "rgb555le", "pal8"}) {
        for (const char* packed : {"0", "1"}) {
            const ArgList palette{"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse"};
            const std::string bytes =
                contentsOf(converted("a.tga", (layout[0] == 'p' ? palette : ArgList{}) +
                                                  ArgList{"-pix_fmt", layout, "-rle", packed}));
            const std::size_t footer = 26;
            for (const std::size_t length : {bytes.size(), bytes.size() - footer}) {
                const Result<image::Image> image = io::decodeImage(bytes.substr(0, length));
                ASSERT_TRUE(image) << layout << packed << image.error().message;
                EXPECT_TRUE(matchesTestCard(*image, layout[0] == 'r' ? 12 : 0)) << layout << packed;
            }
            EXPECT_FALSE(io::decodeImage(bytes.substr(0, bytes.size() - footer - 3)))
                << layout << packed;
        }
    }
}

TEST_F(ImageFormats, PsdIsRead) {
    std::string psd = "8BPS" + bigEndian(1, 2) + std::string(6, '\0') + bigEndian(3, 2) +
                      bigEndian(8, 4) + bigEndian(16, 4) + bigEndian(8, 2) + bigEndian(3, 2) +
                      std::string(14, '\0');
    for (int channel = 0; channel < 3; ++channel) {
        for (const glm::u8vec4& pixel : makeTestCard({16, 8}).pixels)
            psd += static_cast<char>(pixel[channel]);
    }
    EXPECT_TRUE(matchesTestCard(layerAt(scratch.write("a.PSD", psd)), 0));
}

TEST_F(ImageFormats, LinearLightInExrAndHdrBecomesSrgb) {
    EXPECT_TRUE(matchesTestCard(
        layerAt(converted("a.exr", {"-vf", "format=gbrpf32le,zscale=tin=iec61966-2-1:t=linear"})),
        2));

    // RGB of 1/2, 1/8 and 0, with an exponent of 2⁰.
    const std::string radiance("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x20\x00\x80",
                               49);
    EXPECT_EQ(glm::ivec4(io::decodeImage(radiance)->at(0, 0)), glm::ivec4(188, 99, 0, 255));

    const std::string glow =
        io::encodeExr({{1, 1}, {{0.25, 0, 0, 0}}}, image::AlphaEncoding::Premultiplied, "");
    EXPECT_EQ(glm::ivec4(io::decodeImage(glow)->at(0, 0)), glm::ivec4(255, 0, 0, 64));
    EXPECT_FALSE(io::decodeImage(glow.substr(0, glow.size() - 3)));
}

TEST_F(ImageFormats, AnyImageWithinTheStatedSizeIsRead) {
    QImage wide(8192, 4320, QImage::Format_Mono);
    wide.setColorTable({qRgb(200, 40, 40), 0});
    wide.fill(0);
    ASSERT_TRUE(wide.convertToFormat(QImage::Format_RGB32)
                    .save(QString::fromStdString(scratch.path("a.png")), nullptr, 80));
    EXPECT_EQ(glm::ivec4(io::decodeImage(contentsOf(scratch.path("a.png")))->at(8191, 4319)),
              cardColors[0]);
}

TEST_F(ImageFormats, EveryExifOrientationTurnsAPngOrAWebpUpright) {
    // What a camera would have stored, for each orientation from 1 to 8.
    constexpr std::array stored{"null",
                                "hflip",
                                "hflip,vflip",
                                "vflip",
                                "transpose=cclock_flip",
                                "transpose=cclock",
                                "transpose=clock_flip",
                                "transpose=clock"};
    for (std::uint32_t orientation = 1; orientation <= stored.size(); ++orientation) {
        const std::string exif = std::string("MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01", 18) +
                                 bigEndian(orientation, 2) + std::string(6, '\0');
        const ArgList turn{"-vf", stored.at(orientation - 1)};

        const std::string chunk = "eXIf" + exif;
        const auto checksum =
            static_cast<std::uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), 30));
        constexpr std::size_t afterPngHeader = 33;
        const std::string png =
            contentsOf(converted("a.png", turn))
                .insert(afterPngHeader, bigEndian(26, 4) + chunk + bigEndian(checksum, 4));
        std::string webp =
            contentsOf(converted("a.webp", turn + ArgList{"-lossless", "1", "-pix_fmt", "bgra"})) +
            std::string("EXIF\x1a\0\0\0", 8) + exif;
        qToLittleEndian(static_cast<std::uint32_t>(webp.size() - 8), &webp[4]);

        for (const std::string& bytes : {png, webp})
            EXPECT_EQ(maxDifference(*io::decodeImage(bytes), makeTestCard({64, 32})), 0)
                << orientation << bytes.substr(1, 3);
    }
}

TEST_F(ImageFormats, AnimatedPngAndWebpPlayAsFootageAndAsFlipbooks) {
    for (int i = 0; i < 3; ++i)
        saveSolidColorImage(scratch, fmt::format("{}.png", i), cardColors.at(i), {8, 8});
    const ArgList frames{"-framerate", "2", "-i", scratch.path("%d.png")};
    runFfmpegOrThrow(frames + ArgList{"-f", "apng", scratch.path("moving.png")});
    runFfmpegOrThrow(frames + ArgList{"-c:v", "libwebp_anim", "-lossless", "1", "-pix_fmt", "bgra",
                                      scratch.path("moving.webp")});

    for (const char* name : {"moving.png", "moving.webp"}) {
        for (const int i : {2, 0, 1})
            EXPECT_EQ(glm::ivec4(layerAt(scratch.path(name), 0.5 * i + 0.1).at(4, 4)),
                      cardColors.at(i))
                << name;
        const model::DocumentPtr sprite = scene(
            fmt::format(R"({{"id": "e", "kind": "emitter", "sprite": "{}"}})", scratch.path(name)));
        EXPECT_EQ(particlesAt(sprite, 0).material.texture.frames, 3) << name;
    }
}

TEST_F(ImageFormats, HdrAndWideGamutVideoBecomesSrgb) {
    const std::vector<std::array<const char*, 3>> spaces{
        {"iec61966-2-1", "arib-std-b67", "bt2020"},
        {"iec61966-2-1", "smpte2084", "bt2020"},
        {"bt709", "bt709", "bt2020"},
        {"iec61966-2-1", "iec61966-2-1", "smpte432"}};
    for (const auto& [from, transfer, primaries] : spaces) {
        const std::string filter = fmt::format("format=gbrpf32le,zscale=tin={}:pin=bt709:t={}:p={}:"
                                               "m=bt2020nc:r=tv:npl=203,format=yuv444p10le",
                                               from, transfer, primaries);
        const std::string video =
            converted(fmt::format("{}{}.mkv", transfer, primaries),
                      {"-vf", filter, "-c:v", "ffv1", "-color_trc", transfer, "-color_primaries",
                       primaries, "-colorspace", "bt2020nc"});
        EXPECT_TRUE(matchesTestCard(layerAt(video), 5)) << transfer << ' ' << primaries;
    }
}

TEST_F(ImageFormats, AnAviThatCountsTimeInHalfFramesKeepsItsRate) {
    runFfmpegOrThrow({"-f", "lavfi", "-i", "nullsrc=s=16x16:r=30,format=gray,geq=lum=4*N",
                      "-frames:v", "60", "-c:v", "libx264", "-bf", "3", "-crf", "1", "-pix_fmt",
                      "yuvj420p", scratch.path("a.mp4")});
    runFfmpegOrThrow({"-i", scratch.path("a.mp4"), "-c", "copy", scratch.path("a.avi")});
    EXPECT_NEAR(layerAt(scratch.path("a.avi"), 25 / 30.0).at(8, 8).g, 100, 2);
}

TEST_F(ImageFormats, AnSvgIsDrawnWithoutItsText) {
    const Result<image::Image> image = io::decodeImage(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="6"><rect width="9" height="6" fill="#f00"/><text y="5">a</text></svg>)");
    ASSERT_TRUE(image) << image.error().describe();
    EXPECT_EQ(image->pixels, std::vector(54, glm::u8vec4(255, 0, 0, 255)));
}

} // namespace
} // namespace ember::test
