#include "io/scene/life_curve_json.h"

#include "algo/curves/key.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

std::vector<JsonNode> pointNodes(const JsonNode& node, std::string_view shape) {
    if (!node.isArray())
        node.failExpected(shape);
    std::vector<JsonNode> items = node.items();
    if (items.empty() || items.size() > curves::maxLifeCurvePoints)
        node.fail(fmt::format("it needs from 1 to {} points", curves::maxLifeCurvePoints));
    return items;
}

curves::UnitCurve readUnitCurve(const JsonNode& node, const model::Property& property) {
    if (node.isNumber())
        return curves::UnitCurve(node.number(property.minimum, property.maximum));

    std::vector<curves::UnitCurve::Point> points;
    for (const JsonNode& item : pointNodes(node, "a number, or points such as [[0, 1], [1, 0]]")) {
        const bool hasSlopes = item.isArray() && item.items().size() == 4;
        const std::vector<JsonNode> numbers =
            item.items(hasSlopes ? 4 : 2, "[at, value] or [at, value, slope in, slope out]");
        points.push_back(
            {numbers[0].number(0, 1), numbers[1].number(property.minimum, property.maximum)});
        if (hasSlopes)
            points.back().slopes =
                glm::dvec2{numbers[2].number(-curves::maxHandleExtent, curves::maxHandleExtent),
                           numbers[3].number(-curves::maxHandleExtent, curves::maxHandleExtent)};
    }
    return curves::UnitCurve(std::move(points));
}

image::Color readStopColor(const JsonNode& node) {
    const std::vector<JsonNode> channels = node.items(4, "a colour [r, g, b, a]");
    return {channels[0].number(0, 1), channels[1].number(0, 1), channels[2].number(0, 1),
            channels[3].number(0, 1)};
}

curves::ColorRamp readRamp(const JsonNode& node) {
    const std::vector<JsonNode> items =
        pointNodes(node, "a colour, or stops such as [[0, [1, 1, 1, 1]]]");
    if (items[0].isNumber())
        return curves::ColorRamp({{0, readStopColor(node)}});

    std::vector<curves::ColorRamp::Point> points;
    for (const JsonNode& item : items) {
        const std::vector<JsonNode> parts = item.items(2, "[at, [r, g, b, a]]");
        points.push_back({parts[0].number(0, 1), readStopColor(parts[1])});
    }
    return curves::ColorRamp(std::move(points));
}

template <class CurveType, class Read>
curves::MinMax<CurveType> readMinMax(const JsonNode& node, Read read) {
    if (!node.isObject())
        return {read(node)};
    node.rejectUnknownFields({"min", "max"}, "a random pair");
    return {read(node.require("min")), read(node.require("max"))};
}

OrderedJson writeCurvePoints(const curves::UnitCurve& curve) {
    if (curve == curves::UnitCurve(curve.at(0)))
        return curve.at(0);
    OrderedJson points = OrderedJson::array();
    for (const curves::UnitCurve::Point& point : curve.points()) {
        points.push_back(point.slopes
                             ? OrderedJson{point.at, point.value, point.slopes->x, point.slopes->y}
                             : OrderedJson{point.at, point.value});
    }
    return points;
}

OrderedJson writeCurvePoints(const curves::ColorRamp& ramp) {
    OrderedJson points = OrderedJson::array();
    for (const auto& [at, color] : ramp.points())
        points.push_back({at, {color.r, color.g, color.b, color.a}});
    return ramp.isConstant() && ramp.points()[0].at == 0 ? points[0][1] : points;
}

template <class CurveType>
OrderedJson writeMinMax(const curves::MinMax<CurveType>& curves) {
    if (!curves.max)
        return writeCurvePoints(curves.min);
    return {{"min", writeCurvePoints(curves.min)}, {"max", writeCurvePoints(*curves.max)}};
}

} // namespace

curves::LifeCurve readLifeCurve(const JsonNode& node, const model::Property& property) {
    return readMinMax<curves::UnitCurve>(
        node, [&](const JsonNode& one) { return readUnitCurve(one, property); });
}

curves::Gradient readGradient(const JsonNode& node) {
    return readMinMax<curves::ColorRamp>(node, readRamp);
}

OrderedJson writeLifeCurve(const curves::LifeCurve& curve) {
    return writeMinMax(curve);
}

OrderedJson writeGradient(const curves::Gradient& gradient) {
    return writeMinMax(gradient);
}

} // namespace ember::io
