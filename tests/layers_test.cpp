#include "core/text.h"
#include "core/utf8_path.h"
#include "kinds/all_kinds.h"
#include "tests/support/scenes.h"

#include <filesystem>
#include <regex>

namespace ember::test {
namespace {

/// The parts of the program. The first pattern that matches the start of a path names its part.
const std::vector<std::pair<std::regex, std::string>>& partPatterns() {
    static const std::vector<std::pair<std::regex, std::string>> patterns{
        {std::regex("^kinds/(all|runtime)_kinds"), "all_kinds"},
        {std::regex("^kinds/all_authoring"), "all_authoring"},
        {std::regex("^kinds/\\w+/authoring/"), "family_authoring"},
        {std::regex("^kinds/"), "family"},
        {std::regex("^algo/(recast|rigid_bodies|matchmove)/"), "heavy_algo"},
        {std::regex("^io/(json|scene|pack)/"), "scene_io"}};
    return patterns;
}

std::string partOf(const std::string& file) {
    for (const auto& [pattern, part] : partPatterns()) {
        if (std::regex_search(file, pattern))
            return part;
    }
    return split(file, '/').front();
}

/// What each part may include, beside itself.
const std::map<std::string, std::string> partUses{
    {"core", ""},
    {"algo", "core"},
    {"heavy_algo", "core algo"},
    {"model", "core algo"},
    {"sim", "core algo model"},
    {"ai", "core algo model sim"},
    {"family", "core algo heavy_algo model sim ai"},
    {"all_kinds", "model family"},
    {"scene_io", "core algo model sim"},
    {"authoring", "core algo model sim"},
    {"family_authoring", "core algo heavy_algo model sim ai authoring family"},
    {"all_authoring", "authoring family_authoring"},
    {"io", "core algo model sim scene_io"},
    {"render", "core algo model sim"},
    {"runtime", "core algo model sim"},
    {"export", "core algo model sim scene_io io render all_kinds"},
    {"cli", "core algo model sim scene_io io render export authoring all_kinds all_authoring"},
    {"ui", "core algo model sim ai scene_io io render runtime export authoring all_kinds "
           "all_authoring cli"}};

bool mayIncludeLibrary(const std::string& file, const std::string& header) {
    // Each library, by the start of its headers' names, with the files that may include it.
    static const std::vector<std::pair<std::regex, std::regex>> confined{
        {std::regex("^Q(?!CoreApplication)\\w*(Widget|Application|Dialog|Layout|Label|Menu|Window|"
                    "Button)"),
         std::regex("^ui/")},
        {std::regex("^Q"), std::regex("^(ui|cli|export|io/(?!json|scene|pack)\\w+)/")},
        {std::regex("^nlohmann/json.hpp"), std::regex("^(io|export)/.*\\.cpp$")},
        {std::regex("^(bt|Bullet|LinearMath|voro)"), std::regex("^algo/rigid_bodies/")},
        {std::regex("^(Recast|Detour)"), std::regex("^algo/recast/")},
        {std::regex("^(opencv2|ceres)/"), std::regex("^algo/matchmove/")},
        {std::regex("^(assimp/|draco/|meshoptimizer)"), std::regex("^io/(assets|models)/")},
        {std::regex("^epoxy/"), std::regex("^(render/(?!data/)|core/os/)")},
        {std::regex("^(windows|unistd|fcntl|poll|spawn)\\.h|^sys/"), std::regex("^core/os/")}};
    return std::ranges::all_of(confined, [&](const auto& rule) {
        return !std::regex_search(header, rule.first) || std::regex_search(file, rule.second);
    });
}

/// Whether `file`, named as it is included, may have this `#include` line.
bool mayInclude(const std::string& file, const std::string& line) {
    const std::size_t open = line.find_first_of("\"<");
    if (open == std::string::npos)
        return partOf(file) == "io"; // FreeType names its headers by macros.
    const std::string header =
        line.substr(open + 1, line.find_first_of("\">", open + 1) - open - 1);
    if (line[open] == '<')
        return mayIncludeLibrary(file, header);

    const std::string own = partOf(file);
    const std::string used = partOf(header);
    if (own.starts_with("family") && used.starts_with("family") &&
        split(file, '/')[1] != split(header, '/')[1])
        return false;
    return used == own || std::ranges::count(split(partUses.at(own), ' '), used) > 0;
}

/// Visits each source file of the program, named as it is included, with its text.
void forEachSource(const std::function<void(const std::string&, const std::string&)>& visit) {
    for (const char* folder : {"src", "ui"}) {
        const std::filesystem::path root = sourcePath(folder == std::string("ui") ? "." : "src");
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(sourcePath(folder))) {
            const std::string file =
                pathToUtf8(entry.path().lexically_relative(root.lexically_normal()));
            if (file.find('/') != std::string::npos &&
                (file.ends_with(".h") || file.ends_with(".cpp")))
                visit(file, contentsOf(pathToUtf8(entry.path())));
        }
    }
}

std::string namespaceOf(const std::string& file) {
    const std::vector<std::string> folders = split(file, '/');
    if (folders[0] == "core")
        return file.starts_with("core/portable_math.") ? "ember::portable" : "ember";
    if (folders[0] == "export")
        return "ember::exports";
    const bool hasOwn = (folders[0] == "algo" || folders[0] == "kinds") && folders.size() > 2;
    return "ember::" + folders[hasOwn ? 1 : 0];
}

TEST(Layers, EachIncludesOnlyWhatItMay) {
    int includes = 0;
    forEachSource([&](const std::string& file, const std::string& text) {
        for (const std::string& line : split(text, '\n')) {
            if (!line.starts_with("#include"))
                continue;
            EXPECT_TRUE(mayInclude(file, line)) << file << ": " << line;
            ++includes;
        }
    });
    EXPECT_GT(includes, 300);
}

TEST(Layers, EachFolderHasItsNamespace) {
    int files = 0;
    forEachSource([&](const std::string& file, const std::string& text) {
        const std::string name = namespaceOf(file);
        const std::string opening = "namespace " + name + (name == "ember" ? " {" : "");
        EXPECT_TRUE(file == "ui/main.cpp" || text.find(opening) != std::string::npos) << file;
        ++files;
    });
    EXPECT_GT(files, 300);
}

/// Importers are exempt: they translate other formats to the released scene format.
TEST(Layers, NoKindIsLookedUpOrComparedByItsKey) {
    const std::regex naming(fmt::format(R"re(([kK]inds\W*find\(|kind\W*key [!=]= )"({})")re",
                                        fmt::join(kinds::allKinds().keys(), "|")));
    EXPECT_TRUE(std::regex_search(R"(task.kinds->find("camera"))", naming));
    EXPECT_TRUE(std::regex_search(R"(object.kind().key == "emitter")", naming));
    forEachSource([&](const std::string& file, const std::string& text) {
        for (const std::string& line : split(text, '\n')) {
            if (file.starts_with("io/import/") || line.find("ind") == std::string::npos)
                continue;
            EXPECT_FALSE(std::regex_search(line, naming)) << file << ": " << line;
        }
    });
}

TEST(Layers, TheCheckCatchesEachKindOfBreach) {
    for (const auto& [file, header] : std::vector<std::pair<std::string, std::string>>{
             {"algo/noise/a.cpp", R"("model/document.h")"},
             {"algo/noise/a.cpp", R"("../model/document.h")"},
             {"sim/a.cpp", R"("authoring/authoring.h")"},
             {"sim/a.cpp", R"("algo/recast/recast_navmesh.h")"},
             {"ai/a.cpp", "<Recast.h>"},
             {"kinds/forces/a.cpp", R"("authoring/tools.h")"},
             {"kinds/forces/a.cpp", R"("kinds/forces/authoring/force_authoring.h")"},
             {"kinds/forces/a.cpp", R"("kinds/particles/emitter.h")"},
             {"kinds/forces/authoring/a.cpp", R"("kinds/particles/emitter.h")"},
             {"render/a.cpp", R"("kinds/all_kinds.h")"},
             {"export/a.cpp", R"("cli/commands.h")"},
             {"ui/inspector/a.cpp", R"("kinds/particles/emitter.h")"},
             {"render/a.cpp", "<QImage>"},
             {"render/data/a.cpp", "<epoxy/gl.h>"},
             {"io/scene/a.cpp", "<QString>"},
             {"io/scene/a.cpp", R"("io/files/files.h")"},
             {"io/files/a.cpp", "<QWidget>"},
             {"io/json/a.h", "<nlohmann/json.hpp>"}})
        EXPECT_FALSE(mayInclude(file, "#include " + header)) << file << ": " << header;
}

} // namespace
} // namespace ember::test
