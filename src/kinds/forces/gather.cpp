#include "kinds/forces/force_settings.h"

#include "algo/procedural/sprites.h"

namespace ember {
namespace {

template <Gather::Onto Wanted>
bool gathersOnto(const Gather& gather) {
    return gather.onto == Wanted;
}

class GatherBehaviour : public ForceBehaviour<Gather>, public ColorProvider {
    void act(const Gather& gather, const Action& action) const override {
        if (gather.strength == 0)
            return;

        const auto strength = static_cast<float>(gather.strength);
        const auto drag = static_cast<float>(2 * gather.damping * std::sqrt(gather.strength));
        const Source source(action.document, gather, gather.form(), action.placing, action.time);
        action.addInWorld(makeField([=](const Probes& probes, std::size_t i) {
            const glm::vec3 home = source.spotOf(probes.owner, probes.ids[i]).position;
            return Pull{(home - probes.motions.position.at(i)) * strength, drag};
        }));
    }

    Dye dye(const Moment& moment) const override {
        const auto& gather = moment.object.stored<Gather>();
        if (gather.onto != Gather::Onto::Picture)
            return {};
        return
            [source = Source(moment.document, gather, gather.form(), glm::dmat4(1), moment.time)](
                std::uint64_t owner, std::uint64_t id) { return source.spotOf(owner, id).color; };
    }
};

} // namespace

const Kind& gatherKind() {
    using namespace table;
    using Onto = Gather::Onto;
    static const Kind kind =
        makeForce<Gather, GatherBehaviour>(
            "gather", "Pulls each particle to its own point on a mesh, an image or text.",
            {
                choice("onto", &Gather::onto, {"mesh", "image", "text"})
                    .section("Gather")
                    .label("Target")
                    .structural()
                    .keywords("goal, morph, form")
                    .help("The kind of target that particles gather on. An image or text lies in "
                          "the object's XY plane."),
                reference("mesh", &SourceSettings::mesh, ObjectRole::Shape)
                    .in<Gather>()
                    .structural()
                    .when(gathersOnto<Onto::Shape>)
                    .keywords("model, surface")
                    .help("The shape object that particles gather on. It may be hidden."),
                file("image", &SourceSettings::image, builtInSpriteNames())
                    .in<Gather>()
                    .when(gathersOnto<Onto::Picture>)
                    .keywords("picture, logo, texture")
                    .help("Particles gather on the opaque parts of this image."),
                text("text", &SourceSettings::text)
                    .in<Gather>()
                    .when(gathersOnto<Onto::Lettering>)
                    .keywords("letters, title")
                    .help("The text that particles spell out. Write \\n to start a new line."),
                fontFile("font", &SourceSettings::font, "text")
                    .in<Gather>()
                    .when(gathersOnto<Onto::Lettering>)
                    .keywords("typeface")
                    .help(
                        "The font of the text: the built-in one, or a TrueType or OpenType file."),
                number("width", &SourceSettings::width)
                    .in<Gather>()
                    .unit("m")
                    .atLeast(0)
                    .keyable()
                    .when(gathersFlat)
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
            .withRoles({ObjectRole::ColorSource});
    return kind;
}

} // namespace ember
