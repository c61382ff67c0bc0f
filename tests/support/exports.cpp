#include "tests/support/exports.h"

#include "io/assets/image_file.h"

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
    image::Raster cell{size, sheet.bits};
    for (int i = 0; i < size.x * size.y; ++i)
        cell.pixels.push_back(
            sheet.pixels.at(sheet.indexOf(corner + glm::ivec2(i % size.x, i / size.x))));
    return cell;
}

glm::dvec4 pixelOf(const image::Raster& raster, int x, int y) {
    return raster.pixels.at(raster.indexOf({x, y}));
}

int maxDifference(const image::Raster& a, const image::Raster& b) {
    int largest = a.size == b.size ? 0 : 65'535;
    for (std::size_t i = 0; a.size == b.size && i < a.pixels.size(); ++i) {
        const glm::ivec4 gap = glm::abs(glm::ivec4(a.pixels[i]) - glm::ivec4(b.pixels[i]));
        largest = std::max({largest, gap.r, gap.g, gap.b, gap.a});
    }
    return largest;
}

double meanDifference(const image::Raster& a, const image::Raster& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        sum += glm::dot(glm::abs(glm::dvec4(a.pixels[i]) - glm::dvec4(b.pixels.at(i))),
                        glm::dvec4(0.25));
    return sum / static_cast<double>(a.pixels.size());
}

image::Raster compositeOverGrey(const image::Raster& raster, const image::PixelEncoding& encoding,
                                double grey) {
    const bool isLinear = encoding.space == image::BlendSpace::Linear;
    const auto toSpace = [&](const glm::dvec3& srgb) { return isLinear ? decodeSrgb(srgb) : srgb; };
    image::Raster flat{raster.size};
    for (const glm::u16vec4& stored : raster.pixels) {
        const glm::dvec4 pixel = glm::dvec4(stored) / static_cast<double>(raster.maxValue());
        const double weight = encoding.alpha == image::AlphaEncoding::Straight ? pixel.a : 1;
        const glm::dvec3 sum =
            glm::min(toSpace(pixel) * weight + toSpace(glm::dvec3(grey)) * (1 - pixel.a), 1.0);
        flat.pixels.emplace_back(glm::round((isLinear ? encodeSrgb(sum) : sum) * 255.0), 255);
    }
    return flat;
}

std::set<std::string> filesUnder(const std::string& folder) {
    std::set<std::string> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
        if (!entry.is_directory())
            files.insert(entry.path().lexically_relative(folder));
    }
    return files;
}

} // namespace ember::test
