#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

TEST(Plain, PairsFilesAsPeopleNameThem) {
  const std::vector<std::array<std::string, 3>> namings = {
      {"1.in", "1.out", "1"},
      {"1.in", "1.ans", "1"},
      {"1.IN", "1.Out", "1"},
      {"input1.txt", "output1.txt", "1"},
      {"INPUT_1.TXT", "answer-1.txt", "1"},
      {"in/1.txt", "out/1.txt", "1"},
      {"Input/1.in", "Output/1.out", "1"},
      {"input/input00.txt", "output/output00.txt", "00"},
      {"tests/01", "tests/01.a", "01"},
      {"maze.in.3", "maze.out.3", "maze.3"},
      {"maze.in3", "maze.ans3", "maze.3"},
      {"1.in.txt", "1.out.txt", "1"},
      {"Maze1.in", "maze1.ok", "Maze1"},
      {"1.dat", "1.ans", "1"},
      {"testInput1.txt", "testOutput1.txt", "test1"},
      {"input.txt", "output.txt", "test"},
      {"1_in.txt", "1_expected.txt", "1"},
      {"in class/迷宫 1.in", "in class/迷宫 1.out", "迷宫 1"}};
  for (const auto& [input, answer, name] : namings) {
    const Loaded loaded({{input, "q\n"},
                         {answer, "a\n"},
                         {"README.txt", ""},
                         {"read input.cpp", ""},
                         {"a.out", ""}});
    ASSERT_THAT(test_names(loaded.problem), ElementsAre("secret/" + name)) << input;
    EXPECT_EQ(loaded.problem.tests[0].input->read(), "q\n");
    EXPECT_EQ(loaded.problem.tests[0].answer->read(), "a\n");
    EXPECT_THAT(loaded.problem.skipped, IsEmpty());
  }
}

TEST(Plain, PutsSamplesFirstAndCountsAsPeopleDo) {
  Files files;
  for (const std::string name : {"10", "2", "1", "sample1"})
    files[name + ".in"] = files[name + ".out"] = "";
  const Loaded loaded(files);
  EXPECT_THAT(test_names(loaded.problem),
              ElementsAre("sample/sample1", "secret/1", "secret/2", "secret/10"));
  EXPECT_TRUE(looks_like_problem(loaded.folder.path()));
  EXPECT_FALSE(looks_like_problem(Folder({{"main.cpp", ""}, {"input.txt", ""}}).path()));
}

TEST(Plain, ReadsTestsAsWindowsSavesThem) {
  const std::string line(9000, '7');
  const Loaded loaded({{"1.in", line + "\r\n"}, {"1.out", "\xEF\xBB\xBFyes\r\n"}});
  EXPECT_EQ(loaded.problem.tests[0].input->read(), line + "\n");
  EXPECT_EQ(loaded.problem.tests[0].answer->read(), "yes\n");
  EXPECT_THAT(load_refusal({{"1.in",
                             "\xFF\xFE"
                             "1"},
                            {"1.out", ""}}),
              HasSubstr("1.in: error: this file is in UTF-16"));
}

TEST(Plain, NamesWhatIsMissingOrAmbiguous) {
  EXPECT_THAT(load_refusal({{"1.in", ""}, {"1.out", ""}, {"2.in", ""}}),
              HasSubstr("2.in: error: this input has no"));
  EXPECT_THAT(load_refusal({{"1.in", ""}, {"1.out", "a"}, {"1.ans", "b"}}),
              HasSubstr("both this and 1.out"));
  EXPECT_THAT(load_refusal({{"main.cpp", ""}}), HasSubstr("there is no problem here"));
  const Loaded loaded(
      {{"1.in", ""}, {"1.out", ""}, {"1.ans", ""}, {"2.out", ""}, {"check.cpp", ""}});
  EXPECT_THAT(text_of(loaded.problem.skipped), AllOf(HasSubstr("2.out"), HasSubstr("--checker")));
}

