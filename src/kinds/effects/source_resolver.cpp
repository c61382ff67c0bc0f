#include "kinds/effects/source_resolver.h"

#include "algo/scripting/script_literals.h"
#include "core/text.h"
#include "kinds/effects/effect_source.h"
#include "kinds/effects/source_graph.h"
#include "kinds/effects/source_parameters.h"
#include "sim/capabilities.h"
#include "sim/driver_binding.h"
#include "sim/pose.h"
#include "sim/resolve.h"
#include "sim/seamless_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace ember::effects {
namespace {

using KindSet = std::set<const model::Kind*>;

/// Each playback has a clock of its own, so its source starts from keys that are not looped.
model::DocumentPtr withoutLoop(const model::DocumentPtr& document) {
    if (!document->loop())
        return document;

    model::Document plain = document->looped(std::nullopt);
    const auto restore = [&](model::Object object) {
        for (const auto& [path, channel] : std::map(object.channels()))
            object.setTrack(channel.propertyPath,
                            channel.track->withKeys(channel.track->keys().toVector()));
        plain.replace(std::move(object));
    };
    restore(document->scene());
    for (const model::ObjectPtr& object : document->objects())
        restore(*object);
    return model::publish(std::move(plain));
}

Loop loopInSourceTime(const Loop& loop, const PlaybackClock& clock) {
    const Ticks begin = clock.toSource(loop.period.begin);
    return {
        {begin, begin + PlaybackClock{0, clock.speed}.toSource(loop.period.length())},
        {clock.toSource(loop.emissionInterval.begin), clock.toSource(loop.emissionInterval.end)}};
}

bool hasAnimatedParameters(const model::Object& instance) {
    return instance.isKeyed(&Effect::parameters);
}

/// Whether a driver, in the scene or in a source that it plays, reads a distance travelled.
bool readsDistanceTravelled(const model::Document& document) {
    return std::ranges::any_of(document.objects(), [](const model::ObjectPtr& object) {
        const auto* source = &object->kind() == &effectKind()
                                 ? object->stored<Effect>().compiledSource.get()
                                 : nullptr;
        return std::ranges::any_of(object->drivers,
                                   [](const auto& driver) {
                                       return scripting::usesName(driver.second, "travelled");
                                   }) ||
               (source && readsDistanceTravelled(*source->scene()->document()));
    });
}

/// What decides how a source is compiled.
struct SourceRequest {
    SourceLocation location;
    model::ObjectPtr instance; ///< With its drivers resolved.
    KindSet outerKinds;
    std::optional<Loop> loop;

    /// The instance's world matrix at a time of its scene. Set only if it moves and that matters.
    sim::Placement motion{};

    bool isShareable() const { return !hasAnimatedParameters(*instance) && !loop && !motion; }

    /// Shareable requests with the same key give the same source.
    auto sharingKey() const {
        std::string values;
        for (const model::Parameter& parameter : model::parametersOf(*instance))
            values += fmt::format("{}:{} {} {} {} {} {} {} {};", parameter.name.size(),
                                  parameter.name, static_cast<int>(parameter.type),
                                  parameter.number, parameter.color.r, parameter.color.g,
                                  parameter.color.b, parameter.color.a, parameter.trigger);
        return std::tuple(location, outerKinds, values);
    }
};

class SourceCompiler {
public:
    /// `instances` must have passed `SourceGraph::check`, or be in a source that has.
    void compileInstances(const model::DocumentPtr& library,
                          const std::set<model::ObjectId>& instances, const KindSet& outerKinds,
                          const sim::Placement& placement, model::Document& document,
                          std::vector<model::SceneIssue>& errors) {
        model::DocumentPtr snapshot;
        std::map<model::ObjectId, model::ObjectPtr> providers;
        for (const model::ObjectPtr& object : document.objects()) {
            if (sim::providesAnything(*object))
                providers.emplace(object->id, object);
        }

        for (const model::ObjectId& id : instances) {
            const model::ObjectPtr instance = document.pointerTo(id);
            const Result<SourceLocation> location =
                &instance->kind() == &effectKind() ? locateSource(library, *instance) : Error{};
            if (!location)
                continue;

            model::Object compiled = *instance;
            auto& effect = compiled.stored<Effect>();
            SourceRequest request{*location, instance, outerKinds,
                                  loopsItsSource(effect) ? document.loop() : std::nullopt};
            for (const auto& [providerId, provider] : providers) {
                if (sim::actsOn(document, *provider, *instance)) {
                    effect.outerProviders.push_back(providerId);
                    request.outerKinds.insert(&provider->kind());
                }
            }
            effect.compiledSource = sourceFor(request);
            if (!effect.triggerOnly && (placement || sim::poseCanMove(document, *instance)) &&
                readsDistanceTravelled(*effect.compiledSource->scene()->document())) {
                snapshot = snapshot ? snapshot : model::publish(document);
                request.motion = [scene = snapshot, instance, placement](Ticks time) {
                    const glm::dmat4 matrix = sim::rigidPose(*scene, *instance, time).matrix;
                    return placement ? placement(time) * matrix : matrix;
                };
                effect.compiledSource = sourceFor(request);
            }

            // The source's own forces act inside it, at its scale.
            const model::Document& source = *effect.compiledSource->scene()->document();
            std::erase_if(effect.outerProviders, [&](const model::ObjectId& each) {
                return location->root != model::sceneId && source.find(each);
            });
            addSourceErrors(*location, source, document.indexOf(id), errors);
            document.replace(std::move(compiled));
        }
    }

private:
    std::shared_ptr<const EffectSource> sourceFor(const SourceRequest& request) {
        const bool isShared = request.isShareable();
        if (const auto known = isShared ? shared_.find(request.sharingKey()) : shared_.end();
            known != shared_.end())
            return known->second;

        const auto& effect = request.instance->stored<Effect>();
        EffectSource::Recompiler recompile;
        if (!isShared) {
            SourceRequest fired = request;
            fired.loop.reset();
            fired.motion = nullptr;
            recompile = [fired, speed = effect.speed](Ticks origin) {
                return SourceCompiler().compile(fired, contentOf(fired), {origin, speed});
            };
        }

        const SourceContent content = contentOf(request);
        auto source = std::make_shared<const EffectSource>(
            compile(request, content, clockOf(effect)), content.shown, content.origin,
            std::move(recompile));
        if (isShared)
            shared_.emplace(request.sharingKey(), source);
        return source;
    }

