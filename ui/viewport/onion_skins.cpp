#include "ui/viewport/onion_skins.h"

#include "authoring/dependency_subset.h"
#include "sim/behaviour.h"
#include "ui/posing/pose_edits.h"

namespace ember::ui {
namespace {

constexpr std::array onionSkinSteps{-3, -2, -1, 1, 2, 3};
constexpr std::int64_t framesPerOnionSkin = 3;
constexpr std::size_t maxOnionSkins = 120;
constexpr std::size_t maxOnionSkinCharacters = 4;
constexpr std::size_t onionSkinCheckpointBytes = std::size_t{32} << 20U;

Ticks onionSkinTime(const model::Document& document, Ticks time, int step) {
    return time + step * document.settings().frameRate().timeOf(framesPerOnionSkin);
}

void addOnionSkin(const sim::FrameObject& sample, int step, std::vector<sim::Surface>& skins) {
    const glm::vec4 tint = image::toPremultipliedLinear(step < 0 ? image::Color(0.35, 0.65, 1, 1)
                                                                 : image::Color(1, 0.6, 0.25, 1));
    for (std::size_t i = 0; sample.visible && i < sample.surfaces.size(); ++i)
        skins.push_back({sample.surfaces[i].mesh, sample.surfaces[i].world,
                         tint * (0.16F / static_cast<float>(std::abs(step)))});
}

} // namespace

std::vector<sim::Surface> OnionSkins::surfacesAt(Ticks time) {
    const model::Document& document = *session_.resolved();
    std::vector<sim::Surface> skins;
    model::ObjectIds characters;
    for (const model::ObjectPtr& object :
         session_.selection().empty() ? document.objects()
                                      : model::withDescendants(document, session_.selection())) {
        if (skins.size() >= maxOnionSkins || !session_.passesSoloFilter(object->id))
            continue;
        if (posableRigOf(document, *object)) {
            if (characters.size() < maxOnionSkinCharacters)
                characters.push_back(object->id);
        } else if (sim::poseCanMove(document, *object) || !object->channels().empty()) {
            for (const int step : onionSkinSteps)
                addOnionSkin(sim::presentWithoutState(
                                 {document, *object, onionSkinTime(document, time, step)}),
                             step, skins);
        }
    }
    if (!characters.empty())
        addCharacters(characters, time, skins);
    return skins;
}

void OnionSkins::addCharacters(const model::ObjectIds& ids, Ticks time,
                               std::vector<sim::Surface>& skins) {
    if (!simulation_ || document_ != session_.snapshot() || characters_ != ids) {
        std::tie(document_, characters_) = std::pair(session_.snapshot(), ids);
        const model::DocumentPtr subset =
            model::publish(authoring::dependencySubset(*document_, ids));
        if (simulation_)
            simulation_->setDocument(subset);
        else
            simulation_.emplace(subset, onionSkinCheckpointBytes);
    }
    for (const int step : onionSkinSteps) {
        const Ticks when = onionSkinTime(*document_, time, step);
        if (when < 0)
            continue;
        const sim::Frame frame = simulation_->frameAt(when);
        for (const model::ObjectId& id : ids)
            addOnionSkin(*frame.find(id), step, skins);
    }
}

} // namespace ember::ui
