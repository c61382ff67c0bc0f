#include "algo/curves/curve.h"
#include "core/text.h"
#include "tests/support/scenes.h"

#include <nlohmann/json.hpp>

/// Compares with values sampled from Blender's F-curves. One of its frames is a second here.
namespace ember::test {
namespace {

using nlohmann::json;

curves::Interpolation interpolationOf(const json& key) {
    std::string name = lowercase(key["interpolation"].get<std::string>());
    if (name == "constant")
        return {curves::InterpolationMethod::Step};
    if (name != "linear" && name != "bezier") {
        const bool settles = name == "back" || name == "bounce" || name == "elastic";
        const std::map<std::string, std::string> suffixes{{"AUTO", settles ? "-out" : "-in"},
                                                          {"EASE_IN", "-in"},
                                                          {"EASE_OUT", "-out"},
                                                          {"EASE_IN_OUT", "-in-out"}};
        name += suffixes.at(key["easing"]);
    }
    return *std::find_if(curves::allInterpolations().begin(), curves::allInterpolations().end(),
                         [&](curves::Interpolation each) { return curves::nameOf(each) == name; });
}

std::vector<curves::Key> keysOf(const json& curve) {
    std::vector<curves::Key> keys;
    const json& given = curve["keys"];
    for (std::size_t i = 0; i < given.size(); ++i) {
        const glm::dvec2 at(given[i]["frame"], given[i]["value"]);
        curves::Key& added = keys.emplace_back(key(at.x, at.y));
        added.interpolation = interpolationOf(given[i]);
        added.in =
            curves::TangentHandle(given[i]["handle_left"][0], given[i]["handle_left"][1]) - at;
        added.out =
            curves::TangentHandle(given[i]["handle_right"][0], given[i]["handle_right"][1]) - at;
        added.easing.overshoot = given[i].value("back", 0.0);
        if (given[i].contains("period") && i + 1 < given.size()) {
            added.easing.amplitude = given[i]["amplitude"].get<double>() /
                                     std::abs(given[i + 1]["value"].get<double>() - at.y);
            if (given[i]["period"] != 0) // Zero asks for the default, which is ours too.
                added.easing.period =
                    given[i]["period"].get<double>() / (given[i + 1]["frame"].get<double>() - at.x);
        }
    }
    return keys;
}

curves::ExtrapolationMode extrapolationOf(const json& curve, const char* mode) {
    const std::map<std::string, curves::ExtrapolationMode> ends{
        {"NONE", curve["extrapolation"] == "LINEAR" ? curves::ExtrapolationMode::Linear
                                                    : curves::ExtrapolationMode::Hold},
        {"REPEAT", curves::ExtrapolationMode::Loop},
        {"REPEAT_OFFSET", curves::ExtrapolationMode::LoopOffset},
        {"MIRROR", curves::ExtrapolationMode::PingPong}};
    return ends.at(curve["cycles"].is_null() ? "NONE" : curve["cycles"][mode].get<std::string>());
}

/// Loops here never stop, so a limited number of cycles is compared only while it lasts.
bool isComparable(const json& curve, const std::vector<curves::Key>& keys, Ticks time) {
    const int cycles = curve["cycles"].is_null() ? 0 : curve["cycles"]["cycles_after"].get<int>();
    return cycles == 0 ||
           time <= keys.back().time + cycles * (keys.back().time - keys.front().time);
}

TEST(BlenderCurves, AgreeWithinAThousandthOfTheirRange) {
    const std::optional<std::string> path = sharedFile("samples/curves/blender-fcurves.json");
    if (!path)
        GTEST_SKIP() << "the shared samples are not there";

    const json cases = json::parse(contentsOf(*path))["cases"];
    ASSERT_GE(cases.size(), 32U);
    for (const json& theirs : cases) {
        const std::vector<curves::Key> keys = keysOf(theirs);
        const curves::Curve ours(
            keys, {extrapolationOf(theirs, "mode_before"), extrapolationOf(theirs, "mode_after")});
        const std::map<double, double> samples = theirs["samples"];
        const auto [low, high] =
            std::minmax_element(samples.begin(), samples.end(),
                                [](const auto& a, const auto& b) { return a.second < b.second; });
        const double tolerance = 1e-3 * (high->second - low->second);
        for (const auto& [time, value] : samples) {
            if (isComparable(theirs, keys, toTicks(time))) {
                EXPECT_NEAR(ours.valueAt(toTicks(time)), value, tolerance)
                    << theirs["name"] << " at " << time;
            }
        }
    }
}

} // namespace
} // namespace ember::test
