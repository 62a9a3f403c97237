#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

const std::string kPolygonAssets = R"(
<names><name language='russian' value='Дважды'/></names>
<statements><statement language='russian' path='statements/russian/problem.tex' type='application/x-tex'/></statements>
<files><resources><file path='files/testlib.h'/></resources>
<executables><executable><source path='files/gen.cpp' type='cpp.g++17'/></executable></executables></files>
<assets>
<checker><source path='files/check.cpp' type='cpp.g++17'/><testset><tests><test/></tests></testset></checker>
<solutions>
<solution tag='time-limit-exceeded-or-accepted'><source path='solutions/old.py' type='python.2'/></solution>
<solution tag='do-not-run'><source path='solutions/old.py'/></solution>
<solution tag='main'><source path='solutions/main.cpp' type='cpp.g++17'/></solution>
</solutions></assets>)";

Files polygon_files(const std::string& tests, const std::string& judging_attributes = "") {
  return {{"problem.xml", polygon_xml(tests, kPolygonAssets, judging_attributes)},
          {"files/testlib.h", ""},
          {"files/gen.cpp", "#include \"testlib.h\""},
          {"files/check.cpp", "#include \"testlib.h\""},
          {"solutions/old.py", ""},
          {"solutions/main.cpp", ""},
          {"statements/russian/problem.tex", "\\begin{problem}"},
          {"statement-sections/russian/legend.tex", "Легенда"},
          {"statement-sections/russian/example.01", "shown\r\n"},
          {"tests/01", "1\r\n"}};
}

const std::string kTwoPolygonTests =
    "<tests><test method='manual' sample='true'/><test method='generated' cmd='gen -n 5 \"a "
    "b\"'/></tests>";

TEST(Polygon, StandardPackageBecomesRecipes) {
  const Loaded loaded(polygon_files(kTwoPolygonTests, "input-file='a.in' output-file=''"));
  const Problem& problem = loaded.problem;
  ASSERT_THAT(test_names(problem), ElementsAre("sample/01", "secret/02"));
  EXPECT_EQ(problem.tests[0].input->read(), "1\n");
  EXPECT_EQ(problem.tests[0].shown_input->read(), "shown\n");
  EXPECT_FALSE(problem.tests[0].answer);
  EXPECT_THAT(std::get<GeneratorCall>(problem.tests[1].recipe).args, ElementsAre("-n", "5", "a b"));
  EXPECT_THAT(file_names(problem.generators.at("gen").files), ElementsAre("gen.cpp", "testlib.h"));
  EXPECT_EQ(problem.checkers.at(0).protocol, Protocol::Testlib);
  EXPECT_EQ(problem.limits.time, from_seconds(1));
  EXPECT_EQ(problem.limits.memory, 256 * kMiB);
  EXPECT_EQ(problem.input_file, "a.in");
  EXPECT_EQ(problem.titles.at("ru"), "Дважды");
  EXPECT_THAT(problem.statements.at(0).content.read(), HasSubstr("Легенда"));
  EXPECT_EQ(problem.reference->name, "accepted/main.cpp");
  EXPECT_EQ(loaded.example("borderline/old.py").program.language, "python2");
  EXPECT_THAT(text_of(problem.skipped), HasSubstr("do-not-run"));
}

TEST(Polygon, FullPackageNeedsNothingMade) {
  Files files = polygon_files(kTwoPolygonTests);
  files.insert({{"tests/01.a", "2\r\n"}, {"tests/02", "3\n"}, {"tests/02.a", "6\n"}});
  const Loaded loaded(files);
  EXPECT_EQ(loaded.test("sample/01").answer->read(), "2\n");
  EXPECT_EQ(loaded.test("secret/02").input->read(), "3\n");
}

