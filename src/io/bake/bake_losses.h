#pragma once

#include "sim/frame.h"

#include <set>

namespace ember {

/// Collects the features that a data format cannot hold, to be listed after the export.
class BakeLosses {
public:
    BakeLosses(ExportFormat format, const Document& document);

    void add(const Frame& frame);

    /// One line for each type of loss, naming the affected objects.
    std::vector<std::string> warnings() const;

private:
    /// Values that glTF cannot animate, from the first frame in which the object has them.
    struct FirstSeen {
        std::optional<double> lensHeight;
        std::optional<glm::vec3> lightColor;
        std::optional<glm::vec4> surfaceColor;
        std::optional<glm::vec4> particleColor;
        MeshPtr mesh;
    };

    void note(bool applies, const char* loss, const FrameObject& object);
    void addForGltf(const FrameObject& object, FirstSeen& first);

    ExportFormat format_;
    std::set<std::string> ofScene_;
    std::map<std::string, std::set<ObjectId>> ofObjects_;
    std::map<ObjectId, FirstSeen> firstSeen_;
};

} // namespace ember
