#include "core/text.h"
#include "tests/support/scenes.h"

#include <filesystem>

namespace ember::test {
namespace {

/// Each may use only those before it.
const std::vector<std::string> layers{"core", "algo",   "model", "sim", "kinds",
                                      "io",   "render", "cli",   "ui"};

std::ptrdiff_t rankOf(const std::string& layer) {
    return std::find(layers.begin(), layers.end(), layer) - layers.begin();
}

bool isQtCoreOrGui(const std::string& header) {
    const std::vector<std::string> widgetWords{"Widget", "Application", "Dialog", "Layout",
                                               "Label",  "Menu",        "Window", "Button"};
    return header == "QCoreApplication" ||
           std::none_of(widgetWords.begin(), widgetWords.end(), [&](const std::string& word) {
               return header.find(word) != std::string::npos;
           });
}

/// Whether `file`, named as it is included, may have this `#include` line.
bool mayInclude(const std::string& file, const std::string& line) {
    const std::vector<std::string> own = split(file, '/');
    const std::size_t open = line.find_first_of("\"<");
    if (open == std::string::npos)
        return own[0] == "io"; // FreeType names its headers by macros.
    const std::string header =
        line.substr(open + 1, line.find_first_of("\">", open + 1) - open - 1);
    if (line[open] == '<') {
        if (header == "nlohmann/json.hpp")
            return file.ends_with(".cpp");
        return header[0] != 'Q' || own[0] == "ui" ||
               ((own[0] == "io" || own[0] == "cli") && isQtCoreOrGui(header));
    }

    const std::vector<std::string> used = split(header, '/');
    if (used[0] == "kinds" && own[0] == "kinds")
        return own.size() == 2 || own[1] == used[1];
    if (used[0] == "kinds")
        return rankOf(own[0]) >= rankOf("cli") && header == "kinds/all_kinds.h";
    if (own[0] == "render" && used[0] == "io")
        return false;
    return rankOf(used[0]) <= rankOf(own[0]);
}

/// Visits each line of the program, with its file named as it is included.
void forEachLine(const std::function<void(const std::string&, const std::string&)>& visit) {
    for (const std::string& layer : layers) {
        const std::filesystem::path root = sourcePath(layer == "ui" ? "." : "src");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root / layer)) {
            const std::string file = entry.path().lexically_relative(root);
            for (const std::string& line :
                 split(entry.is_directory() ? "" : contentsOf(entry.path()), '\n'))
                visit(file, line);
        }
    }
}

TEST(Layers, EachUsesOnlyThoseAboveIt) {
    int includes = 0;
    forEachLine([&](const std::string& file, const std::string& line) {
        if (!line.starts_with("#include"))
            return;
        EXPECT_TRUE(mayInclude(file, line)) << file << ": " << line;
        ++includes;
    });
    EXPECT_GT(includes, 300);
}

/// No compiler sees two such types together, and the linker would quietly mix their functions.
TEST(Layers, NoTwoHeadersDefineTypesOfOneName) {
    std::map<std::string, std::string> homes;
    forEachLine([&](const std::string& file, const std::string& line) {
        const std::vector<std::string> words = split(line, ' ');
        const std::size_t name = line.starts_with("enum class ") ? 2 : 1;
        if (!file.ends_with(".h") || words.size() < name + 2 ||
            (words[0] != "struct" && words[0] != "class" && words[0] != "enum"))
            return;
        EXPECT_EQ(homes.try_emplace(words[name], file).first->second, file) << words[name];
    });
    EXPECT_GT(homes.size(), 300U);
}

TEST(Layers, TheCheckCatchesEachKindOfBreach) {
    EXPECT_FALSE(mayInclude("algo/a.cpp", R"(#include "model/document.h")"));
    EXPECT_FALSE(mayInclude("algo/a.cpp", R"(#include "../model/document.h")"));
    EXPECT_FALSE(mayInclude("kinds/forces/a.cpp", R"(#include "kinds/particles/pool.h")"));
    EXPECT_FALSE(mayInclude("render/a.cpp", R"(#include "kinds/all_kinds.h")"));
    EXPECT_FALSE(mayInclude("ui/inspector/a.cpp", R"(#include "kinds/particles/emitter.h")"));
    EXPECT_FALSE(mayInclude("render/a.cpp", "#include <QImage>"));
    EXPECT_FALSE(mayInclude("io/a.cpp", "#include <QWidget>"));
    EXPECT_FALSE(mayInclude("io/a.h", "#include <nlohmann/json.hpp>"));
}

} // namespace
} // namespace ember::test
