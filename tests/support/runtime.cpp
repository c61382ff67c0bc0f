#include "tests/support/runtime.h"

#include <glm/gtc/type_ptr.hpp>

namespace ember::test {

Game::Game(const model::DocumentPtr& document, const EmberContextOptions& options) {
    EmberContext* madeContext = nullptr;
    if (emberContextCreate(&options, &madeContext) != EmberStatusOk)
        throw std::runtime_error("no context");
    context_.reset(madeContext);

    const io::PackFiles pack = io::writePack(*document);
    EmberEffect* loaded = nullptr;
    throwUnlessOk(emberEffectLoad(context(), pack.json.data(), pack.json.size(), pack.data.data(),
                                  pack.data.size(), &loaded));
    effect_.reset(loaded);

    EmberDrawList* list = nullptr;
    throwUnlessOk(emberDrawListCreate(context(), &list));
    drawList_.reset(list);
}

EmberInstance* Game::spawn(std::uint32_t seed, std::uint32_t flags) {
    EmberInstance* instance = nullptr;
    throwUnlessOk(emberInstanceCreate(effect(), seed, flags, &instance));
    owned_.emplace_back(instance, emberInstanceDestroy);
    instances_.push_back(instance);
    return instance;
}

void Game::play(double seconds, const std::function<void(double)>& beforeEach) {
    constexpr double rate = 60;
    for (auto left = std::lround(seconds * rate); left > 0; --left) {
        ++frames_;
        if (beforeEach)
            beforeEach(frames_ / rate);
        throwUnlessOk(emberInstancesUpdate(instances_.data(), instances_.size(), 1 / rate));
    }
}

const EmberDrawData& Game::draw() {
    EmberView view{{{}, 45, 0}, 720, 1, nullptr, 0, false};
    std::copy_n(glm::value_ptr(translation({0, 0, 10})), 16, view.camera.eyeToWorld);
    const EmberDrawData* data = nullptr;
    throwUnlessOk(
        emberDrawListBuild(drawList_.get(), instances_.data(), instances_.size(), &view, &data));
    return *data;
}

void Game::throwUnlessOk(EmberStatus status) const {
    if (status != EmberStatusOk)
        throw std::runtime_error(error());
}

EmberObject objectOf(EmberInstance* instance, const std::string& id) {
    const EmberObject* objects = nullptr;
    std::size_t count = 0;
    emberInstanceObjects(instance, &objects, &count);
    for (const EmberObject& object : std::span(objects, count)) {
        if (object.id == id)
            return object;
    }
    throw std::runtime_error("the instance has no object " + id);
}

std::vector<glm::vec3> positionsOf(EmberInstance* instance, const std::string& id) {
    const EmberObject object = objectOf(instance, id);
    std::vector<glm::vec3> positions(object.count);
    for (std::size_t i = 0; i < object.count; ++i)
        positions[i] = glm::make_vec3(object.positions + 3 * i);
    return positions;
}

EmberStatus setTransform(EmberInstance* instance, const glm::mat4& transform) {
    return emberInstanceSetTransform(instance, glm::value_ptr(transform));
}

glm::mat4 translation(const glm::vec3& offset) {
    return glm::translate(glm::mat4(1), offset);
}

} // namespace ember::test
