#include "tests/support/scenes.h"

#include "io/assets/asset_loader.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/scene/overrides.h"
#include "kinds/all_kinds.h"

#include <QProcess>
#include <fmt/format.h>

#include <filesystem>

namespace ember::test {
namespace {

template <class T>
T valueOf(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().describe());
    return std::move(*result);
}

DocumentPtr completed(Result<Document> document) {
    return AssetLoader().complete(publish(valueOf(std::move(document))));
}

} // namespace

std::string sceneText(const std::string& objects, const std::string& settings) {
    return fmt::format(R"({{"format": "emberline", "version": 1, {}{} "objects": [{}]}})", settings,
                       settings.empty() ? "" : ",", objects);
}

DocumentPtr scene(const std::string& objects, const std::string& settings) {
    return completed(readScene(sceneText(objects, settings), allKinds(), "/"));
}

DocumentPtr sceneFile(const std::string& path) {
    return completed(loadScene(path, allKinds()));
}

DocumentPtr with(const DocumentPtr& document, const std::string& assignment) {
    return completed(withOverride(*document, assignment, "/"));
}

DocumentPtr withAll(DocumentPtr document, const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments)
        document = with(document, assignment);
    return document;
}

DocumentPtr edited(const DocumentPtr& document, const std::function<void(Document&)>& edit) {
    Document copy = *document;
    edit(copy);
    return publish(std::move(copy));
}

Slot slotOf(const Object& object, const std::string& path) {
    return valueOf(Slot::find(object.kind(), path));
}

Frame frameAt(const DocumentPtr& document, double seconds) {
    return Simulation(document).frameAt(toTicks(seconds));
}

Population particlesAt(const DocumentPtr& document, double seconds, const ObjectId& id) {
    return particlesOf(frameAt(document, seconds), id);
}

const Population& particlesOf(const Frame& frame, const ObjectId& id) {
    return frame.find(id)->population.value();
}

double meanOver(const Population& many, const std::function<double(std::size_t)>& measure) {
    double sum = 0;
    for (std::size_t i = 0; i < many.count(); ++i)
        sum += measure(i);
    return sum / static_cast<double>(many.count());
}

std::string warningsAt(const DocumentPtr& document, double seconds, const ObjectId& id) {
    return fmt::format("{}", fmt::join(frameAt(document, seconds).find(id)->warnings, "\n"));
}

Key key(double seconds, double value, Method method) {
    return {toTicks(seconds), {value, 0, 0, 0}, {method}};
}

std::string sourcePath(const std::string& relative) {
    return SOURCE_FOLDER "/" + relative;
}

std::vector<std::string> bundledSceneFiles() {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath("assets"))) {
        if (entry.path().string().ends_with(".ember.json"))
            files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::optional<std::string> sharedFile(const std::string& relative) {
    const std::string path = sourcePath("../shared/" + relative);
    return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

std::string Scratch::path(const std::string& name) const {
    return std::filesystem::canonical(folder_.path().toStdString()) / name;
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    valueOf(writeFile(path(name), bytes));
    return path(name);
}

std::string contentsOf(const std::string& path) {
    return valueOf(readFile(path, largestSceneBytes));
}

Outcome runProcess(const std::string& program, const std::vector<std::string>& arguments,
                   const std::vector<std::string>& environment) {
    QStringList words{"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM"};
    for (const auto& group : {environment, {program}, arguments}) {
        for (const std::string& word : group)
            words.append(QString::fromStdString(word));
    }

    QProcess process;
    process.start("env", words);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string programFile() {
    return PROGRAM_FILE;
}

Outcome runEmberline(const std::vector<std::string>& arguments,
                     const std::vector<std::string>& environment) {
    return runProcess(PROGRAM_FILE, arguments, environment);
}

double angleBetween(const glm::dquat& a, const glm::dquat& b) {
    const glm::dquat between = glm::conjugate(a) * b;
    return glm::degrees(2 * std::atan2(glm::length(glm::dvec3(between.x, between.y, between.z)),
                                       std::abs(between.w)));
}

} // namespace ember::test
