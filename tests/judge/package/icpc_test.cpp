#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

TEST(Icpc, TakesAnEmptyProblemYamlForLegacy) {
  const Loaded loaded(with_tests({{"problem.yaml", ""}}));
  EXPECT_FALSE(loaded.problem.limits.time);
  EXPECT_EQ(loaded.problem.time_rules.accepted_to_limit, 5);
  EXPECT_THAT(loaded.problem.groups, IsEmpty());
  EXPECT_THAT(loaded.problem.findings, IsEmpty());
}

TEST(Icpc, OrdersTestsByBytesFolderByFolder) {
  const std::vector<std::string> order = {"sample/9",   "secret/10",  "secret/2",   "secret/a",
                                          "secret/a-1", "secret/b/1", "secret/b-1", "secret/x.y"};
  EXPECT_EQ(test_names(Loaded(with_tests({{"problem.yaml", kCurrent}}, order)).problem), order);
}

TEST(Icpc, ReadsYamlAsWindowsEditorsSaveIt) {
  const std::string text = "name: Maze\r\nlimits:\r\n  time_limit: 1.5\r\n  memory: 64\r\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : text) utf16 += {letter, '\0'};
  for (const std::string& saved : {text, "\xEF\xBB\xBF" + text, utf16}) {
    const Loaded loaded(with_tests({{"problem.yaml", saved}}));
    EXPECT_EQ(loaded.problem.titles.at("en"), "Maze");
    EXPECT_EQ(loaded.problem.limits.time, from_seconds(1.5));
    EXPECT_EQ(loaded.problem.limits.memory, 64 * kMiB);
  }
}

TEST(Icpc, RefusesImpossibleLimitsWithFileLineAndRemedy) {
  for (const char* limit : {"time_limit: 0", "time_limit: -1", "time_limit: 2s", "time_limit: 1e9",
                            "memory: 0", "memory: 256MB", "memory: 268435456", "output: 0"}) {
    EXPECT_THAT(
        load_refusal(with_tests({{"problem.yaml", std::string("name: x\nlimits:\n  ") + limit}})),
        AllOf(HasSubstr("problem.yaml:3:"), HasSubstr("Write a")))
        << limit;
  }
}

TEST(Icpc, RefusesWhatWouldChangeAVerdict) {
  const std::vector<std::pair<Files, std::string>> cases = {
      {{{"problem.yaml", "problem_format_version: 2031-01"}}, "unknown format version"},
      {{{"problem.yaml", kCurrent + "type: submit-answer"}}, "submit-answer problems are not"},
      {{{"problem.yaml", "validation: custom"}}, "needs its own output validator"},
      {{{"problem.yaml", kCurrent + "type: interactive"}}, "needs its own output validator"},
      {{{"problem.yaml", ""}, {"data/secret/2.in", ""}}, "2.in: error: this input has no answer"},
      {{{"problem.yaml", ""}, {"data/testdata.yaml", "grading: custom"}}, "custom grader"},
      {{{"problem.yaml", ""}, {"data/testdata.yaml", "grader_flags: mni"}}, "no flag 'mni'"},
      {{{"problem.yaml", kCurrent}, {"data/secret/test_group.yaml", "static_validation_score: 5"}},
       "static validation is not supported"},
      {{{"domjudge-problem.ini", "\nspecial_compare = 'boolfind'"}},
       "ini:2: error: special_compare"}};
  for (const auto& [files, message] : cases)
    EXPECT_THAT(load_refusal(with_tests(files)), HasSubstr(message));
  EXPECT_THAT(load_refusal({{"problem.yaml", ""}}), HasSubstr("no tests"));
}

TEST(Icpc, NamesWhatItDoesNotRunAndWhatBreaksTheFormat) {
  const Loaded loaded(with_tests({{"problem.yaml", kCurrent + "license: mit\nlimit: 3\n"},
                                  {"input_validators/a.ctd", "EOF"},
                                  {"input_validators/b/b.viva", "<x>"},
                                  {"static_validator/s.py", "pass"},
                                  {"submissions/accepted/binary", "\177ELF..."},
                                  {"data/secret/a b.in", "1"},
                                  {"data/secret/lone.ans", "1"}}));
  EXPECT_THAT(loaded.problem.input_validators, IsEmpty());
  EXPECT_THAT(loaded.problem.examples, IsEmpty());
  EXPECT_THAT(
      text_of(loaded.problem.skipped),
      AllOf(HasSubstr("a.ctd"), HasSubstr("b.viva"), HasSubstr("static_validator"),
            HasSubstr("accepted/binary"), HasSubstr("a b.in"), HasSubstr("secret/lone.ans")));
  EXPECT_THAT(text_of(loaded.problem.findings),
              AllOf(HasSubstr("'mit'"), HasSubstr("problem.yaml:3:1: error")));
}

