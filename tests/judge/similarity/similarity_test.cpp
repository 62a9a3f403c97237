#include "judge/similarity/similarity.hpp"

#include <gmock/gmock.h>

#include "judge/report/similarity_report.hpp"
#include "tests/judge/similarity/programs.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Similarity compare(const std::vector<std::string>& sources,
                   const std::vector<NamedBlob>& starter = {}) {
  return compare_programs(class_of(sources), starter, 2);
}

double score_of(const Similarity& found, std::size_t a, std::size_t b) {
  for (const SimilarPair& pair : found.pairs) {
    if (pair.a == a && pair.b == b) return pair.score;
  }
  throw std::logic_error("the pair is not listed");
}

std::vector<std::string> honest_class(std::size_t size) {
  std::vector<std::string> sources;
  while (sources.size() < size) sources.push_back(random_program(sources.size()));
  return sources;
}

TEST(Similarity, ScoresAClassOfTwo) {
  const std::string source = random_program(1);
  EXPECT_EQ(compare({source, source}).pairs.at(0).score, 1);
  EXPECT_GT(compare({source, disguised(source)}).pairs.at(0).score, 0.95);
  EXPECT_LT(compare({source, random_program(2)}).pairs.at(0).score, 0.4);
  EXPECT_TRUE(compare({source}).pairs.empty());
  EXPECT_TRUE(compare({}).pairs.empty());
}

TEST(Similarity, PutsAReorderedAndPaddedCopyFirstAndListsEveryPair) {
  std::vector<std::string> sources = honest_class(30);
  const std::string first = random_statements(100, 20);
  const std::string second = random_statements(101, 20);
  sources[4] = c_function("main", first + second);
  sources[17] = disguised(c_function("unused", random_statements(102, 200)) +
                          c_function("help", second) + c_function("main", "help();" + first));
  const Similarity found = compare(sources);
  ASSERT_EQ(found.pairs.size(), 30 * 29 / 2);
  EXPECT_TRUE(std::ranges::is_sorted(found.pairs, std::greater(), &SimilarPair::score));
  EXPECT_GT(score_of(found, 4, 17), 0.9);
  EXPECT_LT(found.pairs[1].score, 0.3);
  EXPECT_LT(found.usual_score.value(), 0.3);
}

TEST(Similarity, WeighsWhatIsSharedByItsRarity) {
  std::vector<std::string> sources;
  for (int student = 0; student < 20; ++student) {
    const std::string shared = random_statements(student < 2 ? 100 : 101, 20);
    sources.push_back(c_function("main", shared + random_statements(student, 20)));
  }
  const Similarity found = compare(sources);
  EXPECT_GT(score_of(found, 0, 1), 0.45);
  EXPECT_LT(score_of(found, 2, 3), 0.25);
  EXPECT_EQ(found.evidence.at(0).passages.at(0).others, 0);
}

TEST(Similarity, CountsNoStarterCode) {
  const std::string given = random_statements(100, 200);
  const std::vector<std::string> sources = {c_function("main", given + random_statements(1, 30)),
                                            c_function("main", given + random_statements(2, 30)),
                                            c_function("main", given), c_function("main", given)};
  EXPECT_GT(score_of(compare({sources[0], sources[1]}), 0, 1), 0.8);
  const Similarity found = compare(sources, {file_of("start.c", sources[2])});
  EXPECT_LT(score_of(found, 0, 1), 0.4);
  EXPECT_EQ(score_of(found, 2, 3), 0);
  EXPECT_EQ(found.programs[3].tokens, 0);
}

TEST(Similarity, ShowsAGroupOfEqualProgramsOnceAndBelowARarePair) {
  std::vector<std::string> sources(40, random_program(1));
  sources.insert(sources.end(), 2, random_program(2));
  const SimilarityReport report = similarity_report("Sums", class_of(sources), {});
  ASSERT_EQ(report.top_pairs.size(), 3);
  EXPECT_THAT(report.top_pairs[0], ::testing::FieldsAre("s40", "s41", 100, 0, "pair-1"));
  EXPECT_THAT(report.top_pairs[1], ::testing::FieldsAre("s0", "s1", 84, 38, "pair-2"));
  EXPECT_THAT(report.page, HasSubstr("s11, s12, and 27 more"));
}

TEST(Similarity, GivesTinyProgramsALowScore) {
  const std::string hello = "int main() { puts(\"hello\"); }";
  EXPECT_EQ(compare({hello, hello}).pairs.at(0).score, 0.2);
  const Similarity empty = compare({"", "// nothing"});
  EXPECT_EQ(empty.pairs.at(0).score, 0);
  EXPECT_TRUE(empty.evidence.empty());
}

