#include "core/text.h"
#include "io/files/scene_file.h"
#include "io/scene/reference.h"
#include "io/scene/schema.h"
#include "kinds/all_kinds.h"
#include "model/history.h"
#include "model/key_edits.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <QStandardPaths>

#include <filesystem>

/// These tests run on every registered kind.
namespace ember::test {
namespace {

void keyEverythingIn(Object& object, const Slot& slot, Dice& dice) {
    for (const Slot& channel : slot.channels())
        object.setTrack(channel, randomTrack(dice, channel, 2));
    for (std::size_t i = 0;
         !slot.property().fields.empty() && i < object.value(slot).as<Values>().size(); ++i)
        keyEverythingIn(object, slot.child(i), dice);
}

/// One of each kind, and then a `subject` with every property random and every channel keyed.
DocumentPtr showcase(const std::string& kindOfSubject, std::uint64_t seed) {
    Document document;
    for (const Kind* kind : allKinds().kinds())
        addObject(document, *kind, kind->starters.back());

    Dice dice(seed);
    auto subject = std::make_shared<Object>("subject", *allKinds().find(kindOfSubject));
    for (const Property& property : subject->kind().properties) {
        subject->setValue(Slot(property), randomValue(dice, property, document));
        keyEverythingIn(*subject, Slot(property), dice);
    }
    insertCopies(document, {subject});
    return publish(document);
}

/// Removes what would only slow the test: the other objects' large counts and prewarm, and the
/// islands that are unrelated to the subject.
DocumentPtr aboutTheSubject(const DocumentPtr& document) {
    return edited(document, [](Document& all) {
        for (const ObjectPtr& other : std::vector(all.objects())) {
            if (other->id != "subject")
                all.modify(other->id, slim);
        }
        for (const IslandPlan& plan : planIslands(all)) {
            const auto isSubject = [](const ObjectPtr& object) { return object->id == "subject"; };
            if (!plan.inputs.contains("subject") &&
                std::ranges::none_of(withDescendants(all, plan.members), isSubject))
                removeObjects(all, plan.members);
        }
    });
}

class EveryKind : public testing::TestWithParam<std::string> {};

void expectDocumented(const Properties& properties) {
    for (const Property& property : properties) {
        EXPECT_THAT(property.help, testing::EndsWith(".")) << property.key;
        EXPECT_FALSE(property.keyable && property.affects == Affects::Structure) << property.key;
        EXPECT_EQ(findProperty(properties, property.key), &property)
            << property.key << " is declared twice";
        expectDocumented(property.type == ValueType::List ? property.element().fields
                                                          : property.fields);
    }
}

TEST_P(EveryKind, HasHelpAndAnIcon) {
    const Kind& kind = *allKinds().find(GetParam());
    expectDocumented(kind.properties);
    ASSERT_FALSE(kind.starters.empty());
    for (const Starter& starter : kind.starters)
        EXPECT_TRUE(std::filesystem::exists(sourcePath("assets/icons/" + starter.icon + ".svg")));
}

TEST_P(EveryKind, SurvivesSavingAndLoading) {
    for (int seed = 0; seed < 20; ++seed) {
        const DocumentPtr document = showcase(GetParam(), seed);
        const std::string text = writeScene(*document, "/");
        const Result<Document> loaded = readScene(text, allKinds(), "/");
        ASSERT_TRUE(loaded) << loaded.error().describe();
        EXPECT_TRUE(*loaded == *document) << text;
        EXPECT_EQ(writeScene(*loaded, "/"), text);
    }
}

TEST(Schema, AcceptsEveryKindAsItIsWrittenAndRejectsMistakes) {
    if (QStandardPaths::findExecutable("jsonschema", {"/usr/bin"}).isEmpty())
        GTEST_SKIP() << "python3-jsonschema is not installed";

    const Scratch scratch;
    std::vector<std::string> arguments{"--error-format", "{file_name}\n"};
    std::set<std::string> mistaken;
    for (const std::string& kind : allKinds().keys()) {
        // Every showcase has the templates of all kinds, which need checking only once.
        const DocumentPtr written = edited(showcase(kind, 1), [&](Document& all) {
            if (!mistaken.empty())
                all.setObjects({all.objects().at(all.indexOf("subject"))});
        });
        arguments.insert(arguments.end(), {"-i", scratch.write(kind, writeScene(*written, "/"))});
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
    arguments.push_back(scratch.write("schema.json", sceneSchema(allKinds())));

    std::set<std::string> refused;
    for (const std::string& line : split(runProcess("/usr/bin/jsonschema", arguments).err, '\n')) {
        if (line.starts_with(scratch.path("")))
            refused.insert(line);
    }
    EXPECT_EQ(refused, mistaken);
}

TEST_P(EveryKind, UndoesEveryPropertyAndRestoresFromCheckpoints) {
    const DocumentPtr start = aboutTheSubject(showcase(GetParam(), 2));
    History history(start);
    Simulation simulation(start);
    Dice dice(3);
    for (const Property& property : start->at("subject").kind().properties) {
        const DocumentPtr next = edited(history.current(), [&](Document& document) {
            document.modify("subject", [&](Object& subject) {
                removeTracks(subject, Slot(property), 0);
                subject.setValue(Slot(property), property.initial);
            });
        });
        history.preview(next);
        history.commit(property.key);
        simulation.setDocument(next);
        const double seconds = dice.between(0, 1);
        ASSERT_EQ(hashOf(simulation.frameAt(toTicks(seconds))), hashOf(frameAt(next, seconds)))
            << property.key;
    }

    EXPECT_TRUE(history.current()->at("subject") ==
                Object("subject", *allKinds().find(GetParam())));
    while (history.undoLabel())
        history.undo();
    EXPECT_EQ(history.current(), start);
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryKind, testing::ValuesIn(allKinds().keys()),
                         [](const auto& kind) { return kind.param; });

TEST(Manual, ListsThePropertiesAsTheyAre) {
    EXPECT_EQ(contentsOf(sourcePath("docs/properties.md")), propertyReference(allKinds()))
        << "Run: build/emberline reference > docs/properties.md";
}

} // namespace
} // namespace ember::test
