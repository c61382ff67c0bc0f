#include "io/scene/profile_json.h"

#include "algo/curves/key.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember {
namespace {

std::vector<JsonNode> pointNodes(const JsonNode& node, std::string_view shape) {
    if (!node.isArray())
        node.expected(shape);
    std::vector<JsonNode> items = node.items();
    if (items.empty() || items.size() > mostProfilePoints)
        node.fail(fmt::format("it needs from 1 to {} points", mostProfilePoints));
    return items;
}

UnitCurve readUnitCurve(const JsonNode& node, const Property& property) {
    if (node.isNumber())
        return UnitCurve(node.number(property.minimum, property.maximum));

    std::vector<UnitCurve::Point> points;
    for (const JsonNode& item : pointNodes(node, "a number, or points such as [[0, 1], [1, 0]]")) {
        const bool hasSlopes = item.isArray() && item.items().size() == 4;
        const std::vector<JsonNode> numbers =
            item.items(hasSlopes ? 4 : 2, "[at, value] or [at, value, slope in, slope out]");
        points.push_back(
            {numbers[0].number(0, 1), numbers[1].number(property.minimum, property.maximum)});
        if (hasSlopes)
            points.back().slopes = glm::dvec2{numbers[2].number(-largestHandle, largestHandle),
                                              numbers[3].number(-largestHandle, largestHandle)};
    }
    return UnitCurve(std::move(points));
}

Color readStopColor(const JsonNode& node) {
    const std::vector<JsonNode> channels = node.items(4, "a colour [r, g, b, a]");
    return {channels[0].number(0, 1), channels[1].number(0, 1), channels[2].number(0, 1),
            channels[3].number(0, 1)};
}

Ramp readRamp(const JsonNode& node) {
    const std::vector<JsonNode> items =
        pointNodes(node, "a colour, or stops such as [[0, [1, 1, 1, 1]]]");
    if (items[0].isNumber())
        return Ramp({{0, readStopColor(node)}});

    std::vector<Ramp::Point> points;
    for (const JsonNode& item : items) {
        const std::vector<JsonNode> parts = item.items(2, "[at, [r, g, b, a]]");
        points.push_back({parts[0].number(0, 1), readStopColor(parts[1])});
    }
    return Ramp(std::move(points));
}

template <class Line, class Read>
OneOrTwo<Line> readOneOrTwo(const JsonNode& node, Read read) {
    if (!node.isObject())
        return {read(node)};
    node.allowOnly({"min", "max"}, "a random pair");
    return {read(node.require("min")), read(node.require("max"))};
}

OrderedJson writeLine(const UnitCurve& curve) {
    if (curve == UnitCurve(curve.at(0)))
        return curve.at(0);
    OrderedJson points = OrderedJson::array();
    for (const UnitCurve::Point& point : curve.points()) {
        points.push_back(point.slopes
                             ? OrderedJson{point.at, point.value, point.slopes->x, point.slopes->y}
                             : OrderedJson{point.at, point.value});
    }
    return points;
}

OrderedJson writeLine(const Ramp& ramp) {
    OrderedJson points = OrderedJson::array();
    for (const auto& [at, color] : ramp.points())
        points.push_back({at, {color.r, color.g, color.b, color.a}});
    return ramp.isLevel() && ramp.points()[0].at == 0 ? points[0][1] : points;
}

template <class Line>
OrderedJson writeOneOrTwo(const OneOrTwo<Line>& lines) {
    if (!lines.max)
        return writeLine(lines.min);
    return {{"min", writeLine(lines.min)}, {"max", writeLine(*lines.max)}};
}

} // namespace

Profile readProfile(const JsonNode& node, const Property& property) {
    return readOneOrTwo<UnitCurve>(
        node, [&](const JsonNode& one) { return readUnitCurve(one, property); });
}

Gradient readGradient(const JsonNode& node) {
    return readOneOrTwo<Ramp>(node, readRamp);
}

OrderedJson writeProfile(const Profile& profile) {
    return writeOneOrTwo(profile);
}

OrderedJson writeGradient(const Gradient& gradient) {
    return writeOneOrTwo(gradient);
}

} // namespace ember
