#include "ui/drivers/driver_recipe.h"

#include "algo/scripting/script_literals.h"

#include <QLocale>
#include <QRegularExpression>
#include <algorithm>
#include <tuple>

namespace ember::ui {
namespace {

constexpr std::array blendPrefixes{"", "value + ", "value * "};

QString luaNumber(double number) {
    return QString::number(number, 'g', QLocale::FloatingPointShortest);
}

QString luaString(const QString& text) {
    return '"' + QString::fromStdString(scripting::escapeString(text.toStdString())) + '"';
}

QString inputCodeOf(const DriverRecipe& recipe) {
    const QString name = luaString(recipe.names[0]);
    switch (recipe.input) {
    case DriverRecipe::Input::Property:
        return "prop(" + name + ')';
    case DriverRecipe::Input::Parameter:
        return "param(" + name + ')';
    case DriverRecipe::Input::DistanceTravelled:
        return "travelled(" + name + ')';
    case DriverRecipe::Input::DistanceBetween:
        return "distance(" + name + ", " + luaString(recipe.names[1]) + ')';
    case DriverRecipe::Input::Noise:
        return QString("noise(time * %1, %2 + component)")
            .arg(luaNumber(recipe.noiseFrequency), luaNumber(recipe.noiseSeed));
    case DriverRecipe::Input::Sound:
        return QString("audio(%1, %2, %3, %4)")
            .arg(luaNumber(recipe.lowHertz), luaNumber(recipe.highHertz), luaNumber(recipe.attack),
                 luaNumber(recipe.release));
    case DriverRecipe::Input::Time:
        break;
    }
    return "time";
}

void readArguments(const QString& input, DriverRecipe& recipe) {
    const std::string code = input.toStdString();
    const std::vector<scripting::LiteralArgument> names = scripting::findLiteralArguments(code);
    for (std::size_t i = 0; i < std::min(names.size(), recipe.names.size()); ++i)
        recipe.names.at(i) = QString::fromStdString(names[i].text());

    static const QRegularExpression noise(R"(^noise\(time \* (.*), (.*) \+ component\)$)");
    if (const QRegularExpressionMatch match = noise.match(input); match.hasMatch())
        std::tie(recipe.noiseFrequency, recipe.noiseSeed) =
            std::pair(match.captured(1).toDouble(), match.captured(2).toDouble());
    for (const std::vector<double>& numbers : scripting::findNumberArguments(code, "audio")) {
        if (numbers.size() == 4)
            std::tie(recipe.lowHertz, recipe.highHertz, recipe.attack, recipe.release) =
                std::tie(numbers[0], numbers[1], numbers[2], numbers[3]);
    }
}

} // namespace

QString DriverRecipe::toCode() const {
    QString code = inputCodeOf(*this);
    if (clamps || fromLow != toLow || fromHigh != toHigh)
        code = QString("remap(%1, %2, %3, %4, %5%6)")
                   .arg(code, luaNumber(fromLow), luaNumber(fromHigh), luaNumber(toLow),
                        luaNumber(toHigh), clamps ? ", true" : "");
    return blendPrefixes.at(static_cast<std::size_t>(blend)) + code;
}

std::optional<DriverRecipe> DriverRecipe::fromCode(const QString& code) {
    static const QRegularExpression parts(
        R"(^(value [+*] )?(?:remap\((.*), ([^,()]+), ([^,()]+), ([^,()]+), ([^,()a-df-z]+)(, true)?\)|(.*))$)");
    const QRegularExpressionMatch match = parts.match(code);
    const bool isMapped = match.capturedLength(2) > 0;

    DriverRecipe recipe;
    recipe.blend =
        static_cast<Blend>(std::ranges::find(blendPrefixes, match.captured(1),
                                             [](const char* prefix) { return QString(prefix); }) -
                           blendPrefixes.begin());
    if (isMapped) {
        recipe.fromLow = match.captured(3).toDouble();
        recipe.fromHigh = match.captured(4).toDouble();
        recipe.toLow = match.captured(5).toDouble();
        recipe.toHigh = match.captured(6).toDouble();
        recipe.clamps = match.capturedLength(7) > 0;
    }

    readArguments(match.captured(isMapped ? 2 : 8), recipe);
    for (int input = 0; input <= static_cast<int>(Input::Sound); ++input) {
        recipe.input = static_cast<Input>(input);
        if (recipe.toCode() == code)
            return recipe;
    }
    return std::nullopt;
}

} // namespace ember::ui
