#include "core/heap_optional.h"
#include "core/parallel.h"
#include "core/portable_math.h"
#include "core/random.h"
#include "core/text.h"
#include "core/time.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace ember {
namespace {

TEST(HeapOptional, ACopyHasAValueOfItsOwn) {
    HeapOptional<std::string> original(std::string("one"));
    const HeapOptional<std::string> copy = original;
    *original = "two";
    EXPECT_EQ(copy.value(), "one");

    original = std::optional<std::string>();
    EXPECT_FALSE(original);
    EXPECT_THROW(original.value(), std::bad_optional_access);
}

TEST(Rate, VideoRatesAreExactOver1001) {
    EXPECT_EQ(Rate(23.976).timeOf(24'000), 1001 * ticksPerSecond);
    EXPECT_EQ(Rate(29.97).timeOf(30'000), 1001 * ticksPerSecond);
    EXPECT_EQ(Rate(59.94).timeOf(60'000), 1001 * ticksPerSecond);
    EXPECT_EQ(Rate(12.5).timeOf(25), 2 * ticksPerSecond);
}

RC_GTEST_PROP(Rate, IndexAtChangesExactlyAtEachFrameStart, ()) {
    const Rate rate(*rc::gen::resize(100, rc::gen::inRange(1000, 2'000'000)) / 1000.0);
    const std::int64_t index = *rc::gen::inRange(-80'000, 80'000);
    RC_ASSERT(rate.indexAt(rate.timeOf(index)) == index);
    RC_ASSERT(rate.indexAt(rate.timeOf(index) - 1) == index - 1);
}

RC_GTEST_PROP(PortableMath, AgreesWithTheCLibrary, ()) {
    const double x = *rc::gen::resize(100, rc::gen::inRange(-2'000'000, 2'000'000)) / 1e5;
    const double y = *rc::gen::resize(100, rc::gen::inRange(1, 2'000'000)) / 1e5;
    RC_ASSERT(std::abs(portable::sinCos(x).sin - std::sin(x)) < 1e-14);
    RC_ASSERT(std::abs(portable::sinCos(x).cos - std::cos(x)) < 1e-14);
    RC_ASSERT(std::abs(portable::exp(x) / std::exp(x) - 1) < 1e-14);
    RC_ASSERT(std::abs(portable::log(y) - std::log(y)) < 1e-14);
    RC_ASSERT(std::abs(portable::atan2(y, x) - std::atan2(y, x)) < 1e-14);
    RC_ASSERT(std::abs(portable::atan2(x, -y) - std::atan2(x, -y)) < 1e-14);
    RC_ASSERT(std::abs(portable::asin(x / 20) - std::asin(x / 20)) < 1e-14);
}

TEST(PortableMath, QuarterTurnsAreExact) {
    EXPECT_EQ(portable::sinCosTurns(0.25).cos, 0);
    EXPECT_EQ(portable::sinCosTurns(-0.25).sin, -1);
    EXPECT_EQ(portable::sinCosTurns(100.5).cos, -1);
}

TEST(PortableMath, BatchedSinCosIsBitIdenticalToScalar) {
    const KeyedRandom random(1, "turns");
    for (int i = 0; i < 1000; ++i) {
        const std::array turns{random.uniform(i, 0), -40 * random.uniform(i, 1), i / 8.0};
        const std::array<portable::SinCos, 3> all = portable::sinCosTurns(turns);
        for (std::size_t k = 0; k < turns.size(); ++k) {
            const portable::SinCos one = portable::sinCosTurns(turns[k]);
            ASSERT_EQ(std::pair(all[k].sin, all[k].cos), std::pair(one.sin, one.cos)) << turns[k];
        }
    }
}

TEST(KeyedRandom, IsUniformAndUncorrelatedAcrossItsKeys) {
    constexpr int draws = 100'000;
    const KeyedRandom random(1, "a");
    double mean = 0;
    std::array<double, 4> covariances{};
    for (int i = 0; i < draws; ++i) {
        const double x = random.uniform(i, 0) - 0.5;
        mean += x / draws;
        const std::array others{random.uniform(i + 1, 0), random.uniform(i, 1),
                                KeyedRandom(2, "a").uniform(i, 0),
                                KeyedRandom(1, "b").uniform(i, 0)};
        for (std::size_t k = 0; k < others.size(); ++k)
            covariances[k] += x * (others[k] - 0.5) / draws;
    }

    // Four standard errors.
    EXPECT_NEAR(mean, 0, 4 * std::sqrt(1.0 / 12 / draws));
    for (const double covariance : covariances)
        EXPECT_NEAR(covariance, 0, 4.0 / 12 / std::sqrt(draws));
}

TEST(Parallel, ChunksCoverEachIndexOnce) {
    for (const std::size_t count : {0, 1, 63, 64, 65, 1000}) {
        std::vector<int> visits(count);
        forEachChunk(count, 64, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                ++visits[i];
        });
        EXPECT_EQ(visits, std::vector<int>(count, 1));
    }
}

TEST(Text, SuggestsOnlyCloseNames) {
    EXPECT_EQ(didYouMean("Lifetme", {"size", "lifetime"}), R"(; did you mean "lifetime"?)");
    EXPECT_EQ(didYouMean("banana", {"size", "lifetime"}), "");
}

TEST(Text, QuotesStayShortAndOnOneLine) {
    EXPECT_EQ(inQuotes("a\nb\x1b"), "\"a?b?\"");
    EXPECT_LT(inQuotes(std::string(5000, 'x')).size(), 100U);
}

} // namespace
} // namespace ember