TEST(Icpc, FollowsLinksOnlyInsideThePackage) {
  const Folder outside(Files{{"secret.txt", "hidden"}});
  const Folder folder(with_tests({{"problem.yaml", ""}, {"data/secret/2.ans", "1\n"}}));
  fs::create_symlink("1.in", folder / "data/secret/2.in");
  fs::create_symlink(outside / "secret.txt", folder / "problem.pdf");
  const Problem problem = load_problem(folder.path());
  EXPECT_EQ(problem.tests.at(1).input->read(), "1\n");
  EXPECT_THAT(problem.statements, IsEmpty());
  EXPECT_THAT(text_of(problem.findings), HasSubstr("problem.pdf"));

  for (const auto& [target, message] :
       {std::pair{outside / "secret.txt", "leads out of the problem"},
        {"gone.in", "leads to nothing"},
        {"..", "leads back"}}) {
    fs::remove(folder / "data/secret/2.in");
    fs::create_symlink(target, folder / "data/secret/2.in");
    EXPECT_THAT(refusal_of([&] { load_problem(folder.path()); }),
                AllOf(HasSubstr("2.in"), HasSubstr(message)));
  }
}

TEST(Icpc, ReportsLinksToAnInputThatWasLeftOut) {
  const Folder folder(with_tests({{"problem.yaml", ""}, {"data/secret/a/huge.ans", "1\n"}},
                                 {"secret/a/1", "secret/b/1"}));
  fs::create_symlink("../a/huge.in", folder / "data/secret/b/huge.in");
  fs::create_symlink("../a/huge.ans", folder / "data/secret/b/huge.ans");
  const Problem problem = load_problem(folder.path());
  EXPECT_THAT(test_names(problem), ElementsAre("secret/a/1", "secret/b/1"));
  EXPECT_THAT(text_of(problem.skipped), HasSubstr("secret/a/huge.ans, secret/b/huge.ans"));
}

TEST(Icpc, TakesDomjudgesTimeLimitsInItsOrder) {
  const auto limit = [](const Files& files) {
    return to_seconds(*Loaded(with_tests(files)).problem.limits.time);
  };
  const std::string ini = "name = \"A; B\"\r\ntimelimit='2.5'\r\n";
  EXPECT_EQ(limit({{"problem.yaml", ""}, {".timelimit", "1.5\r\n"}}), 1.5);
  EXPECT_EQ(limit({{"domjudge-problem.ini", ini}, {".timelimit", "1"}}), 2.5);
  EXPECT_EQ(limit({{"domjudge-problem.ini", ini}, {"problem.yaml", "limits: {time_limit: 4}"}}), 4);
  EXPECT_EQ(limit({{"domjudge-problem.ini", ""}}), 10);
  EXPECT_EQ(Loaded(with_tests({{"domjudge-problem.ini", ini}})).problem.titles.at("en"), "A; B");
}

TEST(Icpc, FindsTheOutputValidatorOfEachVersion) {
  const auto checker_files = [](const Files& files) {
    const Loaded loaded(with_tests(files));
    return loaded.problem.checkers.empty() ? std::vector<std::string>{}
                                           : file_names(loaded.problem.checkers[0].program.files);
  };
  const std::string draft = "problem_format_version: 2023-07-draft\n";
  EXPECT_THAT(checker_files({{"problem.yaml", kCurrent}, {"output_validator/v.py", ""}}),
              ElementsAre("v.py"));
  EXPECT_THAT(checker_files({{"problem.yaml", draft}, {"output_validator/v/v.cc", ""}}),
              ElementsAre("v.cc"));
  EXPECT_THAT(checker_files({{"problem.yaml", draft}, {"output_validators/v/v.cc", ""}}),
              ElementsAre("v.cc"));
  EXPECT_THAT(checker_files({{"problem.yaml", "validation: custom"},
                             {"output_validators/a.ctd.template", ""},
                             {"output_validators/v.cc", "#include \"v.h\""},
                             {"output_validators/v.h", ""}}),
              ElementsAre("v.cc", "v.h"));
  EXPECT_THAT(
      checker_files({{"problem.yaml", "validation: default"}, {"output_validators/v.cc", ""}}),
      IsEmpty());
}

