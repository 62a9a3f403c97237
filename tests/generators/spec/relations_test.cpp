#include <set>

#include <gmock/gmock.h>

#include "generators/spec/cases.hpp"
#include "generators/spec/mutate.hpp"
#include "generators/spec/value_traits.hpp"
#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

const char* const kListAndTarget =
    "vars: {n: 1..9, t: 0..1000000, a: 0..1000000}\ninput: [n t, 'a[n]']\n";

TEST(MutateRelations, MakesValuesMeet) {
  const auto spec = spec_of(kListAndTarget);
  const std::vector<std::int64_t> gaps = {4321};
  std::set<std::string> made;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    made.insert(mutate_relations(*spec, "2 500\n100 250\n", seed, gaps).value_or(""));
  }
  EXPECT_THAT(made, ::testing::IsSupersetOf({"2 250\n100 250\n", "2 350\n100 250\n",
                                             "2 4821\n100 250\n", "2 1000000\n200000 500000\n",
                                             "2 500\n999850 1000000\n", "1 500\n250\n"}));
}

TEST(ValueTraits, TellInputsApartByRelationsAndNotByValues) {
  const auto spec = spec_of(kListAndTarget);
  const auto plain = value_traits(*spec, "3 50\n10 20 30\n");
  EXPECT_EQ(plain, value_traits(*spec, "3 60\n11 25 40\n"));
  for (const char* other : {"3 30\n10 20 30\n", "3 50\n10 10 30\n", "3 50\n20 10 30\n",
                            "3 50\n0 20 30\n", "3 50000\n10 20 30\n"}) {
    EXPECT_NE(plain, value_traits(*spec, other)) << other;
  }
  EXPECT_THAT(value_traits(*spec, "3 50\n"), ::testing::IsEmpty());
}

TEST(JoinedCases, AreAllOrNothing) {
  const auto spec = spec_of("vars: {t: 1..3, a: 0..9}\ninput: [t, {repeat: t, line: a}]\n");
  std::vector<std::string> inputs = {"1\n7\n", "2\n8\n9\n"};
  EXPECT_EQ(joined_cases(*spec, inputs), "3\n7\n8\n9\n");
  EXPECT_EQ(count_cases(*spec, inputs[1]), 2);
  inputs.emplace_back("1\n0\n");
  EXPECT_EQ(joined_cases(*spec, inputs), std::nullopt);
}

}  // namespace
}  // namespace gavel::spec
