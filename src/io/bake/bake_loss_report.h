#pragma once

#include "sim/frame.h"

#include <set>

namespace ember::io {

/// Collects the features that a data format cannot hold, to be listed after the export.
class BakeLossReport {
public:
    BakeLossReport(model::ExportFormat format, const model::Document& document);

    void addFrame(const sim::Frame& frame);

    /// One line for each type of loss, naming the affected objects.
    std::vector<std::string> warnings() const;

private:
    /// Values that glTF cannot animate, from the first frame in which the object has them.
    struct InitialValues {
        std::optional<double> lensHeight;
        std::optional<glm::vec3> lightColor;
        std::optional<glm::vec4> surfaceColor;
        std::optional<std::uint64_t> materialHash;
        std::optional<glm::vec4> particleColor;
        geometry::MeshPtr mesh;
    };

    void recordLossIf(bool applies, const char* loss, const sim::FrameObject& object);
    void checkGltfLosses(const sim::FrameObject& object, InitialValues& first);

    model::ExportFormat format_;
    std::set<std::string> sceneLosses_;
    std::map<std::string, std::set<model::ObjectId>> objectLosses_;
    std::map<model::ObjectId, InitialValues> initialValues_;
};

} // namespace ember::io