    static SourceContent contentOf(const SourceRequest& request) {
        const auto& [library, root] = request.location;
        return root == model::sceneId ? extractScene(*library, request.outerKinds)
                                      : extractGroup(*library, root);
    }

    sim::CompiledScenePtr compile(const SourceRequest& request, SourceContent content,
                                  const PlaybackClock& clock) {
        applyParameters(*request.instance, clock, content.parameterOwners, content.document);
        if (std::vector<std::string> notes; request.loop)
            content.document =
                sim::loopDocument(content.document, loopInSourceTime(*request.loop, clock), notes);

        sim::Placement placement;
        if (request.motion)
            placement = [motion = request.motion, clock, origin = content.origin](Ticks time) {
                return glm::translate(motion(clock.toScene(time)), -origin);
            };

        model::Document resolved = content.document;
        std::vector<model::SceneIssue> errors = sim::bindDrivers(resolved, placement);
        compileInstances(libraryFor(request, content, clock), content.shown, request.outerKinds,
                         placement, resolved, errors);
        addMissingSources(request.location.library, content, errors);
        resolved.setResolution(std::make_shared<const model::Resolution>(
            model::Resolution{nullptr, std::move(errors)}));
        return sim::compile(model::publish(std::move(resolved)));
    }

    /// The groups that instances inside the source play can read its parameters too.
    static model::DocumentPtr libraryFor(const SourceRequest& request, const SourceContent& content,
                                         const PlaybackClock& clock) {
        const auto isInstance = [](const model::ObjectPtr& object) {
            return &object->kind() == &effectKind();
        };
        if (model::parametersOf(*request.instance).empty() ||
            std::ranges::none_of(content.document.objects(), isInstance))
            return request.location.library;
        model::Document library = *request.location.library;
        applyParameters(*request.instance, clock, content.parameterOwners, library);
        return model::publish(std::move(library));
    }

    static void addMissingSources(const model::DocumentPtr& library, const SourceContent& content,
                                  std::vector<model::SceneIssue>& errors) {
        for (const model::ObjectId& id : content.shown) {
            const model::Object& object = content.document.at(id);
            if (&object.kind() != &effectKind())
                continue;
            if (const Result<SourceLocation> location = locateSource(library, object);
                !location && !location.error().message.empty())
                errors.push_back({{},
                                  {},
                                  fmt::format("the effect {} is not played, because {}",
                                              inQuotes(id), location.error().message)});
        }
    }

    /// An error that a source group also has where it stands is listed only there.
    static void addSourceErrors(const SourceLocation& location, const model::Document& source,
                                std::size_t instanceIndex, std::vector<model::SceneIssue>& errors) {
        for (const model::SceneIssue& error : sim::resolutionErrorsOf(source)) {
            if (location.root == model::sceneId ||
                std::ranges::count(errors, error.message, &model::SceneIssue::message) == 0) {
                errors.push_back(
                    {instanceIndex, "source", "in its source, " + error.message, true});
                return;
            }
        }
    }

    std::map<decltype(std::declval<SourceRequest>().sharingKey()),
             std::shared_ptr<const EffectSource>>
        shared_;
};

} // namespace

void resolveEffectSources(const model::DocumentPtr& unresolved, model::Document& resolved,
                          std::vector<model::SceneIssue>& errors) {
    const model::DocumentPtr library = withoutLoop(unresolved);
    std::set<model::ObjectId> idsWithSlashes;
    for (const model::ObjectPtr& object : resolved.objects()) {
        if (object->id.find('/') != std::string::npos)
            idsWithSlashes.insert(object->id);
    }

    SourceGraph graph;
    std::set<model::ObjectId> playable;
    std::size_t totalObjects = resolved.objects().size();
    for (std::size_t i = 0; i < resolved.objects().size(); ++i) {
        const model::Object& instance = *resolved.objects()[i];
        if (&instance.kind() != &effectKind())
            continue;

        Result<std::size_t> objects = graph.check(library, instance);
        if (const auto taken = idsWithSlashes.upper_bound(instance.id + '/');
            objects && taken != idsWithSlashes.end() && taken->starts_with(instance.id + '/'))
            objects =
                Error{{},
                      {},
                      fmt::format("its objects' ids could clash with {}; rename one of the two",
                                  inQuotes(*taken))};
        if (objects && totalObjects + *objects > model::maxSceneObjects)
            objects =
                Error{{},
                      {},
                      fmt::format("with its source, the scene would play more than {} objects",
                                  model::maxSceneObjects)};
        if (objects) {
            totalObjects += *objects;
            playable.insert(instance.id);
        } else if (!objects.error().message.empty()) {
            errors.push_back({i, "source",
                              fmt::format("the effect {} is not played, because {}",
                                          inQuotes(instance.id), objects.error().message),
                              true});
        }
    }
    SourceCompiler().compileInstances(library, playable, {}, nullptr, resolved, errors);
}

} // namespace ember::effects