TEST(Plain, TakesLimitsFilesAndAComparisonFromOptions) {
  const Loaded loaded({{"1.in", ""}, {"1.out", ""}},
                      {from_seconds(0.5), 64 * kMiB, "float_tolerance 0.001", "a.in", "a.out"});
  EXPECT_EQ(loaded.problem.limits.time, from_seconds(0.5));
  EXPECT_EQ(loaded.problem.limits.memory, 64 * kMiB);
  EXPECT_EQ(loaded.problem.output_file, "a.out");
  EXPECT_THAT(loaded.problem.tests[0].checker_args, ElementsAre("float_tolerance", "0.001"));
}

TEST(Plain, MayHaveAnInputYaml) {
  const Loaded loaded({{"1.in", "1\n"}, {"1.out", ""}, {"input.yaml", kOneNumberSpec}});
  EXPECT_THAT(test_names(loaded.problem), ElementsAre("secret/1"));
  EXPECT_TRUE(loaded.problem.input_spec);
}

TEST(CheckerOption, TellsTheProtocol) {
  const std::string uses_testlib = "#include \"testlib.h\"\nregisterTestlibCmd(argc, argv); // 42";
  const Folder checkers({{"a/check.cpp", uses_testlib},
                         {"a/testlib.h", "#define OK_EXIT_CODE 0"},
                         {"b/check.cpp", uses_testlib},
                         {"b/testlib.h", "#define OK_EXIT_CODE 42"},
                         {"icpc.py", "exit(42 if ok else 43)"},
                         {"plain.py", "exit(0 if ok else 1)"},
                         {"ours.cpp", "#include \"checkers/custom.hpp\""}});
  const Files tests = {{"1.in", ""}, {"1.out", ""}};
  const auto protocol = [&](const std::string& prefix, const char* name) {
    return Loaded(tests, {.checker = prefix + (checkers / name).string()})
        .problem.checkers.at(0)
        .protocol;
  };
  EXPECT_EQ(protocol("", "a/check.cpp"), Protocol::Testlib);
  EXPECT_EQ(protocol("", "plain.py"), Protocol::Testlib);
  EXPECT_EQ(protocol("", "b/check.cpp"), Protocol::Icpc);
  EXPECT_EQ(protocol("", "icpc.py"), Protocol::Icpc);
  EXPECT_EQ(protocol("", "ours.cpp"), Protocol::Icpc);
  EXPECT_EQ(protocol("testlib:", "icpc.py"), Protocol::Testlib);
  EXPECT_THAT(load_refusal(tests, {.checker = "gone.cpp"}), HasSubstr("no such checker"));
}

TEST(Plain, ACounterexampleIsNoSample) {
  const Loaded loaded({{"counterexample.in", ""},
                       {"counterexample.out", ""},
                       {"my_example1.in", ""},
                       {"my_example1.out", ""}});
  EXPECT_THAT(test_names(loaded.problem),
              ElementsAre("sample/my_example1", "secret/counterexample"));
}

TEST(Plain, FindsWindowsLineEndsAnywhere) {
  const std::string line(kMiB, '1');
  const Loaded loaded({{"1.in", line + "\r\n" + line}, {"1.out", ""}});
  EXPECT_EQ(loaded.problem.tests.at(0).input->size(), 2 * kMiB + 1);
}

TEST(Plain, TakesTheProgramsOfAnIcpcPackage) {
  const Loaded loaded({{"1.in", "1"},
                       {"1.out", "1"},
                       {"submissions/accepted/right.py", ""},
                       {"submissions/wrong_answer/input.py", ""},
                       {"input_validators/format.py", ""}});
  EXPECT_THAT(test_names(loaded.problem), ElementsAre("secret/1"));
  EXPECT_EQ(loaded.problem.reference.value().name, "accepted/right.py");
  EXPECT_EQ(loaded.problem.examples.size(), 2);
  EXPECT_EQ(loaded.problem.input_validators.size(), 1);
}

}  // namespace
}  // namespace gavel::testing
