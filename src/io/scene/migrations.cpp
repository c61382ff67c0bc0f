#include "io/scene/migrations.h"

#include "io/json/json_node.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {

const std::vector<Migration>& sceneMigrations() {
    static const std::vector<Migration> migrations;
    return migrations;
}

void migrate(Json& scene, const std::vector<Migration>& migrations) {
    const JsonNode root(scene);
    if (!root.find("format"))
        root.fail(R"(this is not an Emberline scene: it lacks "format": "emberline")");
    root.require("format").choice({"emberline"});

    const JsonNode node = root.require("version");
    const double version = node.number();
    const std::size_t latest = migrations.size() + 1;
    if (version < 1 || version != std::floor(version))
        node.failExpected("a whole number from 1 up");
    if (version > static_cast<double>(latest)) {
        node.fail(fmt::format("format version {} is newer than this program, which reads up to "
                              "version {}; update Emberline",
                              version, latest));
    }

    for (auto from = static_cast<std::size_t>(version); from < latest; ++from)
        migrations[from - 1](scene);
    scene["version"] = latest;
}

} // namespace ember::io
