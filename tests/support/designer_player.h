#pragma once

#include "tests/support/random_edits.h"

namespace ember::test {

/// Plays a Particle Designer file by the format's own rules, sharing no code with the importer.
class DesignerPlayer {
public:
    /// One particle, in pixels, with Y up.
    struct Sprite {
        glm::dvec2 position;
        double age;
        double size;
        glm::dvec4 color;
    };

    DesignerPlayer(const std::string& text, bool isPex);

    double field(const std::string& name) const;
    std::vector<Sprite> spritesAt(double seconds, Dice& dice) const;

private:
    Sprite spriteAged(double age, double lifetime, Dice& dice) const;
    glm::dvec2 thrown(double age, Dice& dice) const;
    double drawn(const std::string& name, const std::string& variance, Dice& dice) const;

    std::map<std::string, double> fields_;
    bool isPex_;
};

} // namespace ember::test
