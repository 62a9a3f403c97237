#include "generators/spec/infer.hpp"

#include <gmock/gmock.h>

#include "generators/spec/generate.hpp"
#include "generators/spec/tidy.hpp"
#include "generators/spec/validate.hpp"
#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The first is a sample, and the others are secret.
std::vector<KnownInput> known(const std::vector<std::string>& texts) {
  std::vector<KnownInput> inputs;
  inputs.reserve(texts.size());
  for (const std::string& text : texts) {
    inputs.push_back({"test" + std::to_string(inputs.size()), text, inputs.empty()});
  }
  return inputs;
}

std::string draft_for(const std::vector<std::string>& texts, const DraftOptions& options = {}) {
  return InferredSpec(known(texts)).draft(options);
}

std::vector<std::string> doubts_about(const std::vector<std::string>& texts) {
  return InferredSpec(known(texts)).doubts();
}

std::vector<std::string> tests_from(const Spec& spec, std::uint64_t seed) {
  std::vector<std::string> texts;
  for (const std::int64_t size : {1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 12, 16, 20, 30, 40}) {
    texts.push_back(generate(spec, {.seed = seed++, .size = size}));
  }
  return texts;
}

struct Format {
  const char* name;
  const char* yaml;
};

class InferFormat : public ::testing::TestWithParam<Format> {};

TEST_P(InferFormat, FitsTheTestsAndGivesOnlyLegalInputs) {
  const auto truth = spec_of(GetParam().yaml);
  const std::vector<std::string> tests = tests_from(*truth, 1);
  const InferredSpec inferred(known(tests));
  const std::string yaml =
      inferred.draft({.bounds = DraftOptions::Bounds::Seen, .least_size = DraftOptions::kAsTested});
  SCOPED_TRACE(yaml);
  EXPECT_THAT(inferred.doubts(), IsEmpty());
  const auto rounded = spec_of(inferred.draft());
  for (const std::string& test : tests) {
    const std::optional<Fault> fault = validate(*rounded, std::string_view(test));
    ASSERT_FALSE(fault) << fault->message << " in\n" << test;
  }
  for (const std::string& input : tests_from(*spec_of(yaml), 100)) {
    const std::optional<Fault> fault = validate(*truth, std::string_view(input));
    ASSERT_FALSE(fault) << fault->message << " in\n" << input;
  }
}

