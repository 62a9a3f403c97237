#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/test_data.hpp"
#include "judge/package/polygon/package.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

/// Fills the one `%d` or `%02d` of a pattern.
std::string numbered_path(const PolygonPackage& package, const pugi::xml_node& testset,
                          const char* element, std::size_t number) {
  const std::string pattern = testset.child_value(element);
  const std::size_t start = pattern.find('%');
  const std::size_t end = pattern.find('d', start);
  const auto width = end == std::string::npos
                         ? std::nullopt
                         : parse_integer("0" + pattern.substr(start + 1, end - start - 1));
  if (!width || *width > 20) {
    throw UserError(package.where(testset), fmt::format("{} cannot be '{}'", element, pattern),
                    "Write a path with one number in it, such as tests/%02d.");
  }
  return fmt::format("{}{:0>{}}{}", pattern.substr(0, start), number, *width,
                     pattern.substr(end + 1));
}

GeneratorCall read_generator_call(PolygonPackage& package, const pugi::xml_node& node) {
  const std::vector<std::string> words = split_command(node.attribute("cmd").value());
  const std::string name = words.empty() ? "" : stem_of(words[0]);
  auto& generators = package.problem.generators;
  for (const pugi::xml_node& tool : package.root().child("files").child("executables").children()) {
    if (!generators.contains(name) &&
        stem_of(tool.child("source").attribute("path").value()) == name) {
      generators[name] = package.jury_program(tool);
    }
  }
  if (words.empty() || !generators.contains(name)) {
    throw UserError(package.where(node), fmt::format("the package has no generator '{}'", name),
                    "Download the full package, which holds every test.");
  }
  return {.generator = name,
          .args = {words.begin() + 1, words.end()},
          .output_file = node.attribute("from-file").value()};
}

Test read_polygon_test(PolygonPackage& package, const pugi::xml_node& testset,
                       const pugi::xml_node& node, std::size_t number, Bytes& largest_answer) {
  const PackageFiles& files = package.files;
  const std::string input = numbered_path(package, testset, "input-path-pattern", number);
  const std::string answer = numbered_path(package, testset, "answer-path-pattern", number);
  Test test{.sample = node.attribute("sample").as_bool(),
            .origin = files.where(input),
            .description = node.attribute("description").value()};
  if (files.has(input) || !node.attribute("cmd")) {
    test.input = with_unix_lines(files.blob(input));
    if (files.has(answer)) {
      test.answer = with_unix_lines(files.blob(answer));
      largest_answer = std::max(largest_answer, files.blob(answer).size());
    }
  } else {
    test.origin = package.where(node);
    test.recipe = read_generator_call(package, node);
  }
  test.validator_args[""] = {"--testset", "tests"};
  if (const std::string group = node.attribute("group").value(); !group.empty()) {
    test.validator_args[""].insert(test.validator_args[""].end(), {"--group", group});
  }
  return test;
}

/// Older versions of testlib.h refuse `--group`, so only a checker that has a use for it gets it.
bool asks_for_group(const JuryProgram& checker) {
  return std::ranges::any_of(std::array{"checker.group", "checker.testset", "--group", "--testset"},
                             [&](const char* text) { return mentions(checker.program, text); });
}

/// The inputs that the validator must refuse become tests of it.
void add_validator_tests(PolygonPackage& package) {
  const pugi::xml_node testset =
      package.root().child("assets").child("validators").child("validator").child("testset");
  std::size_t number = 0;
  for (const pugi::xml_node& node : testset.child("tests").children("test")) {
    ++number;
    if (std::string_view(node.attribute("verdict").value()) != "invalid") continue;
    const std::string path = numbered_path(package, testset, "input-path-pattern", number);
    if (!package.files.has_file(path)) continue;
    Test test{.name = fmt::format("invalid_input/{:02}", number),
              .origin = package.files.where(path),
              .input = with_unix_lines(package.files.blob(path))};
    for (const char* option : {"testset", "group"}) {
      if (const std::string value = node.attribute(option).value(); !value.empty()) {
        test.validator_args[""].insert(test.validator_args[""].end(),
                                       {fmt::format("--{}", option), value});
      }
    }
    package.problem.self_tests.push_back({.test = std::move(test)});
  }
}

double read_points(const PolygonPackage& package, const pugi::xml_node& node) {
  const auto points = parse_real(node.attribute("points").as_string("0"));
  if (!points || *points < 0) {
    throw UserError(package.where(node), "these points are not a number of 0 or more",
                    "Correct them.");
  }
  return *points;
}

std::string polygon_group_name(const std::string& name) {
  return "secret/" + (name.empty() ? "ungrouped" : replaced(replaced(name, "/", "_"), "..", "_"));
}

