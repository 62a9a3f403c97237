#include "judge/package/polygon/package.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "judge/package/programs.hpp"

namespace gavel {
namespace {

void read_assets(PolygonPackage& package) {
  Problem& problem = package.problem;
  const pugi::xml_node assets = package.root().child("assets");
  const auto testlib = [&](const pugi::xml_node& node) {
    return JuryProgram{package.jury_program(node), Protocol::Testlib};
  };
  if (const auto checker = assets.child("checker")) problem.checkers.push_back(testlib(checker));
  if (const auto interactor = assets.child("interactor")) problem.interactor = testlib(interactor);
  if (const auto validator = assets.child("validator"))
    problem.input_validators.push_back(testlib(validator));
  for (const pugi::xml_node& validator : assets.child("validators").children("validator")) {
    problem.input_validators.push_back(testlib(validator));
  }
  if (const auto scorer = assets.child("scorer")) {
    throw UserError(package.where(scorer), "a scorer program is not supported",
                    "Score the problem by its groups and points.");
  }
}

/// Resources that Polygon compiles with each solution: a grader and its headers.
void read_solution_resources(PolygonPackage& package) {
  for (const pugi::xml_node& file :
       package.root().child("files").child("resources").children("file")) {
    if (!file.child("assets").find_child_by_attribute("asset", "name", "solution")) continue;
    const std::string types = file.attribute("for-types").value();
    std::string language = types.substr(0, types.find_first_of(".*;"));
    if (language.starts_with("java")) language = "java";
    if (language == "python") language = "python3";
    if (language == "pas" || language == "pascal" || language == "delphi") language = "pascal";
    const std::string path = file.attribute("path").value();
    package.problem.included_files[language.empty() ? "default" : language].push_back(
        package.files.named(path, last_name(path)));
  }
}

struct SolutionTag {
  std::string folder;
  Expectation rule;
};

const std::map<std::string, SolutionTag>& solution_tags() {
  using enum Verdict;
  static const std::map<std::string, SolutionTag> tags = {
      {"main", {"accepted", {.permitted = {AC}, .time_bound = TimeBound::Lower}}},
      {"accepted", {"accepted", {.permitted = {AC}, .time_bound = TimeBound::Lower}}},
      {"rejected", {"rejected", {.required = {WA, TLE, RTE}}}},
      {"failed", {"rejected", {.required = {WA, TLE, RTE}}}},
      {"wrong-answer", {"wrong_answer", {.permitted = {AC, WA}, .required = {WA}}}},
      {"presentation-error", {"wrong_answer", {.permitted = {AC, WA}, .required = {WA}}}},
      {"time-limit-exceeded",
       {"time_limit_exceeded",
        {.permitted = {AC, TLE}, .required = {TLE}, .time_bound = TimeBound::Upper}}},
      {"memory-limit-exceeded", {"run_time_error", {.permitted = {AC, RTE}, .required = {RTE}}}},
      {"time-limit-exceeded-or-accepted", {"borderline", {.permitted = {AC, TLE}}}},
      {"time-limit-exceeded-or-memory-limit-exceeded",
       {"brute_force", {.permitted = {AC, TLE, RTE}, .required = {TLE, RTE}}}}};
  return tags;
}

void read_solutions(PolygonPackage& package) {
  Problem& problem = package.problem;
  for (const pugi::xml_node& node :
       package.root().child("assets").child("solutions").children("solution")) {
    const std::string tag = node.attribute("tag").value();
    const auto known = solution_tags().find(tag);
    if (known == solution_tags().end()) {
      add_skipped(problem, package.where(node),
                  fmt::format("a solution tagged '{}' is not run", tag),
                  "Tag it with the verdict that it should get.");
      continue;
    }
    Example example{.program = package.source(node),
                    .accepted = known->second.folder == "accepted",
                    .expectations = {known->second.rule}};
    example.program.name = child_name(known->second.folder, example.program.name);
    example.expectations[0].source = "tag " + tag;
    if (tag == "main") problem.reference = example.program;
    problem.examples.push_back(std::move(example));
  }
  std::ranges::stable_partition(problem.examples, &Example::accepted);
}

pugi::xml_node read_judging(PolygonPackage& package) {
  Problem& problem = package.problem;
  const pugi::xml_node judging = package.root().child("judging");
  const Location location = package.where(judging);
  const auto runs = package.root().child("assets").child("interactor").child("runs").children();
  if (judging.attribute("run-count").as_int(1) != 1 ||
      std::distance(runs.begin(), runs.end()) > 1) {
    throw UserError(location, "Polygon's run-twice problems are not supported",
                    "Rewrite the interactor as a multi-pass validator of the ICPC format.");
  }
  problem.input_file = read_stream_name(judging.attribute("input-file").value(), location);
  problem.output_file = read_stream_name(judging.attribute("output-file").value(), location);
  if (judging.attribute("treat-points-from-checker-as-percent").as_bool()) {
    problem.checker_points = CheckerPoints::Percent;
  }

  const pugi::xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
  if (!testset)
    throw UserError(location, "there is no testset named 'tests'", "Add one in Polygon.");
  for (const pugi::xml_node& other : judging.children("testset")) {
    if (other == testset) continue;
    add_skipped(problem, package.where(other),
                fmt::format("the testset '{}' is not judged", other.attribute("name").value()),
                "To judge its tests, move them into the testset 'tests'.");
  }
  problem.limits.time =
      read_time_limit(testset.child_value("time-limit"), std::chrono::milliseconds(1), "time-limit",
                      package.where(testset));
  problem.limits.memory = read_size_limit(testset.child_value("memory-limit"), 1, "memory-limit",
                                          package.where(testset));
  problem.limits.code = 256 * kKiB;
  problem.time_rules.strict_margins = false;
  return testset;
}

}  // namespace

PolygonPackage::PolygonPackage(const PackageFiles& package_files)
    : files(package_files), text_(files.text("problem.xml", 16 * kMiB)) {
  // pugixml converts only Unicode and Latin-1.
  pugi::xml_document head;
  head.load_string(text_.substr(0, text_.find('>') + 1).c_str(), pugi::parse_declaration);
  const auto converted = converted_to_utf8(text_, head.first_child().attribute("encoding").value());
  if (converted) text_ = *converted;
  for (std::ptrdiff_t at = 0; at < std::ssize(text_); ++at) {
    if (text_[at] == '\n') line_ends_.push_back(at);
  }
  const pugi::xml_parse_result parsed =
      document_.load_buffer(text_.data(), text_.size(), pugi::parse_default,
                            converted ? pugi::encoding_utf8 : pugi::encoding_auto);
  if (!parsed || !root()) {
    throw UserError(where(parsed.offset),
                    fmt::format("this is not Polygon's XML: {}",
                                parsed ? "it has no <problem>" : parsed.description()),
                    "Download the package again.");
  }
}

Location PolygonPackage::where(std::ptrdiff_t offset) const {
  const auto lines_before = std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin();
  return {files.where("problem.xml").file, 1 + static_cast<int>(lines_before)};
}

Location PolygonPackage::where(const pugi::xml_node& node) const {
  return where(node.offset_debug());
}

Problem read_polygon_package(const PackageFiles& files) {
  PolygonPackage package(files);
  const pugi::xml_node testset = read_judging(package);
  read_assets(package);
  read_solution_resources(package);
  read_solutions(package);
  read_polygon_tests(package, testset);
  read_polygon_documents(package);
  read_input_yaml(files, package.problem);
  note_unused_polygon_parts(package, testset);
  package.problem.provenance.version = package.root().attribute("revision").value();
  for (const pugi::xml_node& tag : package.root().child("tags").children("tag")) {
    package.problem.provenance.keywords.emplace_back(tag.attribute("value").value());
  }
  return std::move(package.problem);
}

}  // namespace gavel
