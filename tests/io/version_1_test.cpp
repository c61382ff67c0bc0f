#include "core/text.h"
#include "io/files/scene_file.h"
#include "io/scene/sample_line.h"
#include "io/scene/value_json.h"
#include "kinds/all_kinds.h"
#include "tests/support/scenes.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

/// The files in `version-1` were recorded from release 0.1, the samples by its `emberline sample`.
/// If a test here fails, write a migration. A recorded value changes only with an entry in
/// `CHANGELOG.md` that says why it was wrong. A new property's default is pinned in
/// `added-properties.json`, where `*` stands for every kind.
namespace ember::test {
namespace {

constexpr std::array frozenScenes{"everything.ember.json", "more.ember.json"};

std::string frozenFile(const std::string& name) {
    return sourcePath("tests/io/version-1/" + name);
}

/// Fields may have been added since, but each frozen one must be there still.
void expectKept(const Json& frozen, const Json& now, double tolerance, const std::string& place) {
    if (frozen.is_number() && now.is_number()) {
        const double value = frozen.get<double>();
        EXPECT_NEAR(now.get<double>(), value, tolerance * (1 + std::abs(value))) << place;
    } else if (frozen.is_object() && now.is_object()) {
        for (const auto& field : frozen.items())
            expectKept(field.value(), now.value(field.key(), Json("(missing)")), tolerance,
                       place + '/' + field.key());
    } else if (frozen.is_array() && now.is_array() && frozen.size() == now.size()) {
        for (std::size_t i = 0; i < frozen.size(); ++i)
            expectKept(frozen[i], now[i], tolerance, place + '/' + std::to_string(i));
    } else {
        EXPECT_EQ(now.dump(), frozen.dump()) << place;
    }
}

void listByPath(const Properties& table, const std::string& prefix,
                std::map<std::string, const Property*>& all) {
    for (const Property& property : table) {
        all[prefix + '.' + property.key] = &property;
        listByPath(property.fields, prefix + '.' + property.key, all);
    }
}

std::map<std::string, const Property*> everyPropertyByPath() {
    std::map<std::string, const Property*> all;
    listByPath(sceneKind().properties, "scene", all);
    listByPath(modifierProperties(), "modifier", all);
    for (const Kind* kind : allKinds().kinds())
        listByPath(kind->properties, kind->key, all);
    return all;
}

Json releasedProperties() {
    return Json::parse(contentsOf(frozenFile("properties.json")));
}

Json frozenProperties() {
    Json all = releasedProperties();
    const Json added = Json::parse(contentsOf(frozenFile("added-properties.json")));
    for (const auto& pinned : added.items()) {
        if (!pinned.key().starts_with('*'))
            all[pinned.key()] = pinned.value();
        for (const Kind* kind :
             pinned.key().starts_with('*') ? allKinds().kinds() : std::vector<const Kind*>())
            all[kind->key + pinned.key().substr(1)] = pinned.value();
    }
    return all;
}

std::vector<Json> samplesIn(const std::string& name) {
    std::vector<Json> samples;
    std::ifstream lines(frozenFile(name));
    for (std::string line; std::getline(lines, line);)
        samples.push_back(Json::parse(line));
    return samples;
}

void expectSamples(const DocumentPtr& document, const std::vector<Json>& samples) {
    EXPECT_EQ(samples.size(), 2U);
    for (const Json& frozen : samples) {
        std::ostringstream now;
        writeSampleLine(now, frameAt(document, frozen["time"].get<double>()), false);
        expectKept(frozen, Json::parse(now.str()), 1e-3, frozen["time"].dump());
    }
}

TEST(Version1, TheScenesLoadCompletely) {
    for (const char* name : frozenScenes) {
        const std::string path = frozenFile(name);
        Json frozen = Json::parse(contentsOf(path));
        frozen.erase("version");
        expectKept(frozen, Json::parse(writeScene(*sceneFile(path), frozenFile(""))), 1e-12, name);
    }
}

TEST(Version1, TheScenesGiveTheSameValues) {
    expectSamples(sceneFile(frozenFile("everything.ember.json")), samplesIn("samples.jsonl"));
    expectSamples(sceneFile(frozenFile("more.ember.json")), samplesIn("more-samples.jsonl"));
}

TEST(Version1, TheScenesSetEveryPropertyOfEveryKind) {
    std::set<std::string> used;
    for (const char* name : frozenScenes) {
        const Json document = Json::parse(contentsOf(frozenFile(name)));
        for (const auto& field : document.items())
            used.insert("scene." + field.key());
        for (const Json& object : document["objects"]) {
            for (const auto& field : object.items())
                used.insert(object["kind"].get<std::string>() + '.' + field.key());
        }
    }

    const Json released = releasedProperties();
    for (const auto& pinned : released.items()) {
        const std::vector<std::string> steps = split(pinned.key(), '.');
        EXPECT_TRUE(steps.size() > 2 || steps[0] == "modifier" || used.contains(pinned.key()))
            << pinned.key();
    }
}

TEST(Version1, EveryDefaultIsPinned) {
    const Json frozen = frozenProperties();
    for (const auto& [path, property] : everyPropertyByPath()) {
        Json pin{{"default", writeValue(property->initial, *property, "/")}};
        if (property->minimum > -largestNumber)
            pin["min"] = property->minimum;
        if (property->maximum < largestNumber)
            pin["max"] = property->maximum;
        if (property->keyable)
            pin["keyable"] = true;
        if (!property->options.empty())
            pin["options"] = property->options;
        EXPECT_TRUE(frozen.contains(path))
            << "Add to added-properties.json: " << Json(path) << ": " << pin;
    }
}

TEST(Version1, DefaultsHoldAndNothingThatWasAllowedIsRejected) {
    const auto present = everyPropertyByPath();
    const Json frozen = frozenProperties();
    EXPECT_GT(frozen.size(), 1000U);
    for (const auto& entry : frozen.items()) {
        SCOPED_TRACE(entry.key());
        const Json& pinned = entry.value();
        ASSERT_TRUE(present.contains(entry.key()));
        const Property& now = *present.at(entry.key());
        expectKept(pinned["default"], writeValue(now.initial, now, "/"), 0, "default");
        EXPECT_LE(now.minimum, pinned.value("min", -largestNumber));
        EXPECT_GE(now.maximum, pinned.value("max", largestNumber));
        EXPECT_TRUE(now.keyable || !pinned.value("keyable", false));
        EXPECT_THAT(now.type == ValueType::Reference ? allKinds().keysWithRole(now.role)
                                                     : now.options,
                    testing::IsSupersetOf(pinned.value("options", std::vector<std::string>())));
    }
}

} // namespace
} // namespace ember::test
