#include "judge/package/archive.hpp"
#include "tests/end_to_end/formats/judging.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/zip.hpp"

// What `gavel import` and `gavel export` write, and where.

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::IsSupersetOf;
using ::testing::Key;
using ::testing::Not;

const Files kSmallPackage = {{"My Twice/problem.yaml", "name: Twice\n"},
                             {"My Twice/.timelimit", "1.5\n"},
                             {"My Twice/problem_statement/problem.en.pdf", "%PDF"},
                             {"My Twice/input_validators/format.ctd", "INT(1,9) NEWLINE\n"},
                             {"My Twice/data/secret/1.in", "1\n"},
                             {"My Twice/data/secret/1.ans", "2\n"}};

Files contents_of(const fs::path& zip) {
  Files files;
  for (const NamedBlob& file : read_archive(zip)) files[file.name] = file.content.read();
  return files;
}

TEST(ExportCommand, ShapesTheZipForEachJudge) {
  const Folder work(kSmallPackage);
  const Finished finished = gavel_in(work, {"export", "My Twice"});
  EXPECT_EQ(finished.out, "Wrote mytwice.zip: 1 test and 0 example submissions\n");
  EXPECT_THAT(finished.err, HasSubstr("format.ctd"));
  EXPECT_THAT(contents_of(work / "mytwice.zip").at("mytwice/problem.yaml"),
              HasSubstr("time_limit: 1.5\n  time_resolution: 0.5\n"));

  gavel_in(work, {"export", "My Twice", "--format", "legacy", "--out", "old.zip"});
  EXPECT_THAT(contents_of(work / "old.zip"),
              IsSupersetOf(Files{{"old/.timelimit", "1.5\n"},
                                 {"old/problem_statement/problem.en.pdf", "%PDF"}}));
  gavel_in(work, {"export", "My Twice", "--format", "domjudge", "--out", "dom.zip"});
  EXPECT_THAT(contents_of(work / "dom.zip"),
              IsSupersetOf(Files{
                  {".timelimit", "1.5\n"}, {"problem.pdf", "%PDF"}, {"data/secret/1.in", "1\n"}}));
  EXPECT_EQ(gavel_in(work, {"export", "My Twice", "--format", "polygon"}).exit_code, 2);
}

TEST(ExportCommand, ReplacesOnlyAZipThatIsNamed) {
  const Folder work(merged(kSmallPackage, {{"mytwice.zip", "mine"}, {"notes.txt", "mine"}}));
  EXPECT_EQ(gavel_in(work, {"export", "My Twice"}).exit_code, 2);
  EXPECT_EQ(gavel_in(work, {"export", "My Twice", "--out", "notes.txt"}).exit_code, 2);
  EXPECT_EQ(work.read("mytwice.zip") + work.read("notes.txt"), "minemine");
  EXPECT_EQ(gavel_in(work, {"export", "My Twice", "--out", "mytwice.zip", "--json"}).out,
            "{\"version\":1,\"path\":\"mytwice.zip\",\"tests\":1}\n");
  EXPECT_EQ(gavel_in(work, {"export", "mytwice.zip", "--out", "mytwice.zip"}).exit_code, 2);
}

TEST(ExportCommand, GeneratesDataAndNeedsNothingOfGavel) {
  const Folder work(
      {{"p/problem.yaml", "problem_format_version: 2025-09\nname: Twice\n"},
       {"p/input.yaml", "vars: {n: 1..100}\ninput: [n]\n"},
       {"p/tests.yaml", "tests: {large: {random: {n: max}}}\n"},
       {"p/submissions/accepted/right.cpp", "#include \"reference/bitmask.hpp\"\n" + doubler()}});
  const Finished finished = gavel_in(work, {"export", "p"});
  ASSERT_EQ(finished.exit_code, 0) << finished.err;
  const Folder unpacked(contents_of(work / "p.zip"));
  EXPECT_EQ(unpacked.read("p/data/secret/large.ans"), "200\n");
  EXPECT_THAT(unpacked.read("p/problem.yaml"), HasSubstr("time_limit: "));
  EXPECT_FALSE(fs::exists(work / "p/data"));
  EXPECT_THAT(unpacked.read("p/input_validators/input_yaml.cpp"),
              AllOf(HasSubstr("\"1..100\""), Not(HasSubstr("#include \""))));
  const Finished compiler =
      run_process({"g++", "-std=c++20", "-fsyntax-only", "p/submissions/accepted/right.cpp"},
                  {.folder = unpacked.path()});
  EXPECT_EQ(compiler.exit_code, 0) << compiler.err;
}

