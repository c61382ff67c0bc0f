#include "tests/support/fuzz_readers.h"

#include "algo/procedural/l_system.h"
#include "algo/scripting/arithmetic.h"
#include "io/assets/image_file.h"
#include "io/assets/motion_files.h"
#include "io/assets/svg_file.h"
#include "io/files/scene_file.h"
#include "io/import/designer_import.h"
#include "io/models/model_assets.h"
#include "io/pack/pack.h"
#include "io/scene/overrides.h"
#include "io/video/decoder_log.h"
#include "io/video/pam_header.h"
#include "io/video/video_index.h"
#include "kinds/all_kinds.h"
#include "runtime/player.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// An accepted scene must survive a round trip through saving unchanged.
bool readsAsScene(const std::string& bytes) {
    const Result<model::Document> read = io::readScene(bytes, kinds::allKinds(), "/");
    if (!read)
        return false;
    const std::string saved = io::writeScene(*read, "/");
    const Result<model::Document> again = io::readScene(saved, kinds::allKinds(), "/");
    if (!again)
        throw std::logic_error("a saved scene does not open: " + again.error().describe());
    if (io::writeScene(*again, "/") != saved)
        throw std::logic_error("a saved scene opens as another");
    return true;
}

/// The JSON and the data, with a form feed between them. What loads is played for a moment.
bool readsAsPack(const std::string& bytes) {
    const std::size_t end = std::min(bytes.find('\f'), bytes.size());
    Result<model::Document> read = io::readPack(
        bytes.substr(0, end), bytes.substr(std::min(end + 1, bytes.size())), kinds::runtimeKinds());
    if (!read)
        return false;
    for (const model::ObjectPtr& object : std::vector(read->objects()))
        read->modify(object->id, reduceWorkload);
    runtime::Player player(
        std::make_shared<const runtime::Effect>(model::publish(std::move(*read))), {});
    if (!player.update(0.1))
        throw std::logic_error("a pack that loads does not play");
    player.frame();
    return true;
}

bool readsAsDesigner(const std::string& bytes) {
    static const ScratchDir scratch;
    return static_cast<bool>(io::importDesigner(scratch.write("emitter", bytes), kinds::allKinds(),
                                                {scratch.path("texture")}));
}

bool readsAsGltf(const std::string& bytes) {
    static const ScratchDir empty;
    const bool isMesh = static_cast<bool>(io::decodeMesh(bytes, empty.path("a.gltf")));
    return io::decodeRig(bytes, empty.path("a.gltf")) || isMesh;
}

/// The text is its own material library too, since each format skips the other's lines.
bool readsAsObj(const std::string& bytes) {
    static const ScratchDir scratch;
    scratch.write("a.mtl", bytes);
    return static_cast<bool>(io::decodeMesh(bytes, scratch.path("a.obj"), true));
}

bool readsAsOverride(const std::string& bytes) {
    static const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "emitter", "bursts": [{}]})");
    return static_cast<bool>(io::withOverride(*document, bytes, "/"));
}

bool readsAsVideoIndex(const std::string& bytes) {
    const Result<io::VideoIndex> index = io::readVideoIndex(bytes);
    if (index && !(index->rate > 0 && std::ranges::is_sorted(index->startTimes) &&
                   std::isfinite(index->startTimes.back())))
        throw std::logic_error("a video's frames have no usable times");
    return static_cast<bool>(index);
}

/// How the pipe divides the log must not matter.
bool readsAsDecoderLog(const std::string& bytes) {
    const auto framesIn = [&](std::size_t firstPiece) {
        io::DecoderLog log(0);
        log.append(bytes.substr(0, firstPiece));
        log.append(bytes.substr(firstPiece));
        std::vector<std::pair<std::int64_t, bool>> frames;
        while (const std::optional<io::DecoderLog::Frame> frame = log.takeFrame())
            frames.emplace_back(frame->pts, frame->isCorrupt);
        return frames;
    };
    const auto frames = framesIn(0);
    if (frames != framesIn(bytes.size() / 2))
        throw std::logic_error("a decoder's log reads differently in two pieces");
    return !frames.empty();
}

bool readsAsPamHeader(const std::string& bytes) {
    const Result<glm::ivec2> size = io::readPamSize(bytes);
    if (size &&
        (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > model::maxImageSide))
        throw std::logic_error("a frame's size is out of range");
    return static_cast<bool>(size);
}

bool readsAsGrammar(const std::string& bytes) {
    const procedural::LSystem grammar(bytes);
    return !grammar.derive(3, 1).modules.empty() && !grammar.error();
}

} // namespace

const std::map<std::string, FuzzReader>& allFuzzReaders() {
    static const std::map<std::string, FuzzReader> readers{
        {"scene", readsAsScene},
        {"pack", readsAsPack},
        {"designer", readsAsDesigner},
        {"gltf", readsAsGltf},
        {"grammar", readsAsGrammar},
        {"obj", readsAsObj},
        {"override", readsAsOverride},
        {"pam", readsAsPamHeader},
        {"framecrc", readsAsVideoIndex},
        {"showinfo", readsAsDecoderLog},
        {"image",
         [](const std::string& bytes) { return static_cast<bool>(io::decodeImage(bytes)); }},
        {"ply",
         [](const std::string& bytes) {
             return static_cast<bool>(io::decodeMesh(bytes, "a.ply"));
         }},
        {"svg",
         [](const std::string& bytes) {
             return io::decodeSvg(bytes) && io::decodeSvgPaths(bytes);
         }},
        {"bvh",
         [](const std::string& bytes) { return static_cast<bool>(io::decodeBvh(bytes, "")); }},
        {"trc", [](const std::string& bytes) { return static_cast<bool>(io::decodeTrc(bytes)); }},
        {"c3d", [](const std::string& bytes) { return static_cast<bool>(io::decodeC3d(bytes)); }},
        {"arithmetic", [](const std::string& bytes) {
             return scripting::evaluateArithmetic(bytes).has_value();
         }}};
    return readers;
}

} // namespace ember::test