/// Lists groups so that each follows those that it depends on.
class PolygonGroupReader {
 public:
  PolygonGroupReader(PolygonPackage& package, const pugi::xml_node& testset)
      : package_(package), testset_(testset) {}

  std::vector<Group> read() && {
    for (const pugi::xml_node& test : testset_.child("tests").children("test")) {
      add(test.attribute("group").value());
    }
    return std::move(groups_);
  }

 private:
  std::vector<Test*> members(const std::string& name) const {
    std::vector<Test*> tests;
    for (Test& test : package_.problem.tests) {
      if (parent_name(test.name) == name) tests.push_back(&test);
    }
    return tests;
  }

  void add(const std::string& written) {
    const std::string name = polygon_group_name(written);
    if (std::ranges::count(groups_, name, &Group::name) > 0) return;
    const pugi::xml_node node =
        testset_.child("groups").find_child_by_attribute("group", "name", written.c_str());
    if (!started_.insert(name).second) {
      throw UserError(package_.where(node),
                      fmt::format("the group '{}' depends on itself", written),
                      "Remove one of the dependencies.");
    }
    Group group{.name = name, .parent = "secret", .aggregation = Aggregation::Sum, .max_score = 0};
    for (const pugi::xml_node& dependency : node.child("dependencies").children("dependency")) {
      const std::string other = dependency.attribute("group").value();
      if (members(polygon_group_name(other)).empty()) continue;
      add(other);
      group.prerequisites.push_back(polygon_group_name(other));
    }
    for (const Test* test : members(name)) *group.max_score += *test->points;
    const std::string_view policy = node.attribute("points-policy").as_string("each-test");
    if (policy == "complete-group") {
      make_all_or_nothing(group, node);
    } else if (policy != "each-test") {
      throw UserError(package_.where(node), fmt::format("unknown points-policy '{}'", policy),
                      "Write complete-group or each-test.");
    } else if (group.max_score == 0 && read_points(package_, node) > 0) {
      // Tests without points of their own share the group's.
      group.max_score = read_points(package_, node);
      for (Test* test : members(name)) test->points.reset();
    }
    *groups_[0].max_score += *group.max_score;
    groups_.push_back(std::move(group));
  }

  void make_all_or_nothing(Group& group, const pugi::xml_node& node) const {
    group.aggregation =
        jury_gives_scores(package_.problem) ? Aggregation::Min : Aggregation::PassFail;
    if (node.attribute("points")) group.max_score = read_points(package_, node);
    for (Test* test : members(group.name)) test->points.reset();
  }

  PolygonPackage& package_;
  pugi::xml_node testset_;
  std::set<std::string> started_;
  std::vector<Group> groups_ = {
      {.name = "secret", .aggregation = Aggregation::Sum, .max_score = 0}};
};

}  // namespace

void read_polygon_tests(PolygonPackage& package, const pugi::xml_node& testset) {
  const auto listed = testset.child("tests").children("test");
  const std::vector<pugi::xml_node> nodes(listed.begin(), listed.end());
  if (nodes.empty())
    throw UserError(package.where(testset), "there are no tests", "Add some in Polygon.");
  if (nodes.size() > kPackageFileLimit) {
    throw UserError(package.where(testset),
                    fmt::format("there are more than {} tests", kPackageFileLimit),
                    "Remove some in Polygon.");
  }
  if (testset.child("test-count").text().as_ullong(nodes.size()) != nodes.size()) {
    add_skipped(package.problem, package.where(testset),
                fmt::format("test-count is {}, but only the {} listed are judged",
                            testset.child_value("test-count"), counted(nodes.size(), "test")),
                "Download the package again.");
  }
  const auto has_points = [&](const pugi::xml_node& node) {
    return read_points(package, node) > 0;
  };
  const auto groups = testset.child("groups").children("group");
  const bool scored = std::ranges::any_of(nodes, has_points) ||
                      std::any_of(groups.begin(), groups.end(), has_points);

  const std::size_t width = std::max<std::size_t>(2, std::to_string(nodes.size()).size());
  Bytes largest_answer = 0;
  const bool checker_asks = std::ranges::any_of(package.problem.checkers, asks_for_group);
  for (std::size_t number = 1; const pugi::xml_node& node : nodes) {
    Test test = read_polygon_test(package, testset, node, number, largest_answer);
    if (checker_asks) test.checker_args = test.validator_args[""];
    std::string folder = test.sample ? "sample" : "secret";
    if (scored) {
      folder = polygon_group_name(node.attribute("group").value());
      test.points = read_points(package, node);
    }
    test.name = fmt::format("{}/{:0{}}", folder, number++, width);
    package.problem.tests.push_back(std::move(test));
  }
  fit_output_limit(package.problem, largest_answer);
  add_validator_tests(package);
  if (scored) set_scored_groups(package.problem, PolygonGroupReader(package, testset).read());
}

}  // namespace gavel