TEST(ExportCommand, BundlesAComparisonThatOtherJudgesLack) {
  const Folder work({{"t/1.in", "4\n"},
                     {"t/1.out", "1\n8\n"},
                     {"swapped.c", doubler("return printf(\"8\\n1\\n\") < 0;")},
                     {"short.c", doubler()}});
  ASSERT_EQ(gavel_in(work, {"export", "t", "--checker", "any_order"}).exit_code, 0);
  EXPECT_THAT(contents_of(work / "t.zip"), Contains(Key("t/output_validator/comparison.cpp")));
  const Finished swapped = gavel_in(work, {"grade", "t.zip", "swapped.c"});
  EXPECT_EQ(swapped.exit_code, 0) << swapped.out << swapped.err;
  EXPECT_EQ(gavel_in(work, {"grade", "t.zip", "short.c"}).exit_code, 1);
}

const Files kTimedPackage = with_numbers(
    {{"problem.yaml", "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 5}\n"}},
    {{"sample/1", 17}, {"secret/1", 50}});

/// Exports the package as p.zip.
struct Exported {
  Exported(const Files& changes, const std::string& format)
      : source(merged(changes, kTimedPackage)),
        run(gavel_in(work, {"export", source.path(), "--format", format, "--out", "p.zip"})),
        files(run.exit_code == 0 ? contents_of(work / "p.zip") : Files{}) {}

  Folder source;
  Folder work;
  Finished run;
  Files files;
};

TEST(ExportCommand, KeepsDownloadsAndNeverOffersAnInteractorsInput) {
  EXPECT_THAT(Exported({{"data/sample/1.in.statement", "shown"},
                        {"data/sample/1.in.download", "offered"},
                        {"data/secret/test_group.yaml", "full_feedback: true\n"}},
                       "icpc")
                  .files,
              IsSupersetOf(Files{{"p/data/sample/1.in.statement", "shown"},
                                 {"p/data/sample/1.in.download", "offered"},
                                 {"p/data/secret/test_group.yaml", "full_feedback: true\n"}}));
  const Exported interactive(
      {{"problem.yaml", kTimedPackage.at("problem.yaml") + "type: interactive\n"},
       {"data/sample/1.interaction", ">1\n"},
       {"output_validator/ask.py", ""}},
      "icpc");
  EXPECT_EQ(interactive.files.at("p/data/sample/1.in.download"), "");
}

TEST(ExportCommand, FitsWhatDomjudgeReads) {
  const Exported exported(
      {{"data/secret/test_group.yaml", "output_validator_args: [near]\n"},
       {"statement/problem.en.md", "Print *twice* $n$.\n"},
       {"input.yaml", "vars: {n: 1..99}\ninput: [n]\n"},
       {"output_validator/__main__.py", "import helper\n"},
       {"output_validator/helper.py", "import sys\nsys.exit(42 if 'near' in sys.argv else 43)\n"},
       {"submissions/accepted/two/main.py", "import lib\n"},
       {"submissions/accepted/two/lib.py", ""}},
      "domjudge");
  EXPECT_THAT(exported.run.err, HasSubstr("one set of checker arguments"));
  EXPECT_THAT(exported.files.at("problem.yaml"),
              ::testing::ContainsRegex("validator_flags: .?near"));
  EXPECT_TRUE(exported.files.at("problem.pdf").starts_with("%PDF"));
  EXPECT_THAT(exported.files.at("problem.html"),
              AllOf(HasSubstr("<em>twice</em>"), HasSubstr("99"), HasSubstr("17\n</pre>")));
  EXPECT_THAT(exported.files, AllOf(Contains(Key(::testing::EndsWith("/build"))),
                                    Contains(Key(::testing::EndsWith("/run")))));
  EXPECT_THAT(run_process({"python3", "-m", "zipfile", "-l", exported.work / "p.zip"}).out,
              HasSubstr("submissions/accepted/two/ "));
  EXPECT_EQ(judge_examples(exported.work / "p.zip"), (Outcomes{{"two", "AC"}}));

  const Files two_tolerances = with_numbers(
      {{"data/secret/b/test_group.yaml", "output_validator_args: [float_tolerance, '1']\n"}},
      {{"secret/b/1", 5}});
  EXPECT_THAT(Exported(two_tolerances, "domjudge").run.err,
              HasSubstr("differ between secret tests"));
}