TEST(Icpc, ReadsEachSpellingOfTheType) {
  for (const std::string& text : {kCurrent + "type: [interactive, multi-pass]\n",
                                  kCurrent + "type: pass-fail interactive multi-pass\n",
                                  std::string("validation: custom interactive multi-pass\n")}) {
    const Loaded loaded(with_tests({{"problem.yaml", text + "limits: {validation_passes: 5}"},
                                    {"output_validator/v.py", ""},
                                    {"data/sample/1.interaction", "<1\n>2\n"}}));
    EXPECT_TRUE(loaded.problem.interactor);
    EXPECT_EQ(loaded.problem.max_passes, 5);
    EXPECT_THAT(test_names(loaded.problem), ElementsAre("secret/1"));
    EXPECT_EQ(loaded.problem.shown_samples.at(0).interaction->read(), "<1\n>2\n");
  }
}

TEST(Icpc, InheritsArgumentsAndKeepsTheirSpelling) {
  const Loaded loaded(with_tests(
      {{"problem.yaml", kCurrent + "constants: {eps: 1e-6}"},
       {"input_validators/range.py", ""},
       {"data/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]"},
       {"data/secret/test_group.yaml", "input_validator_args: {range: [--big]}"},
       {"data/secret/2.yaml", "args: [--fast]\noutput_validator_args: []\nhint: Mind the gap"},
       {"data/secret/2.files/map/a.txt", "x"}},
      {"secret/1", "secret/2"}));
  EXPECT_THAT(loaded.test("secret/1").checker_args, ElementsAre("float_tolerance", "1e-6"));
  const auto& second = loaded.test("secret/2");
  EXPECT_THAT(second.checker_args, IsEmpty());
  EXPECT_THAT(second.validator_args.at("range.py"), ElementsAre("--big", "--fast"));
  EXPECT_THAT(file_names(second.files), ElementsAre("map/a.txt"));
  EXPECT_EQ(second.hint, "Mind the gap");

  const Loaded legacy(
      with_tests({{"problem.yaml", "validator_flags: case_sensitive"},
                  {"data/secret/testdata.yaml", "output_validator_flags: float_tolerance 1E-3"}}));
  EXPECT_THAT(legacy.test("secret/1").checker_args,
              ElementsAre("case_sensitive", "float_tolerance", "1E-3"));
}

TEST(Icpc, PutsConstantsIntoProgramsAndStatementsButNotData) {
  const Loaded loaded(
      with_tests({{"problem.yaml", kCurrent + "constants: {n: {value: 100, tex: 10^2}}"},
                  {"statement/problem.en.md", "{{n.tex}} {{nextsample}}"},
                  {"statement/problem.sv.tex", "\\constant{n} {{n}}"},
                  {"submissions/accepted/a.cpp", "int a[][1] = {{{n}}, {{b}}};"},
                  {"include/cpp/limit.h", "{{n.value}}"},
                  {"data/secret/1.in", "{{n}}"}}));
  const Problem& problem = loaded.problem;
  EXPECT_EQ(problem.statements.at(0).content.read(), "10^2 {{nextsample}}");
  EXPECT_EQ(problem.statements.at(1).content.read(), "100 {{n}}");
  EXPECT_EQ(problem.reference->files.at(0).content.read(), "int a[][1] = {100, {{b}}};");
  EXPECT_EQ(problem.included_files.at("cpp").at(0).content.read(), "100");
  EXPECT_EQ(problem.tests[0].input->read(), "{{n}}");
}

TEST(Icpc, KeepsAnEditorialOutOfTheStatementsFiles) {
  const Loaded loaded(with_tests({{"problem.yaml", ""},
                                  {"problem_statement/problem.fr.tex", "\\problemname{Le dédale}"},
                                  {"problem_statement/solution.fr.tex", "BFS"},
                                  {"problem_statement/solution.png", ""},
                                  {"problem_statement/map.png", ""}}));
  EXPECT_EQ(loaded.problem.titles.at("fr"), "Le dédale");
  EXPECT_THAT(file_names(loaded.problem.statements.at(0).assets), ElementsAre("map.png"));
  EXPECT_EQ(loaded.problem.editorials.size(), 1U);
}

