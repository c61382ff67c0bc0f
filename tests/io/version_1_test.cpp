#include "core/text.h"
#include "io/files/scene_file.h"
#include "io/scene/sample_line.h"
#include "io/scene/value_json.h"
#include "kinds/all_kinds.h"
#include "tests/support/scenes.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

/// The files in `version-1` were recorded from releases 0.1 and 0.2, the samples by their
/// `emberline sample`.
/// If a test here fails, write a migration. A recorded value changes only with an entry in
/// `CHANGELOG.md` that says why it was wrong. A new property's default is pinned in
/// `added-properties.json`, where `*` stands for every kind.
namespace ember::test {
namespace {

constexpr std::array frozenScenes{"everything.ember.json", "more.ember.json",
                                  "release-0.2.ember.json"};

std::string frozenFile(const std::string& name) {
    return sourcePath("tests/io/version-1/" + name);
}

/// Fields may have been added since, but each frozen one must be there still.
void expectKept(const io::Json& frozen, const io::Json& now, double tolerance,
                const std::string& place) {
    if (frozen.is_number() && now.is_number()) {
        const double value = frozen.get<double>();
        EXPECT_NEAR(now.get<double>(), value, tolerance * (1 + std::abs(value))) << place;
    } else if (frozen.is_object() && now.is_object()) {
        for (const auto& field : frozen.items())
            expectKept(field.value(), now.value(field.key(), io::Json("(missing)")), tolerance,
                       place + '/' + field.key());
    } else if (frozen.is_array() && now.is_array() && frozen.size() == now.size()) {
        for (std::size_t i = 0; i < frozen.size(); ++i)
            expectKept(frozen[i], now[i], tolerance, place + '/' + std::to_string(i));
    } else {
        EXPECT_EQ(now.dump(), frozen.dump()) << place;
    }
}

void listByPath(const model::Properties& table, const std::string& prefix,
                std::map<std::string, const model::Property*>& all) {
    for (const model::Property& property : table) {
        all[prefix + '.' + property.key] = &property;
        listByPath(property.fields, prefix + '.' + property.key, all);
    }
}

std::map<std::string, const model::Property*> everyPropertyByPath() {
    std::map<std::string, const model::Property*> all;
    listByPath(model::sceneKind().properties, "scene", all);
    listByPath(model::modifierProperties(), "modifier", all);
    for (const model::Kind* kind : kinds::allKinds().kinds())
        listByPath(kind->properties, kind->key, all);
    return all;
}

io::Json releasedProperties() {
    return io::Json::parse(contentsOf(frozenFile("properties.json")));
}

io::Json frozenProperties() {
    io::Json all = releasedProperties();
    const io::Json added = io::Json::parse(contentsOf(frozenFile("added-properties.json")));
    for (const auto& pinned : added.items()) {
        if (!pinned.key().starts_with('*'))
            all[pinned.key()] = pinned.value();
        for (const model::Kind* kind : pinned.key().starts_with('*')
                                           ? kinds::allKinds().kinds()
                                           : std::vector<const model::Kind*>())
            all[kind->key + pinned.key().substr(1)] = pinned.value();
    }
    return all;
}

std::vector<io::Json> samplesIn(const std::string& name) {
    std::vector<io::Json> samples;
    std::ifstream lines(frozenFile(name));
    for (std::string line; std::getline(lines, line);)
        samples.push_back(io::Json::parse(line));
    return samples;
}

void expectSamples(const model::DocumentPtr& document, const std::vector<io::Json>& samples) {
    EXPECT_EQ(samples.size(), 2U);
    for (const io::Json& frozen : samples) {
        std::ostringstream now;
        io::writeSampleLine(now, frameAt(document, frozen["time"].get<double>()), false);
        expectKept(frozen, io::Json::parse(now.str()), 1e-3, frozen["time"].dump());
    }
}

TEST(Version1, TheScenesLoadCompletely) {
    for (const char* name : frozenScenes) {
        const std::string path = frozenFile(name);
        io::Json frozen = io::Json::parse(contentsOf(path));
        frozen.erase("version");
        expectKept(frozen, io::Json::parse(io::writeScene(*sceneFile(path), frozenFile(""))), 1e-12,
                   name);
    }
}

TEST(Version1, TheScenesGiveTheSameValues) {
    expectSamples(sceneFile(frozenFile("everything.ember.json")), samplesIn("samples.jsonl"));
    expectSamples(sceneFile(frozenFile("more.ember.json")), samplesIn("more-samples.jsonl"));
    expectSamples(sceneFile(frozenFile("release-0.2.ember.json")),
                  samplesIn("release-0.2-samples.jsonl"));
}

TEST(Version1, TheScenesSetEveryPropertyOfEveryKind) {
    std::set<std::string> used;
    for (const char* name : frozenScenes) {
        const io::Json document = io::Json::parse(contentsOf(frozenFile(name)));
        for (const auto& field : document.items())
            used.insert("scene." + field.key());
        for (const io::Json& object : document["objects"]) {
            for (const auto& field : object.items())
                used.insert(object["kind"].get<std::string>() + '.' + field.key());
        }
    }

    const io::Json released = releasedProperties();
    for (const auto& pinned : released.items()) {
        const std::vector<std::string> steps = split(pinned.key(), '.');
        EXPECT_TRUE(steps.size() > 2 || steps[0] == "modifier" || used.contains(pinned.key()))
            << pinned.key();
    }
}

TEST(Version1, EveryDefaultIsPinned) {
    const io::Json frozen = frozenProperties();
    for (const auto& [path, property] : everyPropertyByPath()) {
        io::Json pin{{"default", io::writeValue(property->defaultValue, *property, "/")}};
        if (property->minimum > -model::maxPropertyValue)
            pin["min"] = property->minimum;
        if (property->maximum < model::maxPropertyValue)
            pin["max"] = property->maximum;
        if (property->keyable)
            pin["keyable"] = true;
        if (!property->options.empty())
            pin["options"] = property->options;
        EXPECT_TRUE(frozen.contains(path))
            << "Add to added-properties.json: " << io::Json(path) << ": " << pin;
    }
}

TEST(Version1, DefaultsHoldAndNothingThatWasAllowedIsRejected) {
    const auto present = everyPropertyByPath();
    const io::Json frozen = frozenProperties();
    EXPECT_GT(frozen.size(), 1000U);
    for (const auto& entry : frozen.items()) {
        SCOPED_TRACE(entry.key());
        const io::Json& pinned = entry.value();
        ASSERT_TRUE(present.contains(entry.key()));
        const model::Property& now = *present.at(entry.key());
        expectKept(pinned["default"], io::writeValue(now.defaultValue, now, "/"), 0, "default");
        EXPECT_LE(now.minimum, pinned.value("min", -model::maxPropertyValue));
        EXPECT_GE(now.maximum, pinned.value("max", model::maxPropertyValue));
        EXPECT_TRUE(now.keyable || !pinned.value("keyable", false));
        EXPECT_THAT(now.type == model::ValueType::Reference
                        ? kinds::allKinds().keysWithRole(now.role)
                        : now.options,
                    testing::IsSupersetOf(pinned.value("options", std::vector<std::string>())));
    }
}

} // namespace
} // namespace ember::test
