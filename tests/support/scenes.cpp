#include "tests/support/scenes.h"

#include "core/utf8_path.h"
#include "io/assets/asset_loader.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/scene/overrides.h"
#include "kinds/all_kinds.h"
#include "sim/resolve.h"
#include "sim/seamless_loop.h"

#include <QDir>
#include <QProcess>
#include <fmt/format.h>

namespace ember::test {
namespace {

template <class T>
T valueOf(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().describe());
    return std::move(*result);
}

model::DocumentPtr withAssetsLoaded(Result<model::Document> document) {
    return io::AssetLoader(kinds::allKinds())
        .resolveAssets(model::publish(valueOf(std::move(document))));
}

} // namespace

std::string sceneText(const std::string& objects, const std::string& settings) {
    return fmt::format(R"({{"format": "emberline", "version": 1, {}{} "objects": [{}]}})", settings,
                       settings.empty() ? "" : ",", objects);
}

model::DocumentPtr scene(const std::string& objects, const std::string& settings) {
    return withAssetsLoaded(io::readScene(sceneText(objects, settings), kinds::allKinds(), "/"));
}

model::DocumentPtr sceneFile(const std::string& path) {
    return withAssetsLoaded(io::loadScene(path, kinds::allKinds()));
}

model::DocumentPtr with(const model::DocumentPtr& document, const std::string& assignment) {
    return withAssetsLoaded(io::withOverride(*document, assignment, "/"));
}

model::DocumentPtr withAll(model::DocumentPtr document,
                           const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments)
        document = with(document, assignment);
    return document;
}

model::DocumentPtr edited(const model::DocumentPtr& document,
                          const std::function<void(model::Document&)>& edit) {
    model::Document copy = *document;
    edit(copy);
    return model::publish(std::move(copy));
}

model::PropertyPath propertyPathOf(const model::Object& object, const std::string& path) {
    return valueOf(model::PropertyPath::find(object.kind(), path));
}

sim::Frame frameAt(const model::DocumentPtr& document, double seconds) {
    return sim::SeekableSimulation(document).frameAt(toTicks(seconds));
}

sim::InstanceBatch particlesAt(const model::DocumentPtr& document, double seconds,
                               const model::ObjectId& id) {
    return particlesOf(frameAt(document, seconds), id);
}

const sim::InstanceBatch& particlesOf(const sim::Frame& frame, const model::ObjectId& id) {
    return frame.find(id)->instances.value();
}

double meanOver(const sim::InstanceBatch& instances,
                const std::function<double(std::size_t)>& measure) {
    double sum = 0;
    for (std::size_t i = 0; i < instances.count(); ++i)
        sum += measure(i);
    return sum / static_cast<double>(instances.count());
}

std::string warningsAt(const model::DocumentPtr& document, double seconds,
                       const model::ObjectId& id) {
    return fmt::format("{}", fmt::join(frameAt(document, seconds).find(id)->warnings, "\n"));
}

curves::Key key(double seconds, double value, curves::InterpolationMethod method) {
    return {toTicks(seconds), {value, 0, 0, 0}, {method}};
}

std::string sourcePath(const std::string& relative) {
    return QDir(SOURCE_FOLDER).canonicalPath().toStdString() + '/' + relative;
}

model::DocumentPtr withCoarseFluids(model::DocumentPtr document, int resolution) {
    for (const model::ObjectPtr& object : std::vector(document->objects())) {
        if (object->kind().key == "fluid")
            document = with(document, fmt::format("{}.resolution={}", object->id, resolution));
    }
    return document;
}

std::vector<std::string> bundledSceneFiles() {
    std::vector<std::string> files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(pathFromUtf8(sourcePath("assets")))) {
        if (entry.path().string().ends_with(".ember.json"))
            files.push_back(pathToUtf8(entry.path()));
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::optional<std::string> sharedFile(const std::string& relative) {
    const std::string path = sourcePath("../shared/" + relative);
    return io::fileExists(path) ? std::optional(path) : std::nullopt;
}

std::string ScratchDir::path(const std::string& name) const {
    return QDir(folder_.path()).canonicalPath().toStdString() + '/' + name;
}

std::string ScratchDir::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(pathFromUtf8(path(name)).parent_path());
    valueOf(io::writeFile(path(name), bytes));
    return path(name);
}

std::string contentsOf(const std::string& path) {
    return valueOf(io::readFile(path, io::maxSceneBytes));
}

std::vector<std::string> resolutionMessagesOf(const model::DocumentPtr& document) {
    std::vector<std::string> messages;
    for (const model::SceneIssue& error : sim::resolutionErrorsOf(*sim::resolveDocument(document)))
        messages.push_back(error.message);
    return messages;
}

std::vector<std::string> seamsIn(const model::DocumentPtr& looped) {
    return sim::findSeams(
               looped, [](const model::ObjectId&) { return true; }, [] { return false; })
        .value();
}

ProcessResult runProcess(const std::string& program, const std::vector<std::string>& arguments,
                         const std::vector<std::string>& environment) {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        variables.remove(name);
    for (const std::string& entry : environment) {
        const QString text = QString::fromStdString(entry);
        variables.insert(text.section('=', 0, 0), text.section('=', 1));
    }
    QStringList words;
    for (const std::string& word : arguments)
        words.append(QString::fromStdString(word));

    QProcess process;
    process.setProcessEnvironment(variables);
    process.start(QString::fromStdString(program), words);
    if (!process.waitForStarted(-1))
        return {-1, {}, program + " could not be started"};
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string emberlineExecutable() {
    return PROGRAM_FILE;
}

ProcessResult runEmberline(const std::vector<std::string>& arguments,
                           const std::vector<std::string>& environment) {
    return runProcess(PROGRAM_FILE, arguments, environment);
}

double angleBetween(const glm::dquat& a, const glm::dquat& b) {
    const glm::dquat between = glm::conjugate(a) * b;
    return glm::degrees(2 * std::atan2(glm::length(glm::dvec3(between.x, between.y, between.z)),
                                       std::abs(between.w)));
}

} // namespace ember::test
