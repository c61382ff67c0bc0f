#pragma once

#include "authoring/annotations.h"
#include "authoring/scene_warnings.h"
#include "kinds/all_authoring.h"
#include "sim/seekable_simulation.h"

#include <QSysInfo>
#include <QTemporaryDir>
#include <gmock/gmock.h>

namespace ember::test {

/// The text of a scene file with these objects, and with `settings` as further top-level fields.
std::string sceneText(const std::string& objects, const std::string& settings = {});

/// These throw if the scene is not valid.
model::DocumentPtr scene(const std::string& objects, const std::string& settings = {});
model::DocumentPtr sceneFile(const std::string& path);

/// A copy of `document` with one `--set` assignment applied.
model::DocumentPtr with(const model::DocumentPtr& document, const std::string& assignment);
model::DocumentPtr withAll(model::DocumentPtr document,
                           const std::vector<std::string>& assignments);
model::DocumentPtr edited(const model::DocumentPtr& document,
                          const std::function<void(model::Document&)>& edit);
model::PropertyPath propertyPathOf(const model::Object& object, const std::string& path);

/// Evaluates the frame with a fresh simulation.
sim::Frame frameAt(const model::DocumentPtr& document, double seconds);
sim::InstanceBatch particlesAt(const model::DocumentPtr& document, double seconds,
                               const model::ObjectId& id = "e");
const sim::InstanceBatch& particlesOf(const sim::Frame& frame, const model::ObjectId& id = "e");

/// The mean of `measure(i)` over all instances.
double meanOver(const sim::InstanceBatch& instances,
                const std::function<double(std::size_t)>& measure);

/// All the warnings that an object raised while it was simulated.
std::string warningsAt(const model::DocumentPtr& document, double seconds,
                       const model::ObjectId& id = "e");

curves::Key key(double seconds, double value,
                curves::InterpolationMethod method = curves::InterpolationMethod::Bezier);

std::string sourcePath(const std::string& relative);

/// The presets and examples.
std::vector<std::string> bundledSceneFiles();

/// The scene with its fluids at a low resolution, which only saves time.
model::DocumentPtr withCoarseFluids(model::DocumentPtr document, int resolution);

/// The path of a sample file kept beside the checkout, or nothing if the samples are absent.
std::optional<std::string> sharedFile(const std::string& relative);

/// A temporary folder that is removed when the test ends.
class ScratchDir {
public:
    std::string path(const std::string& name) const;
    std::string write(const std::string& name, const std::string& bytes) const;

private:
    QTemporaryDir folder_;
};

std::string contentsOf(const std::string& path);

/// The exit status and output of a finished process.
struct ProcessResult {
    int status;
    std::string out;
    std::string err;
};

inline bool isWindows() {
    return QSysInfo::kernelType() == "winnt";
}

/// For a test that needs a shell, links or another program that Windows lacks.
#define SKIP_ON_WINDOWS()                                                                          \
    if (::ember::test::isWindows())                                                                \
    GTEST_SKIP() << "this test needs POSIX"

/// The messages of the drivers and sources that cannot play.
std::vector<std::string> resolutionMessagesOf(const model::DocumentPtr& document);

/// What differs between the two ends of a looped document.
std::vector<std::string> seamsIn(const model::DocumentPtr& looped);

/// Runs a program with no display. Each of `environment` is `NAME=VALUE`.
ProcessResult runProcess(const std::string& program, const std::vector<std::string>& arguments,
                         const std::vector<std::string>& environment = {});
std::string emberlineExecutable();
ProcessResult runEmberline(const std::vector<std::string>& arguments,
                           const std::vector<std::string>& environment = {});

/// Compares vectors of any type by the distance between them.
template <class Vector>
testing::AssertionResult isNear(const Vector& actual, const std::type_identity_t<Vector>& expected,
                                double tolerance) {
    if (glm::distance(actual, expected) <= tolerance)
        return testing::AssertionSuccess();
    testing::AssertionResult failure = testing::AssertionFailure();
    for (int i = 0; i < Vector::length(); ++i)
        failure << "[" << i << "] is " << actual[i] << ", expected " << expected[i] << "; ";
    return failure;
}

/// The angle between two rotations, in degrees, by the shorter arc.
double angleBetween(const glm::dquat& a, const glm::dquat& b);

} // namespace ember::test