TEST(Polygon, GroupsKeepTheirPointsAndFollowTheirDependencies) {
  const Loaded loaded(polygon_files(R"(<tests><test sample='true' group='0'/>
<test cmd='gen 1' group='b' points='10'/><test cmd='gen 2' group='b' points='20.5'/>
<test cmd='gen 3' group='a' points='0'/><test cmd='gen 4' group='a' points='40'/></tests>
<groups><group name='a' points-policy='complete-group'/>
<group name='b' points-policy='each-test'><dependencies><dependency group='a'/></dependencies></group></groups>)"));
  EXPECT_THAT(test_names(loaded.problem), ElementsAre("secret/0/01", "secret/a/04", "secret/a/05",
                                                      "secret/b/02", "secret/b/03"));
  EXPECT_EQ(loaded.group("").max_score, 70.5);
  EXPECT_EQ(loaded.group("secret/a").aggregation, Aggregation::PassFail);
  EXPECT_EQ(loaded.test("secret/b/03").points, 20.5);
  EXPECT_THAT(loaded.test("secret/a/04").validator_args.at(""),
              ElementsAre("--testset", "tests", "--group", "a"));
}

TEST(Polygon, RefusesWhatItCannotJudge) {
  EXPECT_THAT(load_refusal(polygon_files(kTwoPolygonTests, "run-count='2'")),
              HasSubstr("problem.xml:3: error: Polygon's run-twice"));
  EXPECT_THAT(load_refusal(polygon_files("<tests><test/><test/></tests>")),
              HasSubstr("tests/02: error: there is no such file"));
  EXPECT_THAT(load_refusal(polygon_files("<tests><test/><test cmd='gone'/></tests>")),
              HasSubstr("no generator 'gone'"));
  EXPECT_THAT(load_refusal(polygon_files("<tests>")), HasSubstr("not Polygon's XML"));
}

TEST(Polygon, RefusesTooManyTests) {
  std::string tests;
  for (int i = 0; i <= 100'000; ++i) tests += "<test cmd='gen'/>\n";
  EXPECT_THAT(load_refusal(polygon_files("<tests>" + tests + "</tests>")),
              HasSubstr("more than 100000 tests"));
}

TEST(Polygon, SourcesKeepTheirStandardAndTheMeaningOfWindowsFormats) {
  Files files = polygon_files(kTwoPolygonTests);
  files["solutions/main.cpp"] = R"(typedef long long I64; printf("%I64d %-5I64u", a, b);)";
  const Loaded loaded(files);
  const Program& main = loaded.problem.reference.value();
  EXPECT_EQ(main.language, "cpp17");
  EXPECT_EQ(loaded.problem.checkers.at(0).program.language, "cpp17");
  EXPECT_EQ(main.files.at(0).content.read(),
            R"(typedef long long I64; printf("%lld %-5llu", a, b);)");
}

TEST(Polygon, ACompilerStandsForItsStandard) {
  for (const auto& [type, language] : {std::pair{"cpp.g++", "cpp11"},
                                       {"cpp.g++11", "cpp11"},
                                       {"cpp.g++14", "cpp14"},
                                       {"cpp.ms2017", "cpp17"},
                                       {"cpp.gcc13-64-winlibs-g++20", "cpp20"},
                                       {"cpp.gcc14-64-msys2-g++23", "cpp23"}}) {
    Files files = polygon_files(kTwoPolygonTests);
    std::string& xml = files.at("problem.xml");
    const std::string_view usual = "cpp.g++17";
    xml.replace(xml.rfind(usual), usual.size(), type);
    EXPECT_EQ(Loaded(files).problem.reference.value().language, language) << type;
  }
}

TEST(Polygon, AStatementIsReadInItsCharset) {
  const auto package_in = [](const std::string& charset) {
    return Files{{"problem.xml",
                  polygon_xml("<tests><test/></tests>",
                              "<statements><statement charset='" + charset +
                                  "' path='s/a.tex' type='application/x-tex'/></statements>")},
                 {"s/a.tex", "\xc4\xe0"},
                 {"tests/01", ""}};
  };
  EXPECT_EQ(Loaded(package_in("windows-1251")).problem.statements.at(0).content.read(), "Да");
  EXPECT_THAT(text_of(Loaded(package_in("martian")).problem.findings), HasSubstr("'martian'"));
}

}  // namespace
}  // namespace gavel::testing