const Format kFormats[] = {
    {"Array", "vars: {n: 1..100, k: 1..n, a: -50..50}\ninput: [n k, 'a[n]']"},
    {"CountInLine", "vars: {n: 0..100, a: 1..500}\ninput: ['n a[n]']"},
    {"SortedDistinct",
     "vars: {n: 1..50, a: 1..60}\ninput: [n, {array: a, size: n, is: [sorted, distinct]}]"},
    {"Permutation", "vars: {n: 1..100}\ninput: [n, {permutation: p, size: n, from: 0}]"},
    {"Ranges",
     "vars: {n: 1..100, q: 1..100, a: 1..999, l: 1..n, r: l..n}\n"
     "input: [n q, 'a[n]', {repeat: q, line: l r}]"},
    {"Queries",
     "vars: {n: 1..100, q: 1..100, i: 1..n, x: 1..10^6, l: 1..n, r: l..n}\n"
     "input: [n q, {repeat: q, one_of: [1 i x, 2 l r]}]"},
    {"Commands",
     "vars: {q: 1..100, x: 1..999}\ninput: [q, {repeat: q, one_of: [\"'push' x\", \"'pop'\"]}]"},
    {"Tree", "vars: {n: 1..100, w: 1..999}\ninput: [n, {tree: n, line: u v w}]"},
    {"Parents", "vars: {n: 1..100}\ninput: [n, {tree: n, parents: p}]"},
    {"Graph",
     "vars: {n: 2..100, m: 1..200}\n"
     "input: [n m, {graph: n, edges: m, line: u v, is: [simple, connected]}]"},
    {"Dag",
     "vars: {n: 2..100, m: 1..200}\n"
     "input: [n m, {graph: n, edges: m, line: u v, is: [directed, acyclic], from: 0}]"},
    {"Maze",
     "vars: {h: 2..40, w: 2..40}\n"
     "input: [h w, {grid: g, rows: h, cols: w, fill: '.', wall: '#', count: {S: 1, E: 1}}]"},
    {"BinaryRows",
     "vars: {h: 1..9, w: 1..9}\ninput: [h w, {grid: g, rows: h, cols: w, fill: '01'}]"},
    {"Distances",
     "vars: {n: 1..30, d: 1..99}\n"
     "input: [n, {matrix: d, rows: n, cols: n, is: [symmetric], diagonal: 0}]"},
    {"Cases",
     "vars: {T: 1..10, n: 1..50, m: 1..50, a: 1..999, s: {string: a-z, length: m}}\n"
     "input: [T, {repeat: T, do: ['', n m, 'a[n]', s]}]"},
    {"CasesWithLists",
     "vars: {T: 1..10, n: 1..50, m: 1..50, x: 1..999, y: -9..9, i: 1..n}\n"
     "input: [T, {repeat: T, do: [n m, {repeat: n, line: x y}, {repeat: m, line: i}]}]"},
    {"Sentinel",
     "vars: {T: 1..10, n: 1..50, a: 1..999}\ninput: [{repeat: T, until: '0', do: [n, 'a[n]']}]"},
    {"EndOfFile",
     "vars: {T: 1..50, x: 1..999, y: 1..999}\ninput: [{repeat: T, until: eof, line: x y}]"},
    {"UnstatedSize",
     "vars: {n: 1..50, a: 1..999, b: -9..9}\ninput: [{array: a, size: n, until: eol}, 'b[n]']"},
    {"NamesAndReals",
     "vars: {n: 1..50, s: {string: a-z, first: A-Z, length: 2..9}, x: {real: 0..10, decimals: 2}}\n"
     "input: [n, {repeat: n, line: s x}]"},
    {"Primes", "vars: {p: {integer: 2..10^6, is: [prime]}, x: 0..p-1}\ninput: [p, x]"},
    {"LongNumbers", "vars: {x: {digits: 1..100}}\ninput: [x]"},
};

INSTANTIATE_TEST_SUITE_P(, InferFormat, ::testing::ValuesIn(kFormats),
                         [](const auto& each) { return each.param.name; });

TEST(Infer, FitsTheTestsOfRandomSpecsOrSaysWhyNot) {
  gen::Random random(7);
  int fitted = 0;
  for (int round = 0; round < 12; ++round) {
    const std::string truth = random_spec(random);
    const auto source = spec_of(truth);
    std::vector<std::string> tests;
    for (std::uint64_t size = 1; size <= 5; ++size) {
      tests.push_back(generate(*source, {.seed = size, .size = static_cast<std::int64_t>(size)}));
    }
    try {
      const std::string yaml = draft_for(tests);
      const auto inferred = spec_of(yaml);
      for (const std::string& test : tests) EXPECT_TRUE(tidy(*inferred, test)) << yaml << test;
      ++fitted;
    } catch (const NothingFits& error) {
      EXPECT_THAT(error.what(), HasSubstr("test"));
    }
  }
  EXPECT_GE(fitted, 10);
}

const std::vector<std::string> kSums = {"5\n3 1 4 1 5\n", "6\n99873 7 7 12 -4870 0\n",
                                        "7\n9 2 9 8 1 4321 2\n"};

TEST(Infer, RoundsBoundsOutwardsAndLetsSizesShrink) {
  EXPECT_EQ(draft_for(kSums), "vars:\n  n: 1..7\n  a: -5000..10^5\ninput:\n  - n\n  - \"a[n]\"\n");
  EXPECT_THAT(draft_for({"1\n", "2147483600\n", "2\n"}), HasSubstr("a: 1..2147483647\n"));
}

