#include "kinds/forces/force_settings.h"

#include "algo/procedural/sprites.h"

namespace ember::forces {
namespace {

template <Gather::Target Wanted>
bool hasGatherTarget(const Gather& gather) {
    return gather.target == Wanted;
}

class GatherBehaviour : public ForceBehaviour<Gather>, public sim::ColorProvider {
    void apply(const Gather& gather, const ForceContext& forceContext) const override {
        if (gather.strength == 0)
            return;

        const auto strength = static_cast<float>(gather.strength);
        const auto drag = static_cast<float>(2 * gather.damping * std::sqrt(gather.strength));
        const sim::PointSource source(forceContext.document, gather, gather.pointSourceType(),
                                      forceContext.transform, forceContext.time);
        forceContext.addWorldField(
            sim::makeForceField([=](const sim::FieldQuery& query, std::size_t i) {
                const glm::vec3 goal = source.samplePoint(query.owner, query.ids[i]).position;
                return sim::ForceSample{(goal - query.states.position.at(i)) * strength, drag};
            }));
    }

    ParticleColorFunction particleColors(const sim::EvalContext& context) const override {
        const auto& gather = context.object.stored<Gather>();
        if (gather.target != Gather::Target::Image)
            return {};
        return [source = sim::PointSource(context.document, gather, gather.pointSourceType(),
                                          glm::dmat4(1), context.time)](std::uint64_t owner,
                                                                        std::uint64_t id) {
            return source.samplePoint(owner, id).color;
        };
    }
};

} // namespace

const model::Kind& gatherKind() {
    using namespace model::table;
    using Target = Gather::Target;
    static const model::Kind kind =
        makeForce<Gather, GatherBehaviour>(
            "gather", "Pulls each particle to its own point on a mesh, an image or text.",
            {
                choice("onto", &Gather::target, {"mesh", "image", "text"})
                    .section("Gather")
                    .label("Target")
                    .structural()
                    .keywords("goal, morph, form")
                    .help("The kind of target that particles gather on. An image or text lies in "
                          "the object's XY plane."),
                reference("mesh", &sim::PointSourceSettings::mesh, model::ObjectRole::Shape)
                    .in<Gather>()
                    .structural()
                    .when(hasGatherTarget<Target::Shape>)
                    .keywords("model, surface")
                    .help("The shape object that particles gather on. It may be hidden."),
                file("image", &sim::PointSourceSettings::image, procedural::builtInSpriteNames())
                    .in<Gather>()
                    .when(hasGatherTarget<Target::Image>)
                    .keywords("picture, logo, texture")
                    .help("Particles gather on the opaque parts of this image."),
                text("text", &sim::PointSourceSettings::text)
                    .in<Gather>()
                    .when(hasGatherTarget<Target::Text>)
                    .keywords("letters, title")
                    .help("The text that particles spell out. Write \\n to start a new line."),
                fontFile("font", &sim::PointSourceSettings::font, "text")
                    .in<Gather>()
                    .when(hasGatherTarget<Target::Text>)
                    .keywords("typeface")
                    .help(
                        "The font of the text: the built-in one, or a TrueType or OpenType file."),
                number("width", &sim::PointSourceSettings::width)
                    .in<Gather>()
                    .unit("m")
                    .atLeast(0)
                    .keyable()
                    .when(hasPlanarTarget)
                    .keywords("size")
                    .help("The width of the image or the text in the scene."),
                number("strength", &Gather::strength)
                    .unit("/s²")
                    .within(0, 2000)
                    .dragStep(0.1)
                    .keyable()
                    .keywords("stiffness")
                    .help("The acceleration for each metre between a particle and its target. Key "
                          "it to 0 to release the particles."),
                number("damping", &Gather::damping)
                    .within(0, 10)
                    .keyable()
                    .keywords("drag")
                    .help("Reduces overshoot. At 1, particles arrive as soon as they can without "
                          "overshooting."),
            },
            {{"Gather", "gather", Gather{}, {0, 2, 0}}})
            .withRoles({model::ObjectRole::ColorSource});
    return kind;
}

} // namespace ember::forces
