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
    std::vector<Sprite> spritesAt(double seconds, SeededRandom& rng) const;

private:
    Sprite spriteAtAge(double age, double lifetime, SeededRandom& rng) const;
    glm::dvec2 gravityModePosition(double age, SeededRandom& rng) const;
    double randomWithVariance(const std::string& name, const std::string& variance,
                              SeededRandom& rng) const;

    std::map<std::string, double> fields_;
    bool isPex_;
};

} // namespace ember::test
