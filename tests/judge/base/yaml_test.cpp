#include "judge/base/yaml.hpp"

#include <gmock/gmock.h>

namespace gavel {
namespace {

using ::testing::HasSubstr;

std::string refusal_of_yaml(
    const std::string& text, const std::function<void(const Yaml&)>& use = [](const Yaml&) {}) {
  try {
    use(parse_yaml(text, "a.yaml"));
  } catch (const UserError& error) {
    EXPECT_NE(error.diagnostic().remedy, "");
    return to_string(error.diagnostic());
  }
  return "accepted";
}

TEST(Yaml, ReadsAlikeHoweverItWasSaved) {
  std::string utf16 = "\xff\xfe";
  for (const char c : std::string("a: 1\r\nb: x y\r\n")) utf16 += {c, '\0'};
  for (const std::string& text :
       {std::string("a: 1\nb: x y"),
        std::string("\xef\xbb\xbf"
                    "a: 1\r\n\r\nb: x y  \r\n"),
        std::string("a: 1\rb: x y\r"), std::string("---\n# note\na: 1\nb: 'x y'\n"), utf16}) {
    const Yaml root = parse_yaml(text, "a.yaml");
    EXPECT_EQ(root.at("a").integer(0, 9), 1);
    EXPECT_EQ(root.at("b").text(), "x y");
  }
}

TEST(Yaml, LeavesTheMeaningOfAScalarToItsReader) {
  const Yaml root = parse_yaml("{a: 010, b: NO, c: 1e-6}", "a.yaml");
  EXPECT_EQ(root.at("a").integer(0, 99), 10);
  EXPECT_EQ(root.at("b").text(), "NO");
  EXPECT_EQ(root.at("c").real(0, 1), 1e-6);
}

TEST(Yaml, NamesWhatCameAlongWithCopiedText) {
  EXPECT_THAT(refusal_of_yaml("a:\u00a01\nb: 2\n"), HasSubstr("Line 1 has a no-break space"));
  EXPECT_THAT(refusal_of_yaml("```yaml\na: 1\n```\n"), HasSubstr("lines of ```"));
}

TEST(Yaml, PlacesEachFault) {
  EXPECT_THAT(refusal_of_yaml("a: 1\nb: [1, 2\n"), ::testing::StartsWith("a.yaml:"));
  EXPECT_THAT(refusal_of_yaml("a: 1\nb: 2\na: 3\n"), HasSubstr("a.yaml:3:1"));
  EXPECT_THAT(refusal_of_yaml("a: 1\nb: 12\n", [](auto& root) { root.at("b").integer(0, 9); }),
              HasSubstr("a.yaml:2:4"));
  EXPECT_THAT(refusal_of_yaml("tset: 1", [](auto& root) { root.allow_keys({"test", "name"}); }),
              HasSubstr("a.yaml:1:1: error: unknown key 'tset'"));
  EXPECT_THAT(refusal_of_yaml("version: 2", [](auto& root) { format_version(root, 1); }),
              HasSubstr("version"));
}

TEST(Yaml, RefusesWhatIsTooDeepOrTooLarge) {
  EXPECT_THAT(refusal_of_yaml(std::string(100'000, '[')), HasSubstr("nest"));
  EXPECT_NE(refusal_of_yaml("a: " + std::string(kYamlSizeLimit, 'x')), "accepted");
  EXPECT_NE(refusal_of_yaml("&a [*a]"), "accepted");

  std::string laughs = "k0: &k0 [x, x]\n";
  for (int level = 1; level < 40; ++level) {
    const std::string name = 'k' + std::to_string(level);
    const std::string below = "*k" + std::to_string(level - 1);
    laughs += name + ": &" + name + " [" + below + ", " + below + "]\n";
  }
  EXPECT_THAT(refusal_of_yaml(laughs), HasSubstr("values"));
}

TEST(Yaml, NamesWhatTheLibraryWouldMisread) {
  EXPECT_THAT(refusal_of_yaml("name: \"Maze\nlimits: 2\n"),
              HasSubstr("a.yaml:1:1: error: a quotation mark is never closed"));
  EXPECT_THAT(refusal_of_yaml(", a: 1\n"), HasSubstr("comma stands outside"));
  EXPECT_THAT(refusal_of_yaml("a:\n\u3000b: 1\n"), HasSubstr("wide space"));
  EXPECT_THAT(refusal_of_yaml('[' + std::string(kYamlValueLimit, ',')), HasSubstr("commas"));
}

TEST(Yaml, KeepsTheEndOfABlockOfText) {
  EXPECT_EQ(parse_yaml("a: |\n  1 2\n", "a.yaml").at("a").text(), "1 2\n");
  EXPECT_EQ(parse_yaml("a: |+\n  1 2\n\n", "a.yaml").at("a").text(), "1 2\n\n");
  EXPECT_EQ(parse_yaml("a: |\nb: |\n", "a.yaml").at("b").text(), "");
}

TEST(Yaml, FindsAKeyInAnotherCaseOrWithADash) {
  const Yaml root = parse_yaml("Time-Limit: 1\nmemroy: 2\ncolour: red\n", "a.yaml");
  EXPECT_EQ(root.at("time_limit").text(), "1");
  const std::vector<Diagnostic> misspelt = root.misspelt_keys({"time_limit", "memory"});
  ASSERT_EQ(misspelt.size(), 1);
  EXPECT_EQ(misspelt[0].remedy, "Did you mean 'memory'?");
}

TEST(Yaml, ReadsBackTheTextThatItQuotes) {
  for (const std::string text : {"010", "a: \"b\" \\ #", "two\nlines\x01", "迷宫 😀", ""}) {
    EXPECT_EQ(parse_yaml("a: " + yaml_text(text), "a.yaml").at("a").text(), text);
  }
}

}  // namespace
}  // namespace gavel