TEST(ExportCommand, FitsWhatProblemtoolsVerifies) {
  const Files subtasks =
      with_numbers({{"problem.yaml", kTimedPackage.at("problem.yaml") + "type: scoring\n"},
                    {"statement/problem.en.md", "Print *twice* $n$.\n"},
                    {"submissions/accepted/right.c", doubler()},
                    {"submissions/wrong_answer/low.c", doubler("if (n > 50) n = 0;")},
                    {"submissions/wrong_answer/zero.c", doubler("n = 0;")}},
                   {{"secret/2", 60}});
  const Exported exported(subtasks, "legacy");
  EXPECT_THAT(exported.files.at("p/problem_statement/problem.en.tex"),
              HasSubstr("Print \\emph{twice} $n$."));
  EXPECT_THAT(exported.files, AllOf(Contains(Key("p/submissions/partially_accepted/low.c")),
                                    Contains(Key("p/submissions/wrong_answer/zero.c"))));
}

TEST(ExportCommand, NamesTheProblemInEachLegacyStatement) {
  const Exported exported({{"statement/problem.en.tex", "\\problemname{}\nDouble it.\n"},
                           {"statement/problem.de.tex", "\\problemname{Doppelt}\n"},
                           {"statement/problem.ru.tex", "\\begin{problem}\\end{problem}\n"}},
                          "legacy");
  EXPECT_THAT(exported.files.at("p/problem_statement/problem.en.tex"),
              AllOf(::testing::StartsWith("\\problemname{Twice}\n"), HasSubstr("Double it.")));
  EXPECT_EQ(exported.files.at("p/problem_statement/problem.de.tex"), "\\problemname{Doppelt}\n");
  EXPECT_THAT(exported.run.err, HasSubstr("'ru' needs Polygon's olymp.sty"));
}

TEST(ExportCommand, JoinsOutputValidatorsSinceProblemtoolsRunsOnlyOne) {
  const Exported exported({{"problem.yaml", "validation: custom\n"},
                           {".timelimit", "5\n"},
                           {"output_validators/a.c", "int main(void) { return 42; }\n"},
                           {"output_validators/b.c", "int main(void) { return 43; }\n"}},
                          "legacy");
  EXPECT_THAT(exported.files, Contains(Key("p/output_validators/all/run"))) << exported.run.err;
  for (const auto& [name, content] : exported.files) {
    if (!name.starts_with("p/output_validators/")) continue;
    EXPECT_THAT(name, ::testing::StartsWith("p/output_validators/all/"));
  }
}

TEST(ImportCommand, NeverWritesIntoAFolderThatHoldsAnything) {
  const Folder work(merged(kSmallPackage, {{"taken/notes.txt", "mine"}}));
  for (const Finished& finished : {gavel_in(work, {"import", "My Twice"}),
                                   gavel_in(work, {"import", "My Twice", "--out", "taken"})}) {
    EXPECT_EQ(finished.exit_code, 2);
    EXPECT_THAT(finished.err, HasSubstr("this exists already"));
  }
  EXPECT_FALSE(fs::exists(work / "taken/problem.yaml"));
  EXPECT_EQ(gavel_in(work, {"import", "My Twice", "--out", "new/place/"}).exit_code, 0);
  EXPECT_EQ(work.read("new/place/statement/problem.en.pdf"), "%PDF");
}

TEST(ImportCommand, FillsAnEmptyWorkingFolder) {
  const Folder source(kSmallPackage);
  const Folder work;
  const Finished finished = run_process(
      {"sh", "-c", "\"$0\" import \"$1\" --out . && ls -A", gavel_program(), source.path()},
      {.folder = work.path()});
  EXPECT_THAT(finished.out, HasSubstr("submissions\ndata\ngavel.yaml\nproblem.yaml\nstatement\n"));
}

TEST(ImportCommand, RefusesBadArchivesAndWritesNothing) {
  const Folder work(Files{{"text.zip", "no archive at all"},
                          {"escape.zip", zip_of({{"1.in", "1"}, {"../1.out", "2"}})}});
  for (const auto& [archive, cause] : Files{{"text.zip", "archive"}, {"escape.zip", "../1.out"}}) {
    const Finished finished = gavel_in(work, {"import", archive, "--out", "made"});
    EXPECT_EQ(finished.exit_code, 2);
    EXPECT_THAT(finished.err, HasSubstr(cause));
    EXPECT_FALSE(fs::exists(work / "made"));
  }
}

}  // namespace
}  // namespace gavel::testing
