#include "core/text.h"
#include "io/files/scene_file.h"
#include "kinds/forces/authoring/force_authoring.h"
#include "kinds/particles/emitter.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

// The manual's example begins.
struct Updraught : forces::Force {
    double strength = 4;
    double height = 3;
};

class UpdraughtBehaviour : public forces::ForceBehaviour<Updraught> {
    void apply(const Updraught& draught, const ForceContext& forceContext) const override {
        const glm::vec2 terms(draught.strength, draught.height);
        forceContext.addLocalField(sim::makeForceField([terms](const sim::FieldQuery& query,
                                                               std::size_t i) {
            const float left = 1 - query.states.position.at(i).y / terms.y;
            return sim::ForceSample{.acceleration = {0, terms.x * std::clamp(left, 0.0F, 1.0F), 0}};
        }));
    }
};

const model::Kind& updraughtKind() {
    using namespace model::table;
    static const model::Kind kind = forces::makeForce<Updraught, UpdraughtBehaviour>(
        "updraught", "Lifts things, less and less as they rise.",
        {
            number("strength", &Updraught::strength).keyable().help("The lift at its foot."),
            number("height", &Updraught::height).atLeast(0.01).help("Where it has died away."),
        },
        {{"Updraught", "up", Updraught{}}});
    return kind;
}

class UpdraughtAuthoring : public forces::ForceAuthoring<Updraught> {
    geometry::Polylines forceGuide(const Updraught& draught,
                                   const sim::EvalContext& /*context*/) const override {
        return {{{0, 0, 0}, {0, draught.height, 0}}};
    }
};
// The manual's example ends.

TEST(WorkedExample, LiftsAsItsFormulaSays) {
    const model::KindRegistry kinds({&particles::emitterKind(), &updraughtKind()});
    const Result<model::Document> read =
        io::readScene(sceneText(R"({"id": "up", "kind": "updraught"},
        {"id": "e", "kind": "emitter", "rate": 0, "speed": 0, "lifetime": 9, "bursts": [{"count": 1}]})"),
                      kinds, "/");
    ASSERT_TRUE(read) << read.error().describe();

    // y″ = 4 (1 − y / 3), from rest at 0.
    EXPECT_NEAR(particlesAt(model::publish(*read), 1).positions.at(0).y,
                3 * (1 - std::cos(std::sqrt(4.0 / 3))), 0.03);
}

TEST(WorkedExample, HasAGuideAsTallAsItsHeight) {
    const authoring::AuthoringRegistry registry(
        [](authoring::AuthoringRegistry& all) { all.add<UpdraughtAuthoring>(updraughtKind()); });
    const model::Object force("up", updraughtKind());
    const geometry::Polylines guide = registry.of(force).guide({model::Document(), force, 0}, {});
    EXPECT_EQ(guide.at(0).back().y, Updraught().height);
}

TEST(WorkedExample, IsTheOneInTheManual) {
    const std::string here = contentsOf(sourcePath("tests/kinds/worked_example_test.cpp"));
    const std::size_t from = here.find("struct Updraught");
    EXPECT_THAT(contentsOf(sourcePath("docs/architecture.md")),
                testing::HasSubstr(here.substr(from, here.find("// The manual", from) - from)));
}

} // namespace
} // namespace ember::test
