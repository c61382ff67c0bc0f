#include "tests/support/readers.h"

#include "algo/procedural/grammar.h"
#include "algo/scripting/arithmetic.h"
#include "io/assets/gltf_mesh.h"
#include "io/assets/motion_files.h"
#include "io/files/scene_file.h"
#include "io/import/designer_import.h"
#include "kinds/all_kinds.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// An accepted scene must survive a round trip through saving unchanged.
bool readsAsScene(const std::string& bytes) {
    const Result<Document> read = readScene(bytes, allKinds(), "/");
    if (!read)
        return false;
    const std::string saved = writeScene(*read, "/");
    const Result<Document> again = readScene(saved, allKinds(), "/");
    if (!again)
        throw std::logic_error("a saved scene does not open: " + again.error().describe());
    if (writeScene(*again, "/") != saved)
        throw std::logic_error("a saved scene opens as another");
    return true;
}

bool readsAsDesigner(const std::string& bytes) {
    static const Scratch scratch;
    return static_cast<bool>(
        importDesigner(scratch.write("emitter", bytes), allKinds(), {scratch.path("texture")}));
}

bool readsAsGltf(const std::string& bytes) {
    static const Scratch empty;
    const bool isMesh = static_cast<bool>(decodeGltfMesh(bytes, empty.path("")));
    return decodeGltfRig(bytes, empty.path("")) || isMesh;
}

bool readsAsGrammar(const std::string& bytes) {
    const Grammar grammar(bytes);
    return !grammar.derive(3, 1).modules.empty() && !grammar.error();
}

} // namespace

const std::map<std::string, Reader>& allReaders() {
    static const std::map<std::string, Reader> readers{
        {"scene", readsAsScene},
        {"designer", readsAsDesigner},
        {"gltf", readsAsGltf},
        {"grammar", readsAsGrammar},
        {"bvh", [](const std::string& bytes) { return static_cast<bool>(decodeBvh(bytes, "")); }},
        {"trc", [](const std::string& bytes) { return static_cast<bool>(decodeTrc(bytes)); }},
        {"c3d", [](const std::string& bytes) { return static_cast<bool>(decodeC3d(bytes)); }},
        {"arithmetic",
         [](const std::string& bytes) { return evaluateArithmetic(bytes).has_value(); }}};
    return readers;
}

} // namespace ember::test
