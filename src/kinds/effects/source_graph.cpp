#include "kinds/effects/source_graph.h"

#include "core/text.h"
#include "kinds/effects/source_content.h"
#include "model/named_objects.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::effects {
namespace {

std::string sourceNameOf(const model::Object& instance) {
    return inQuotes(split(instance.stored<Effect>().source, '/').back());
}

Error nestingError(const std::vector<std::string>& chain) {
    return {{},
            {},
            fmt::format("instances nest more than {} deep: {}", maxEffectNesting,
                        fmt::join(chain, " → "))};
}

} // namespace

Result<SourceLocation> locateSource(const model::DocumentPtr& library,
                                    const model::Object& instance) {
    const std::string& source = instance.stored<Effect>().source;
    if (model::DocumentPtr scene = model::findSourceScene(*library, instance))
        return SourceLocation{std::move(scene), model::sceneId};
    if (model::findSourceRoot(*library, instance))
        return SourceLocation{library, source};

    // A file's fault is reported with the other files', and an empty source is only a warning.
    if (source.empty() || model::sourcePropertyOf(instance.kind())->namesFile(source))
        return Error{};
    if (const model::Object* other = library->find(source))
        return Error{{},
                     {},
                     fmt::format("{} is {}, but a group or a scene file is needed here",
                                 inQuotes(source), withArticle(other->kind().key))};
    return Error{{}, {}, "its source is missing: " + model::unknownObjectMessage(*library, source)};
}

Result<std::size_t> SourceGraph::check(const model::DocumentPtr& library,
                                       const model::Object& instance) {
    const Result<SourceLocation> source = locateSource(library, instance);
    if (!source)
        return source.error();

    chain_.clear();
    const Result<Expansion> expansion = expand(*source, sourceNameOf(instance));
    if (!expansion)
        return expansion.error();
    if (std::ssize(expansion->deepest) > maxEffectNesting)
        return nestingError(expansion->deepest);
    if (const double speed = expansion->speed * instance.stored<Effect>().speed;
        speed > maxEffectSpeed)
        return Error{
            {},
            {},
            fmt::format(
                "with the instances in its source, it plays at {} times the speed; the limit is {}",
                speed, maxEffectSpeed)};
    return expansion->objects;
}

Result<SourceGraph::Expansion> SourceGraph::expand(const SourceLocation& source,
                                                   const std::string& name) {
    if (const auto known = known_.find(source); known != known_.end())
        return known->second;

    const bool isCycle =
        std::ranges::count(chain_, source, &decltype(chain_)::value_type::first) > 0;
    chain_.emplace_back(source, name);
    if (isCycle || std::ssize(chain_) > maxEffectNesting) {
        std::vector<std::string> names;
        for (const auto& [location, each] : chain_)
            names.push_back(each);
        return isCycle
                   ? Error{{},
                           {},
                           fmt::format("a source contains itself: {}; remove one of the instances",
                                       fmt::join(names, " → "))}
                   : nestingError(names);
    }

    const SourceContent content = source.root == model::sceneId
                                      ? extractScene(*source.library, {})
                                      : extractGroup(*source.library, source.root);
    Expansion total{content.document.objects().size()};
    for (const model::ObjectId& id : content.shown) {
        const model::Object& object = content.document.at(id);
        const Result<SourceLocation> inner =
            &object.kind() == &effectKind() ? locateSource(source.library, object) : Error{};
        if (!inner)
            continue;

        const Result<Expansion> nested = expand(*inner, sourceNameOf(object));
        if (!nested)
            return nested.error();
        total.objects = std::min(total.objects + nested->objects, model::maxSceneObjects + 1);
        total.speed = std::max(total.speed, nested->speed * object.stored<Effect>().speed);
        if (nested->deepest.size() > total.deepest.size())
            total.deepest = nested->deepest;
    }
    total.deepest.insert(total.deepest.begin(), name);
    chain_.pop_back();
    return known_[source] = total;
}

} // namespace ember::effects