TEST(Infer, ForgivesWhatEditorsDo) {
  EXPECT_EQ(draft_for({"\xEF\xBB\xBF"
                       "5\r\n3 1 4 1 5\r\n",
                       "6 \n99873  7\t7 12 -4870 0", "7\n9 2 9 8 1 4321 2 \n\n\n"}),
            draft_for(kSums));
  EXPECT_EQ(draft_for({kSums[0], "6\n\n99873 7 7 12 -4870 0\n", kSums[2]}), draft_for(kSums));
}

TEST(Infer, ReadsNumbersWhoseLinesBreakAnywhere) {
  EXPECT_THAT(draft_for({"3 5 1 5", "2\n4\n4", "4\n1 2\n9 1", "1 7"}),
              HasSubstr("  - n\n  - {repeat: n, line: x}\n"));
}

TEST(Infer, KeepsSecretValuesAndWordsOutOfADiscreetDraft) {
  const DraftOptions discreet{.bounds = DraftOptions::Bounds::Discreet};
  EXPECT_THAT(draft_for(kSums, discreet), HasSubstr("a: -4000..9*10^4\n"));
  const std::vector<std::string> colours = {"3\nred\nblue\nred\n", "4\nblue\nred\nred\nblue\n",
                                            "2\nmauve\nmauve\n"};
  EXPECT_THAT(draft_for(colours), HasSubstr("[blue, mauve, red]"));
  EXPECT_THAT(draft_for(colours, discreet), HasSubstr("[blue, red]"));
  EXPECT_THROW(InferredSpec(std::vector<KnownInput>{{"only", "7351\n"}}).draft(discreet),
               NothingFits);
}

TEST(Infer, FindsALimitOnTheTotalOfAList) {
  std::string many = "25\n";
  for (int value = 190; value < 215; ++value)
    many += std::to_string(value / 2 * 2 - value % 3) + '\n';
  EXPECT_THAT(draft_for({"1\n5000\n", "2\n7\n4000\n", many}), HasSubstr("sum: {"));
}

TEST(Infer, LeavesOutWeakRulesOnRequest) {
  const std::vector<std::string> sparse = {"2\n900 5\n", "3\n7 5000 300\n"};
  EXPECT_THAT(draft_for(sparse), HasSubstr("distinct"));
  EXPECT_THAT(draft_for(sparse, {.weak_rules = false}), Not(HasSubstr("distinct")));
}

TEST(Infer, DoubtsWhatNoSpecCanState) {
  EXPECT_THAT(doubts_about({kSums[0], "", kSums[1], kSums[2]}),
              Contains(HasSubstr("test1 is empty")));
  EXPECT_THAT(doubts_about({"12:30\n", "07:45\n", "23:59\n"}),
              Contains(HasSubstr("inner structure")));
  EXPECT_THAT(
      doubts_about({"3\n5\n9 2\n4 4 1\n", "5\n7\n3 8\n8 1 0\n2 7 4 4\n4 5 2 6 5\n", "1\n9\n"}),
      Contains(HasSubstr("follows from its position")));
  EXPECT_THAT(doubts_about({"2\n5 5\n", "3\n9 1 9\n", "1\n8\n", "6\n4 4 7 1\n"}),
              Contains(HasSubstr("in test3 it is 6 and the count is 4")));
  EXPECT_THAT(doubts_about({"2 1\nann\nbob\nbob\n", "4 3\ncy\ndora\ned\nflo\nflo\ncy\ned\n",
                            "1 1\ngus\ngus\n", "3 1\nhal\nida\njo\nida\n"}),
              Contains(HasSubstr("repeats one of the values")));
}

TEST(Infer, SaysWhatStoppedIt) {
  const auto says = [](const char* cause) {
    return ::testing::ThrowsMessage<NothingFits>(HasSubstr(cause));
  };
  EXPECT_THAT([] { draft_for({}); }, says("no tests"));
  EXPECT_THAT(([] { draft_for({"", "\n"}); }), says("empty"));
  EXPECT_THAT(([] { draft_for({kSums[0], "2\r1 2\r"}); }), says("test1 end with CR alone"));
  EXPECT_THAT(([] { draft_for({"abc\n", "gr\xC3\xBCn\n"}); }), says("test1 has text with"));
}

}  // namespace
}  // namespace gavel::spec
