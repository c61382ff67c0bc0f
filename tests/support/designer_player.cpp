#include "tests/support/designer_player.h"

#include <QRegularExpression>

namespace ember::test {
namespace {

std::vector<QStringList> matchesIn(const QString& text, const char* pattern) {
    std::vector<QStringList> all;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        all.push_back(match.capturedTexts());
    return all;
}

glm::dvec2 directionFromDegrees(double degrees) {
    return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
}

} // namespace

DesignerPlayer::DesignerPlayer(const std::string& text, bool isPex) : isPex_(isPex) {
    const QString lower = QString::fromStdString(text).toLower();
    for (const QStringList& entry : matchesIn(lower, R"(<key>(\w+)</key>\s*<\w+>([^<]*))"))
        fields_[entry[1].toStdString()] = entry[2].toDouble();
    for (const QStringList& element : matchesIn(lower, R"(<(\w+) ([^>]*))")) {
        for (const QStringList& attribute : matchesIn(element[2], R"re((\w+)="([^"]*)")re"))
            fields_[QString(element[1] + attribute[1]).remove("value").toStdString()] =
                attribute[2].toDouble();
    }
}

double DesignerPlayer::field(const std::string& name) const {
    return fields_.contains(name) ? fields_.at(name) : 0;
}

std::vector<DesignerPlayer::Sprite> DesignerPlayer::spritesAt(double seconds,
                                                              SeededRandom& rng) const {
    const double maximum = field("maxparticles");
    const double gap = std::max(field("particlelifespan"), 0.01) / maximum;
    const double end = field("duration") < 0 ? seconds : std::min(seconds, field("duration"));
    std::multimap<double, double> birthsByDeath;
    for (int i = 0; (i + 0.5) * gap <= end; ++i) {
        const double now = (i + 0.5) * gap;
        birthsByDeath.erase(birthsByDeath.begin(), birthsByDeath.upper_bound(now));
        if (static_cast<double>(birthsByDeath.size()) < maximum)
            birthsByDeath.emplace(
                now + randomWithVariance("particlelifespan", "particlelifespanvariance", rng), now);
    }

    std::vector<Sprite> sprites;
    for (const auto& [death, birth] : birthsByDeath) {
        if (death > seconds)
            sprites.push_back(spriteAtAge(seconds - birth, death - birth, rng));
    }
    return sprites;
}

DesignerPlayer::Sprite DesignerPlayer::spriteAtAge(double age, double lifetime,
                                                   SeededRandom& rng) const {
    const auto overLife = [&](const std::string& name, const std::string& variance,
                              double maximum) {
        const double start =
            std::clamp(randomWithVariance("start" + name, "start" + variance, rng), 0.0, maximum);
        const double end =
            std::clamp(randomWithVariance("finish" + name, "finish" + variance, rng), 0.0, maximum);
        return field("finish" + name) == -1 ? start : glm::mix(start, end, age / lifetime);
    };
    Sprite sprite{{}, age, overLife("particlesize", "particlesizevariance", 1e9), {}};
    const std::array<std::string, 4> channels{"red", "green", "blue", "alpha"};
    for (int c = 0; c < 4; ++c)
        sprite.color[c] = overLife("color" + channels[c], "colorvariance" + channels[c], 1);

    if (field("emittertype") == 0) {
        sprite.position = gravityModePosition(age, rng);
    } else {
        const double first = randomWithVariance("maxradius", "maxradiusvariance", rng);
        const double last = field("minradius") == -1
                                ? first
                                : randomWithVariance("minradius", "minradiusvariance", rng);
        const double turned =
            age * randomWithVariance("rotatepersecond", "rotatepersecondvariance", rng);
        sprite.position =
            -glm::mix(first, last, age / lifetime) *
            directionFromDegrees(randomWithVariance("angle", "anglevariance", rng) + turned);
    }
    sprite.position += glm::dvec2(field("sourcepositionx"), field("sourcepositiony"));
    if (isPex_ && field("ycoordflipped") != 1)
        sprite.position.y *= -1;
    return sprite;
}

glm::dvec2 DesignerPlayer::gravityModePosition(double age, SeededRandom& rng) const {
    constexpr int steps = 60;
    glm::dvec2 position{randomWithVariance("", "sourcepositionvariancex", rng),
                        randomWithVariance("", "sourcepositionvariancey", rng)};
    glm::dvec2 velocity = directionFromDegrees(randomWithVariance("angle", "anglevariance", rng));
    velocity *= randomWithVariance("speed", "speedvariance", rng);
    const double radial = randomWithVariance("radialacceleration", "radialaccelvariance", rng);
    const double tangential =
        randomWithVariance("tangentialacceleration", "tangentialaccelvariance", rng);
    const glm::dvec2 gravity{field("gravityx"), field("gravityy")};
    for (int i = 0; i < steps; ++i) {
        const glm::dvec2 out = position / std::max(glm::length(position), 1e-9);
        velocity +=
            (gravity + radial * out + tangential * glm::dvec2(-out.y, out.x)) * (age / steps);
        position += velocity * (age / steps);
    }
    return position;
}

double DesignerPlayer::randomWithVariance(const std::string& name, const std::string& variance,
                                          SeededRandom& rng) const {
    return field(name) + field(variance) * rng.between(-1, 1);
}

} // namespace ember::test
