#include "model/exposed_parameters.h"

namespace ember::model {

std::vector<ObjectId> parameterOwnersOf(const Document& library, const ObjectId& groupOrScene) {
    std::vector<ObjectId> owners{groupOrScene};
    if (groupOrScene != sceneId)
        return owners;
    for (const ObjectPtr& object : library.objects()) {
        if (object->identity.parent.empty() && object->identity.visible &&
            object->kind().findTemplate(TemplateRole::Group))
            owners.push_back(object->id);
    }
    return owners;
}

Parameters exposedParametersOf(const Document& library, const ObjectId& groupOrScene) {
    std::map<std::string, Parameter> byName;
    for (const ObjectId& owner : parameterOwnersOf(library, groupOrScene)) {
        for (const Parameter& parameter : parametersOf(library.at(owner)))
            byName.emplace(parameter.name, parameter);
    }

    Parameters all;
    for (const auto& [name, parameter] : byName)
        all.push_back(parameter);
    return all;
}

} // namespace ember::model
