#include "core/text.h"
#include "io/files/scene_file.h"
#include "io/scene/property_reference.h"
#include "io/scene/schema.h"
#include "kinds/all_kinds.h"
#include "model/key_edits.h"
#include "model/undo_history.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <QStandardPaths>

#include <filesystem>

/// These tests run on every registered kind.
namespace ember::test {
namespace {

void keyEverythingIn(model::Object& object, const model::PropertyPath& propertyPath,
                     SeededRandom& rng) {
    if (propertyPath.property().isMap) {
        for (const model::Parameter& parameter : model::parametersOf(object))
            keyEverythingIn(object, model::valuePathOf(object, parameter), rng);
        return;
    }
    for (const model::PropertyPath& channel : propertyPath.channels())
        object.setTrack(channel, randomTrack(rng, channel, 2));
    for (std::size_t i = 0; !propertyPath.property().fields.empty() &&
                            i < object.value(propertyPath).as<model::Values>().size();
         ++i)
        keyEverythingIn(object, propertyPath.child(i), rng);
}

/// One of each kind, and then a `subject` with every property random and every channel keyed.
model::DocumentPtr showcase(const std::string& kindOfSubject, std::uint64_t seed) {
    model::Document document;
    for (const model::Kind* kind : kinds::allKinds().kinds())
        model::addObject(document, *kind, kind->templates.back());

    SeededRandom rng(seed);
    auto subject =
        std::make_shared<model::Object>("subject", *kinds::allKinds().find(kindOfSubject));
    for (const model::Property& property : subject->kind().properties) {
        subject->setValue(model::PropertyPath(property), randomValue(rng, property, document));
        keyEverythingIn(*subject, model::PropertyPath(property), rng);
    }
    model::insertCopies(document, {subject});
    return model::publish(document);
}

/// Removes what would only slow the test: the other objects' large counts and prewarm, and the
/// islands that are unrelated to the subject.
model::DocumentPtr aboutTheSubject(const model::DocumentPtr& document) {
    return edited(document, [](model::Document& all) {
        for (const model::ObjectPtr& other : std::vector(all.objects())) {
            if (other->id != "subject")
                all.modify(other->id, reduceWorkload);
        }
        for (const sim::IslandPlan& plan : sim::planIslands(all)) {
            const auto isSubject = [](const model::ObjectPtr& object) {
                return object->id == "subject";
            };
            if (!plan.allInputs().contains("subject") &&
                std::ranges::none_of(model::withDescendants(all, plan.members), isSubject))
                model::removeObjects(all, plan.members);
        }
    });
}

class EveryKind : public testing::TestWithParam<std::string> {};

void expectDocumented(const model::Properties& properties) {
    for (const model::Property& property : properties) {
        EXPECT_THAT(property.help, testing::EndsWith(".")) << property.key;
        EXPECT_FALSE(property.keyable && property.affects == model::Affects::Structure)
            << property.key;
        EXPECT_EQ(model::findProperty(properties, property.key), &property)
            << property.key << " is declared twice";
        expectDocumented(property.type == model::ValueType::List ? property.element().fields
                                                                 : property.fields);
    }
}

TEST_P(EveryKind, HasHelpAndAnIcon) {
    const model::Kind& kind = *kinds::allKinds().find(GetParam());
    expectDocumented(kind.properties);
    ASSERT_FALSE(kind.templates.empty());
    for (const model::ObjectTemplate& starter : kind.templates)
        EXPECT_TRUE(std::filesystem::exists(sourcePath("assets/icons/" + starter.icon + ".svg")));
}

TEST_P(EveryKind, SurvivesSavingAndLoading) {
    for (int seed = 0; seed < 20; ++seed) {
        const model::DocumentPtr document = showcase(GetParam(), seed);
        const std::string text = io::writeScene(*document, "/");
        const Result<model::Document> loaded = io::readScene(text, kinds::allKinds(), "/");
        ASSERT_TRUE(loaded) << loaded.error().describe();
        EXPECT_TRUE(*loaded == *document) << text;
        EXPECT_EQ(io::writeScene(*loaded, "/"), text);
    }
}

TEST(Schema, AcceptsEveryKindAsItIsWrittenAndRejectsMistakes) {
    if (QStandardPaths::findExecutable("jsonschema", {"/usr/bin"}).isEmpty())
        GTEST_SKIP() << "python3-jsonschema is not installed";

    const ScratchDir scratch;
    std::vector<std::string> arguments{"--error-format", "{file_name}\n"};
    std::set<std::string> mistaken;
    for (const std::string& kind : kinds::allKinds().keys()) {
        // Every showcase has the templates of all kinds, which need checking only once.
        const model::DocumentPtr written = edited(showcase(kind, 1), [&](model::Document& all) {
            if (!mistaken.empty())
                all.setObjects({all.objects().at(all.indexOf("subject"))});
        });
        arguments.insert(arguments.end(),
                         {"-i", scratch.write(kind, io::writeScene(*written, "/"))});
        for (const char* bad :
             {R"("positoin": [0, 0, 0])", R"("scale": 2)",
              R"("tracks": {"position.x": {"keys": [{"time": 0, "value": "1"}]}})"}) {
            arguments.insert(arguments.end(),
                             {"-i", scratch.write(kind + std::to_string(mistaken.size()),
                                                  sceneText(R"({"id": "a", "kind": ")" + kind +
                                                            "\", " + bad + "}"))});
            mistaken.insert(arguments.back());
        }
    }
    arguments.push_back(scratch.write("schema.json", io::sceneSchema(kinds::allKinds())));

    std::set<std::string> rejected;
    for (const std::string& line : split(runProcess("/usr/bin/jsonschema", arguments).err, '\n')) {
        if (line.starts_with(scratch.path("")))
            rejected.insert(line);
    }
    EXPECT_EQ(rejected, mistaken);
}

TEST_P(EveryKind, UndoesEveryPropertyAndRestoresFromCheckpoints) {
    const model::DocumentPtr start = aboutTheSubject(showcase(GetParam(), 2));
    model::UndoHistory history(start);
    sim::SeekableSimulation simulation(start);
    SeededRandom rng(3);
    for (const model::Property& property : start->at("subject").kind().properties) {
        const model::DocumentPtr next = edited(history.current(), [&](model::Document& document) {
            document.modify("subject", [&](model::Object& subject) {
                model::removeTracks(subject, model::PropertyPath(property), 0);
                subject.setValue(model::PropertyPath(property), property.defaultValue);
            });
        });
        history.preview(next);
        history.commit(property.key);
        simulation.setDocument(next);
        const double seconds = rng.between(0, 1);
        ASSERT_EQ(sim::hashOf(simulation.frameAt(toTicks(seconds))),
                  sim::hashOf(frameAt(next, seconds)))
            << property.key;
    }

    EXPECT_TRUE(history.current()->at("subject") ==
                model::Object("subject", *kinds::allKinds().find(GetParam())));
    while (history.undoLabel())
        history.undo();
    EXPECT_EQ(history.current(), start);
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryKind, testing::ValuesIn(kinds::allKinds().keys()),
                         [](const auto& kind) { return kind.param; });

TEST(Manual, ListsThePropertiesAsTheyAre) {
    EXPECT_EQ(contentsOf(sourcePath("docs/properties.md")),
              io::propertyReference(kinds::allKinds()))
        << "Run: build/emberline reference > docs/properties.md";
}

} // namespace
} // namespace ember::test
