#include "algo/scripting/script.h"
#include "algo/scripting/script_literals.h"

#include <gmock/gmock.h>

namespace ember::test {
namespace {

std::string errorOf(const std::string& source) {
    const scripting::ScriptResult result = scripting::runScript(source, {});
    return result.error ? result.error->describe() : "";
}

TEST(Script, IsAnExpressionOrStatements) {
    EXPECT_EQ(scripting::runScript("2 * x + 1", {.numbers = {{"x", 3}}}).value,
              scripting::ScriptValue(7.0));
    EXPECT_EQ(
        scripting::runScript("local s = 0\nfor i = 1, 4 do s = s + i end\nreturn s", {}).value,
        scripting::ScriptValue(10.0));
    EXPECT_NEAR(std::get<double>(
                    scripting::runScript("math.sin(1) + math.exp(1) + math.atan(1, 2)", {}).value),
                std::sin(1) + std::exp(1) + std::atan2(1, 2), 1e-12);
}

TEST(Script, FormatsWholeNumbersAsIntegersAndLogTakesABase) {
    scripting::ScriptVariables variables{{"n", 2.0}};
    EXPECT_EQ(scripting::runScript("'take ' .. vars.n", {.variables = &variables}).value,
              scripting::ScriptValue("take 2"));
    EXPECT_NEAR(std::get<double>(scripting::runScript("math.log(100, 10)", {}).value), 2, 1e-12);
}

TEST(Script, NamesTheLineOfAnError) {
    EXPECT_EQ(scripting::checkScript("local a = 1\nlocal b = = 2\n").value().line, 2);
    EXPECT_EQ(scripting::runScript("local a = 1\n\nlocal b = a + nothing", {}).error.value().line,
              3);
}

TEST(Script, SandboxHidesUnsafeLibraries) {
    for (const char* name : {"package", "debug", "load", "loadfile", "dofile", "pcall", "xpcall",
                             "coroutine", "setmetatable", "collectgarbage"})
        EXPECT_EQ(scripting::runScript(std::string(name) + " == nil", {}).value,
                  scripting::ScriptValue(true))
            << name;
    for (const char* name : {"io", "os", "require", "string"})
        EXPECT_THAT(errorOf(name), testing::HasSubstr("scripts have no"));
    EXPECT_THAT(errorOf("('').gsub"), testing::HasSubstr("attempt to index"));
    EXPECT_NE(errorOf("\x1bLua"), "");
}

TEST(Script, IsStoppedAtItsExecutionAndMemoryLimits) {
    for (const char* source :
         {"while true do end", "local function f() return f() end f()",
          "local function f() return 1 + f() end f()", "local s = 'x' while true do s = s .. s end",
          "local t = {} for i = 1, 1e9 do t[i] = {} end", "return '\\0'", "return '\\x00'"})
        EXPECT_NE(errorOf(source), "") << source;
}

TEST(Script, IsDeterministic) {
    EXPECT_EQ(
        scripting::runScript(
            "local s = '' for k in pairs({d = 1, a = 1, c = 1, b = 1}) do s = s .. k end return s",
            {})
            .value,
        scripting::ScriptValue("abcd"));
    EXPECT_EQ(scripting::runScript("math.random()", {.seed = 1}).value,
              scripting::runScript("math.random()", {.seed = 1}).value);
    EXPECT_NE(scripting::runScript("math.random()", {.seed = 1}).value,
              scripting::runScript("math.random()", {.seed = 2}).value);
}

TEST(Script, PersistsOnlyVarsBetweenRuns) {
    scripting::ScriptVariables variables;
    for (int i = 0; i < 3; ++i)
        scripting::runScript("vars.n = (vars.n or 0) + 1 m = (m or 0) + 1 vars.m = m",
                             {.variables = &variables});
    EXPECT_EQ(variables, (scripting::ScriptVariables{{"m", 1.0}, {"n", 3.0}}));
}

TEST(Script, ListsItsStringLiterals) {
    const std::string source = "-- not 'this'\nif distance(\"a\") < 1 then send ('b') end";
    EXPECT_THAT(scripting::findStringLiterals(source), testing::ElementsAre("a", "b"));
    EXPECT_THAT(scripting::findStringLiterals(source, "send"), testing::ElementsAre("b"));
}

TEST(Script, HasAllOfLuasMath) {
    for (const char* fact :
         {"math.modf(-1.5) == -1", "math.tointeger(3.0) == 3", "math.type(1) == 'integer'",
          "math.ult(1, -1)", "math.maxinteger + 1 == math.mininteger", "math.pow(-2, 3) == -8",
          "math.pow(10, -1) == 0.1", "math.pow(0, 0) == 1", "math.log(1000, 10) == 3",
          "math.log(8, 2) == 3", "math.asin(2) ~= math.asin(2)",
          "math.type(math.random(0)) == 'integer'",
          "math.abs(math.tanh(1) - 0.7615941559557649) < 1e-13",
          "math.abs(math.cosh(1) + math.sinh(1) - math.exp(1)) < 1e-13",
          "local m = math m.randomseed(7) local a=m.random() m.randomseed(7) return a==m.random()"})
        EXPECT_TRUE(scripting::runScript(fact, {}).isTruthy()) << fact;
}

TEST(Script, OneRunLeavesNothingForTheNext) {
    for (const char* counter :
         {"n = (n or 0) + 1 return n", "(function() n = (n or 0) + 1 return n end)()",
          "table.insert(math, 1) or #math", "_ENV['ta' .. 'ble'].insert(math, 1) or #math",
          "math.random(1000)"}) {
        const scripting::ScriptValue first = scripting::runScript(counter, {}).value;
        EXPECT_TRUE(std::holds_alternative<double>(first)) << counter;
        EXPECT_EQ(scripting::runScript(counter, {}).value, first) << counter;
    }
    for (int i = 0; i < 100'000; ++i)
        ASSERT_EQ(scripting::runScript("#{x, x}", {.numbers = {{"x", i}}}).value,
                  scripting::ScriptValue(2.0));
}

TEST(Script, AcceptsEveryEscapeExceptAZeroByte) {
    for (const char* source : {R"(return true -- C:\users\0)", R"(--[==[ ' \0 ]==] return true)",
                               R"(#[[\0]] == 2)", R"("\65\x42\u{43}" == "ABC")"})
        EXPECT_TRUE(scripting::runScript(source, {}).isTruthy()) << source;
    for (const char* source :
         {R"("\0")", R"("a\000")", R"("\x00")", R"("\u{00}")", "--[[ ]] return '\\\n\\0'"})
        EXPECT_THAT(errorOf(source), testing::HasSubstr("zero byte")) << source;
}

TEST(Script, FindsLiteralsOnlyInCallsOfTheWholeName) {
    EXPECT_THAT(
        scripting::findStringLiterals(R"(send("a") resend("b") if x then send "c" end)", "send"),
        testing::ElementsAre("a", "c"));
}

TEST(Script, FindsAnArgumentOnTheNextLine) {
    EXPECT_THAT(scripting::findStringLiterals("heard(\n  \"ping\")", "heard"),
                testing::ElementsAre("ping"));
}

TEST(Script, CutsALongErrorBetweenCharacters) {
    const std::string start(199, 'a');
    EXPECT_EQ((scripting::ScriptError{0, start + "é"}.describe()), start);
}

} // namespace
} // namespace ember::test