TEST(Icpc, ReadsSelfTestsApartFromTheJudgedOnes) {
  const Loaded loaded(with_tests(
      {{"problem.yaml", ""}, {"data/invalid_inputs/e.in", ""}, {"data/valid_output/v.out", "01\n"}},
      {"secret/1", "valid_output/v"}));
  EXPECT_THAT(test_names(loaded.problem), ElementsAre("secret/1"));
  ASSERT_EQ(loaded.problem.self_tests.size(), 2U);
  EXPECT_EQ(loaded.problem.self_tests[0].kind, SelfTest::Kind::InvalidInput);
  EXPECT_EQ(loaded.problem.self_tests[1].output.read(), "01\n");
}

TEST(Icpc, SaysWhenOnlySamplesAreJudged) {
  EXPECT_THAT(text_of(Loaded(with_tests({{"problem.yaml", ""}}, {"sample/1"})).problem.skipped),
              HasSubstr("only the samples"));
}

TEST(Icpc, RefusesAFolderOfSeveralProblems) {
  EXPECT_THAT(load_refusal({{"a/problem.yaml", ""}, {"b/problem.xml", ""}}),
              HasSubstr("2 problems: a, b"));
}

TEST(Icpc, ReadsALimitInAnotherSpellingAndWarnsOfAMisspeltOne) {
  const Loaded loaded(
      with_tests({{"problem.yaml", "Limits: {time-limit: 3, memroy: 64}\nwho: me"}}));
  EXPECT_EQ(loaded.problem.limits.time, from_seconds(3));
  EXPECT_THAT(text_of(warnings_for_judging(loaded.problem)),
              AllOf(HasSubstr("memroy"), Not(HasSubstr("who"))));
}

TEST(Icpc, RefusesSettingsUnderANameThatIsNotRead) {
  for (const char* name : {"problem.yml", "Problem.yaml", "input.yml"}) {
    EXPECT_THAT(load_refusal(with_tests({{name, ""}})), HasSubstr("Rename it to")) << name;
  }
}

TEST(Icpc, ReadsATimeLimitThatNotepadSaved) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : std::string("timelimit = 3\r\n")) utf16 += {letter, '\0'};
  EXPECT_EQ(Loaded(with_tests({{"domjudge-problem.ini", utf16}})).problem.limits.time,
            from_seconds(3));
}

TEST(Icpc, RefusesConstantsThatExpandWithoutBound) {
  std::string statement;
  for (int i = 0; i < 1000; ++i) statement += "{{big}}";
  EXPECT_THAT(load_refusal(with_tests(
                  {{"problem.yaml", kCurrent + "constants: {big: " + std::string(kMiB, 'x') + "}"},
                   {"statement/problem.en.md", statement}})),
              HasSubstr("32 MiB"));
}

TEST(Icpc, RefusesAnOverlongPattern) {
  EXPECT_THAT(load_refusal(with_tests({{"problem.yaml", kCurrent},
                                       {"submissions/accepted/a.py", ""},
                                       {"submissions/submissions.yaml",
                                        "? " + std::string(1001, 'a') + "\n: {permitted: [AC]}"}})),
              HasSubstr("longer than 1000"));
}

TEST(Icpc, FollowsLinksWithinACheckoutButNotToItsHiddenFiles) {
  const Folder checkout({{".git/config", "secret"},
                         {"headers/shared.h", "// shared"},
                         {"a/problem.yaml", kCurrent},
                         {"a/output_validator/check.cpp", ""},
                         {"a/data/secret/1.in", ""},
                         {"a/data/secret/1.ans", ""}});
  const fs::path link = checkout / "a/output_validator/shared.h";
  const auto load = [&] { return load_problem(checkout / "a"); };
  fs::create_symlink("../../headers/shared.h", link);
  EXPECT_THAT(file_names(load().checkers.at(0).program.files), Contains("shared.h"));

  fs::rename(checkout / ".git", checkout / ".other");
  EXPECT_THAT(refusal_of(load), HasSubstr("leads out"));
  fs::rename(checkout / ".other", checkout / ".git");
  fs::remove(link);
  fs::create_symlink("../../.git/config", link);
  EXPECT_THAT(refusal_of(load), HasSubstr("leads out"));
}

}  // namespace
}  // namespace gavel::testing
