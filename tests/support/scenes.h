#pragma once

#include "authoring/annotations.h"
#include "authoring/scene_warnings.h"
#include "kinds/all_authoring.h"
#include "sim/simulation.h"

#include <QTemporaryDir>
#include <gmock/gmock.h>

namespace ember::test {

/// The text of a scene file with these objects, and with `settings` as further top-level fields.
std::string sceneText(const std::string& objects, const std::string& settings = {});

/// These throw if the scene is not valid.
DocumentPtr scene(const std::string& objects, const std::string& settings = {});
DocumentPtr sceneFile(const std::string& path);

/// A copy of `document` with one `--set` assignment applied.
DocumentPtr with(const DocumentPtr& document, const std::string& assignment);
DocumentPtr withAll(DocumentPtr document, const std::vector<std::string>& assignments);
DocumentPtr edited(const DocumentPtr& document, const std::function<void(Document&)>& edit);
Slot slotOf(const Object& object, const std::string& path);

/// Evaluates the frame with a fresh simulation.
Frame frameAt(const DocumentPtr& document, double seconds);
Population particlesAt(const DocumentPtr& document, double seconds, const ObjectId& id = "e");
const Population& particlesOf(const Frame& frame, const ObjectId& id = "e");

/// The mean of `measure(i)` over all instances.
double meanOver(const Population& many, const std::function<double(std::size_t)>& measure);

/// All the warnings that an object raised while it was simulated.
std::string warningsAt(const DocumentPtr& document, double seconds, const ObjectId& id = "e");

Key key(double seconds, double value, Method method = Method::Bezier);

std::string sourcePath(const std::string& relative);

/// The presets and examples.
std::vector<std::string> bundledSceneFiles();

/// The path of a sample file kept beside the checkout, or nothing if the samples are absent.
std::optional<std::string> sharedFile(const std::string& relative);

/// A temporary folder that is removed when the test ends.
class Scratch {
public:
    std::string path(const std::string& name) const;
    std::string write(const std::string& name, const std::string& bytes) const;

private:
    QTemporaryDir folder_;
};

std::string contentsOf(const std::string& path);

/// The exit status and output of a finished process.
struct Outcome {
    int status;
    std::string out;
    std::string err;
};

/// Runs a program with no display. Each of `environment` is `NAME=VALUE`.
Outcome runProcess(const std::string& program, const std::vector<std::string>& arguments,
                   const std::vector<std::string>& environment = {});
std::string programFile();
Outcome runEmberline(const std::vector<std::string>& arguments,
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
