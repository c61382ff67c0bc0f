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

glm::dvec2 towards(double degrees) {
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

std::vector<DesignerPlayer::Sprite> DesignerPlayer::spritesAt(double seconds, Dice& dice) const {
    const double most = field("maxparticles");
    const double gap = std::max(field("particlelifespan"), 0.01) / most;
    const double end = field("duration") < 0 ? seconds : std::min(seconds, field("duration"));
    std::multimap<double, double> birthsByDeath;
    for (int i = 0; (i + 0.5) * gap <= end; ++i) {
        const double now = (i + 0.5) * gap;
        birthsByDeath.erase(birthsByDeath.begin(), birthsByDeath.upper_bound(now));
        if (static_cast<double>(birthsByDeath.size()) < most)
            birthsByDeath.emplace(now + drawn("particlelifespan", "particlelifespanvariance", dice),
                                  now);
    }

    std::vector<Sprite> sprites;
    for (const auto& [death, birth] : birthsByDeath) {
        if (death > seconds)
            sprites.push_back(spriteAged(seconds - birth, death - birth, dice));
    }
    return sprites;
}

DesignerPlayer::Sprite DesignerPlayer::spriteAged(double age, double lifetime, Dice& dice) const {
    const auto overLife = [&](const std::string& name, const std::string& variance, double most) {
        const double start = std::clamp(drawn("start" + name, "start" + variance, dice), 0.0, most);
        const double end = std::clamp(drawn("finish" + name, "finish" + variance, dice), 0.0, most);
        return field("finish" + name) == -1 ? start : glm::mix(start, end, age / lifetime);
    };
    Sprite sprite{{}, age, overLife("particlesize", "particlesizevariance", 1e9), {}};
    const std::array<std::string, 4> channels{"red", "green", "blue", "alpha"};
    for (int c = 0; c < 4; ++c)
        sprite.color[c] = overLife("color" + channels[c], "colorvariance" + channels[c], 1);

    if (field("emittertype") == 0) {
        sprite.position = thrown(age, dice);
    } else {
        const double first = drawn("maxradius", "maxradiusvariance", dice);
        const double last =
            field("minradius") == -1 ? first : drawn("minradius", "minradiusvariance", dice);
        const double turned = age * drawn("rotatepersecond", "rotatepersecondvariance", dice);
        sprite.position = -glm::mix(first, last, age / lifetime) *
                          towards(drawn("angle", "anglevariance", dice) + turned);
    }
    sprite.position += glm::dvec2(field("sourcepositionx"), field("sourcepositiony"));
    if (isPex_ && field("ycoordflipped") != 1)
        sprite.position.y *= -1;
    return sprite;
}

glm::dvec2 DesignerPlayer::thrown(double age, Dice& dice) const {
    constexpr int steps = 60;
    glm::dvec2 position{drawn("", "sourcepositionvariancex", dice),
                        drawn("", "sourcepositionvariancey", dice)};
    glm::dvec2 velocity = towards(drawn("angle", "anglevariance", dice));
    velocity *= drawn("speed", "speedvariance", dice);
    const double radial = drawn("radialacceleration", "radialaccelvariance", dice);
    const double around = drawn("tangentialacceleration", "tangentialaccelvariance", dice);
    const glm::dvec2 gravity{field("gravityx"), field("gravityy")};
    for (int i = 0; i < steps; ++i) {
        const glm::dvec2 out = position / std::max(glm::length(position), 1e-9);
        velocity += (gravity + radial * out + around * glm::dvec2(-out.y, out.x)) * (age / steps);
        position += velocity * (age / steps);
    }
    return position;
}

double DesignerPlayer::drawn(const std::string& name, const std::string& variance,
                             Dice& dice) const {
    return field(name) + field(variance) * dice.between(-1, 1);
}

} // namespace ember::test