TEST(Similarity, GivesTheSameForAnyEncodingAndLineEnd) {
  const std::string source =
      c_function("main", "puts(\"caf\xc3\xa9\"); // \xc3\xa9\n" + random_statements(1, 9));
  const std::string latin1 = replaced(source, "\xc3\xa9", "\xe9");
  std::string utf16 = "\xff\xfe";
  for (const char byte : replaced(latin1, "\n", "\r\n")) utf16 += {byte, '\0'};
  for (const std::string& saved :
       {latin1, utf16, "\xef\xbb\xbf" + source, replaced(source, "\n", "\r")}) {
    const Similarity found = compare({source, saved});
    EXPECT_EQ(found.pairs.at(0).score, 1);
    EXPECT_EQ(found.evidence.at(0).b_files.at(0).lines.size(), 13);
  }
}

TEST(Similarity, MarksTheLinesOfEachPassageInEachFile) {
  const std::string helper = c_function("help", random_statements(1, 3));
  const std::string main = "int main() {\n  while (getchar() != EOF) help();\n}\n";
  const Similarity found =
      compare_programs({{"one", {file_of("all.c", helper + "void unused() { help(); }\n" + main)}},
                        {"two", {file_of("a.c", main), file_of("b.c", "\n" + helper)}}},
                       {}, 1);
  const auto marks = [](const ListedFile& file) {
    std::string text;
    for (const ListedLine& line : file.lines)
      text += line.left_out ? "-" : std::to_string(line.passage);
    return text;
  };
  const PairEvidence& evidence = found.evidence.at(0);
  EXPECT_EQ(marks(evidence.a_files.at(0)), "111110-220");
  EXPECT_EQ(marks(evidence.b_files.at(0)), "220");
  EXPECT_EQ(marks(evidence.b_files.at(1)), "0111110");
}

TEST(Similarity, NamesTheRareWordsThatBothUse) {
  std::vector<std::string> sources = honest_class(10);
  sources[0] = sources[1] = c_function("main", "int lenght = 31337;" + random_statements(50, 20));
  EXPECT_THAT(compare(sources).evidence.at(0).rare_words, ElementsAre("lenght", "31337"));
}

TEST(Similarity, ListsOnlyTheHighestPairsOfALargeClassWhateverTheThreads) {
  std::vector<std::string> sources;
  for (int student = 0; student < 800; ++student) sources.push_back(random_program(student, 6));
  sources[799] = disguised(sources[3]);
  const Similarity found = compare(sources);
  ASSERT_EQ(found.pairs.size(), kListedPairLimit);
  EXPECT_EQ(std::pair(found.pairs[0].a, found.pairs[0].b), std::pair(3UL, 799UL));
  const SimilarPair last = compare_programs(class_of(sources), {}, 1).pairs.back();
  EXPECT_THAT(found.pairs.back(), ::testing::FieldsAre(last.a, last.b, last.score));
}

TEST(Similarity, TakesHostileSourcesInEveryDialect) {
  for (const char* extension : {"c", "py", "java", "kt", "js", "go", "rs", "pas"}) {
    std::string source;
    for (const char* piece : {"{", "f(", "class a {", "fun f()\n", "def f():\n ", "a<", "a+",
                              "\x1b\xff", "procedure p;", "import (", "}", ")", "'", "\\", "/*"}) {
      for (int count = 0; count < 2000; ++count) source += piece;
    }
    const Program program{"s", {file_of(std::string("a.") + extension, source)}};
    const SimilarityReport report = similarity_report("", {program, program}, {});
    EXPECT_EQ(report.similarity.pairs.at(0).score, 1) << extension;
    EXPECT_LT(report.page.size(), 2 * kMiB);
  }
}

TEST(SimilarityPage, KeepsUsersTextAsText) {
  std::vector<Program> programs =
      class_of({random_program(1) + "// </code><script>\x1b\n", random_program(1)});
  programs[0].name = "<b>Ada";
  programs[0].files[0].name = "<i>.c";
  const std::string page = similarity_report("<u>", programs, {}).page;
  for (const char* text :
       {"&lt;b&gt;Ada", "&lt;i&gt;.c", "<bdi>&lt;u&gt;", "&lt;script&gt;\\x1b"}) {
    EXPECT_THAT(page, HasSubstr(text));
  }
}

}  // namespace
}  // namespace gavel::testing
