#include "tests/support/exports.h"

#include "core/utf8_path.h"
#include "io/assets/png_file.h"

#include <filesystem>

namespace ember::test {
namespace {

glm::dvec3 decodeSrgb(const glm::dvec3& srgb) {
    return glm::mix(glm::pow((srgb + 0.055) / 1.055, glm::dvec3(2.4)), srgb / 12.92,
                    glm::lessThanEqual(srgb, glm::dvec3(0.04045)));
}

glm::dvec3 encodeSrgb(const glm::dvec3& linear) {
    return glm::mix(1.055 * glm::pow(linear, glm::dvec3(1 / 2.4)) - 0.055, linear * 12.92,
                    glm::lessThanEqual(linear, glm::dvec3(0.0031308)));
}

} // namespace

ProcessResult runEmberlineOrThrow(const ArgList& arguments) {
    ProcessResult outcome = runEmberline(arguments);
    if (outcome.status != 0)
        throw std::runtime_error(outcome.err);
    return outcome;
}

void runFfmpegOrThrow(const ArgList& arguments) {
    const ProcessResult outcome = runProcess("ffmpeg", ArgList{"-loglevel", "error"} + arguments);
    if (outcome.status != 0)
        throw std::runtime_error(outcome.err);
}

void backdate(const std::string& path) {
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) -
                                               std::chrono::hours(48));
}

bool wasRewritten(const std::string& path) {
    return std::filesystem::last_write_time(path) >
           std::filesystem::file_time_type::clock::now() - std::chrono::hours(24);
}

std::string presetFile(const std::string& name) {
    return sourcePath("assets/presets/" + name + ".ember.json");
}

image::Raster loadRaster(const std::string& path) {
    const Result<image::Raster> raster = io::decodePng(contentsOf(path));
    if (!raster)
        throw std::runtime_error(raster.error().withFile(path).describe());
    return *raster;
}

image::Raster cellOf(const image::Raster& sheet, glm::ivec2 corner, glm::ivec2 size) {
    image::Raster cell = image::Raster::uninitialised(size, sheet.bits);
    for (int i = 0; i < size.x * size.y; ++i)
        cell.setPixel(i, pixelOf(sheet, corner.x + i % size.x, corner.y + i / size.x));
    return cell;
}

std::vector<glm::u16vec4> pixelsOf(const image::Raster& raster) {
    std::vector<glm::u16vec4> pixels(raster.pixelCount());
    for (std::size_t i = 0; i < pixels.size(); ++i)
        pixels[i] = raster.pixel(i);
    return pixels;
}

glm::dvec4 pixelOf(const image::Raster& raster, int x, int y) {
    if (x < 0 || y < 0 || x >= raster.size.x || y >= raster.size.y)
        throw std::out_of_range("the pixel is outside the image");
    return raster.pixel(raster.indexOf({x, y}));
}

int maxDifference(const image::Raster& a, const image::Raster& b) {
    int largest = a.size == b.size ? 0 : 65'535;
    for (std::size_t i = 0; a.size == b.size && i < a.pixelCount(); ++i) {
        const glm::ivec4 gap = glm::abs(glm::ivec4(a.pixel(i)) - glm::ivec4(b.pixel(i)));
        largest = std::max({largest, gap.r, gap.g, gap.b, gap.a});
    }
    return largest;
}

double meanDifference(const image::Raster& a, const image::Raster& b) {
    if (a.size != b.size)
        return 65'535;
    double sum = 0;
    for (std::size_t i = 0; i < a.pixelCount(); ++i)
        sum +=
            glm::dot(glm::abs(glm::dvec4(a.pixel(i)) - glm::dvec4(b.pixel(i))), glm::dvec4(0.25));
    return sum / static_cast<double>(a.pixelCount());
}

image::Raster compositeOverGrey(const image::Raster& raster, const image::PixelEncoding& encoding,
                                double grey) {
    const bool isLinear = encoding.space == image::BlendSpace::Linear;
    const auto toSpace = [&](const glm::dvec3& srgb) { return isLinear ? decodeSrgb(srgb) : srgb; };
    image::Raster flat = image::Raster::uninitialised(raster.size, 8);
    for (std::size_t i = 0; i < raster.pixelCount(); ++i) {
        const glm::dvec4 pixel =
            glm::dvec4(raster.pixel(i)) / static_cast<double>(raster.maxValue());
        const double weight = encoding.alpha == image::AlphaEncoding::Straight ? pixel.a : 1;
        const glm::dvec3 sum =
            glm::min(toSpace(pixel) * weight + toSpace(glm::dvec3(grey)) * (1 - pixel.a), 1.0);
        flat.setPixel(i, {glm::round((isLinear ? encodeSrgb(sum) : sum) * 255.0), 255});
    }
    return flat;
}

std::set<std::string> filesUnder(const std::string& folder) {
    const std::filesystem::path root = pathFromUtf8(folder);
    std::set<std::string> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root, ignored)) {
        if (!entry.is_directory())
            files.insert(pathToUtf8(entry.path().lexically_relative(root)));
    }
    return files;
}

} // namespace ember::test
