#include "judge/package/fps/item.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/hydro/foreign_jury.hpp"
#include "judge/package/hydro/package.hpp"
#include "judge/package/icpc/test_data.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

bool is_filled(const pugi::xml_node& element) { return !trimmed(fps_text(element)).empty(); }

/// The extension of a source in the element's language; empty if Gavel lacks that language. Some
/// judges write the extension in place of the name.
std::string source_extension(const pugi::xml_node& element) {
  static const std::map<std::string, std::string> extensions = {
      {"c#", "cs"},      {"c++", "cc"},    {"clang", "c"},       {"clang++", "cc"},
      {"cpp", "cc"},     {"golang", "go"}, {"javascript", "js"}, {"kotlin", "kt"},
      {"pascal", "pas"}, {"python", "py"}, {"python3", "py"},    {"rust", "rs"}};
  const std::string name = lowercase(element.attribute("language").value());
  if (extensions.contains(name)) return extensions.at(name);
  const auto is_its_extension = [&](const auto& language) { return language.first == name; };
  return std::ranges::any_of(hydro_languages(), is_its_extension) ? name : "";
}

Program program_in(const pugi::xml_node& element, const std::string& name) {
  return {name, {{name, Blob::of_text(fps_text(element))}}};
}

void refuse_unsupported_item(const pugi::xml_node& item, const Location& where) {
  const auto refuse = [&](const char* why) { throw UnsupportedProblem(where, why, ""); };
  if (!item.child("test_input")) {
    refuse(is_filled(item.child("remote_oj")) ? "this problem is judged on another site"
                                              : "this problem has no tests");
  }
  if (is_filled(item.child("interactor"))) refuse("this is an interactive task in HUSTOJ's form");
  for (const pugi::xml_node& part : item.children()) {
    const std::string language = lowercase(part.attribute("language").value());
    if (language == "text") refuse("this problem is a quiz");
    if (language.starts_with("sql")) refuse("this problem is answered in SQL");
  }
}

void read_fps_limits(const pugi::xml_node& item, const Location& where, Problem& problem) {
  const auto is_in = [&](const char* name, const char* usual, const char* other) {
    const std::string unit = lowercase(item.child(name).attribute("unit").value());
    if (unit.empty() || unit == usual || unit == other) return unit == other;
    throw UserError(where, fmt::format("{} cannot have the unit '{}'", name, shortened(unit, 20)),
                    fmt::format("Write {} or {}.", usual, other));
  };
  problem.limits.time = read_time_limit(
      fps_text(item.child("time_limit")),
      std::chrono::milliseconds(is_in("time_limit", "s", "ms") ? 1 : 1000), "time_limit", where);
  problem.limits.memory =
      read_size_limit(fps_text(item.child("memory_limit")),
                      is_in("memory_limit", "mb", "kb") ? kKiB : kMiB, "memory_limit", where);
}

void read_fps_checker(const pugi::xml_node& item, const Location& where, Problem& problem) {
  const pugi::xml_node element = item.child(is_filled(item.child("tpj")) ? "tpj" : "spj");
  if (!is_filled(element)) return;
  // HUSTOJ compiles a checker as C unless it is marked as C++.
  const std::string extension = source_extension(element);
  const Program program = program_in(element, "checker." + (extension.empty() ? "c" : extension));
  // A testlib checker takes the output before the answer, whichever element holds it. Given them
  // in HUSTOJ's order it would check the jury's answer, unless its copy of testlib was changed.
  const bool is_reordered =
      mentions(program, "ouf.init(argv[3]") || mentions(program, "ouf.init(args[3]");
  const bool is_testlib = mentions(program, "registerTestlibCmd") && !is_reordered;
  problem.checkers.push_back(adapted_jury({is_testlib ? "testlib" : "hustoj", program}, where));
  problem.limits.validation_output += problem.limits.output;
}

std::string test_file_name(const pugi::xml_node& element) {
  const std::string name = element.attribute("name").value();
  return name.empty() ? stem_of(element.attribute("filename").value()) : name;
}

using FpsPairs = std::vector<std::pair<pugi::xml_node, pugi::xml_node>>;

/// Some exports write some or all answers as <test_input>, each after its input. Empty if the
/// tests cannot be read so.
FpsPairs pairs_in_turn(const pugi::xml_node& item) {
  FpsPairs pairs;
  pugi::xml_node input;
  for (const pugi::xml_node& part : item.children()) {
    const std::string_view tag = part.name();
    if (tag != "test_input" && tag != "test_output") continue;
    if (input.empty() && tag == "test_input") {
      input = part;
    } else if (!input.empty() && stem_of(test_file_name(input)) == stem_of(test_file_name(part))) {
      pairs.emplace_back(std::exchange(input, {}), part);
    } else {
      return {};
    }
  }
  return input.empty() ? pairs : FpsPairs();
}

/// An input's answer is the next one of the same name, wherever that stands.
FpsPairs paired_tests(const pugi::xml_node& item, const Location& where) {
  const auto range = item.children("test_input");
  const std::vector<pugi::xml_node> inputs(range.begin(), range.end());
  std::multimap<std::string, pugi::xml_node> answers;
  for (const pugi::xml_node& answer : item.children("test_output")) {
    answers.emplace(test_file_name(answer), answer);
  }
  if (answers.size() != inputs.size()) {
    if (FpsPairs pairs = pairs_in_turn(item); !pairs.empty()) return pairs;
    if (answers.empty())
      throw UnsupportedProblem(where, "this problem's tests have no answers", "");
    throw UserError(where,
                    fmt::format("this problem has {} and {}", counted(inputs.size(), "test_input"),
                                counted(answers.size(), "test_output")),
                    "Give each input one answer.");
  }
  FpsPairs pairs;
  for (const pugi::xml_node& input : inputs) {
    const auto [answer, end] = answers.equal_range(test_file_name(input));
    if (answer == end) break;
    pairs.emplace_back(input, answer->second);
    answers.erase(answer);
  }
  if (answers.empty()) return pairs;
  // Names such as "input1" and "output1" pair nothing, so the order does.
  pairs.clear();
  for (const pugi::xml_node& answer : item.children("test_output")) {
    pairs.emplace_back(inputs[pairs.size()], answer);
  }
  return pairs;
}

void read_fps_tests(const pugi::xml_node& item, const Location& where, Problem& problem) {
  std::set<std::string> names;
  Bytes largest_answer = 0;
  for (const auto& [input, answer] : paired_tests(item, where)) {
    std::string name = replaced(test_file_name(input), "/", "-");
    if (name.find_first_not_of('.') == name.npos) name = std::to_string(problem.tests.size() + 1);
    while (!names.insert(name).second) name += fmt::format("-{}", problem.tests.size() + 1);
    problem.tests.push_back({.name = "secret/" + name,
                             .origin = where,
                             .input = Blob::of_text(fps_text(input)),
                             .answer = Blob::of_text(fps_text(answer))});
    largest_answer = std::max(largest_answer, problem.tests.back().answer->size());
  }
  fit_output_limit(problem, largest_answer);
}

/// The 30 of "big[30]".
std::optional<double> mark_in_name(const std::string& name) {
  const std::size_t start = name.find('[');
  if (start == std::string::npos) return std::nullopt;
  const auto mark = parse_real(name.substr(start + 1, name.find(']', start) - start - 1));
  return mark >= 0 ? mark : std::nullopt;
}

/// If a test's name holds a mark, HUSTOJ gives each test its mark or 10, scaled to 100 at most.
/// Tests whose names agree up to the first dot earn their marks only together.
void score_by_marks(Problem& problem) {
  const auto has_mark = [](const Test& test) { return mark_in_name(test.name).has_value(); };
  if (std::ranges::none_of(problem.tests, has_mark)) return;
  std::vector<Group> groups = {{.name = "secret", .aggregation = Aggregation::Sum, .max_score = 0}};
  for (Test& test : problem.tests) {
    const std::string name = test.name.substr(0, test.name.find('.', test.name.find('/') + 2));
    auto group = std::ranges::find(groups, name, &Group::name);
    if (group == groups.end()) {
      group = groups.insert(group, {.name = name, .parent = "secret", .max_score = 0});
    }
    *group->max_score += mark_in_name(test.name).value_or(10);
    *groups[0].max_score += mark_in_name(test.name).value_or(10);
    test.name = child_name(name, last_name(test.name));
  }
  const double total = *groups[0].max_score;
  for (Group& group : groups) group.max_score = *group.max_score * 100 / std::max(total, 100.0);
  set_scored_groups(problem, std::move(groups));
}

/// A language whose submissions need code around them is not offered, since they would not compile.
std::set<std::string> leave_out_wrapped_languages(const pugi::xml_node& item, const Location& where,
                                                  Problem& problem) {
  std::set<std::string> wrapped;
  for (const char* name : {"prepend", "append"}) {
    for (const pugi::xml_node& part : item.children(name)) {
      if (is_filled(part) && !source_extension(part).empty())
        wrapped.insert(source_extension(part));
    }
  }
  if (wrapped.empty()) return wrapped;
  std::vector<std::string> lost;
  for (const auto& [extension, id] : hydro_languages()) {
    (wrapped.contains(extension) ? lost : problem.languages).push_back(id);
  }
  if (problem.languages.empty()) {
    throw UnsupportedProblem(where, "this problem pastes code around every submission", "");
  }
  add_skipped(problem, where,
              fmt::format("<prepend> and <append> are not pasted around submissions, so {} cannot "
                          "be used",
                          joined(lost, " and ")),
              "");
  return wrapped;
}

void read_fps_sources(const pugi::xml_node& item, const Location& where, Problem& problem) {
  const std::set<std::string> wrapped = leave_out_wrapped_languages(item, where, problem);
  int number = 0;
  for (const pugi::xml_node& solution : item.children("solution")) {
    const std::string extension = source_extension(solution);
    const std::string name = fmt::format("solution{}.{}", ++number, extension);
    if (!is_filled(solution)) continue;
    if (extension.empty() || wrapped.contains(extension)) {
      add_unused(problem, where,
                 fmt::format("the solution in {}", solution.attribute("language").value()),
                 "that language cannot be used");
    } else {
      add_accepted_example(problem, program_in(solution, name));
    }
  }
  for (const pugi::xml_node& starter : item.children("template")) {
    const std::string extension = source_extension(starter);
    const std::string name = "template." + extension;
    if (extension.empty() || wrapped.contains(extension) || !is_filled(starter) ||
        std::ranges::count(problem.attachments, name, &NamedBlob::name) > 0) {
      continue;
    }
    problem.attachments.push_back({name, Blob::of_text(fps_text(starter))});
  }
}

}  // namespace

Problem read_fps_item(const pugi::xml_node& item, const Location& where) {
  refuse_unsupported_item(item, where);
  Problem problem;
  read_fps_limits(item, where, problem);
  read_fps_tests(item, where, problem);
  read_fps_checker(item, where, problem);
  if (problem.checkers.empty()) {
    for (Test& test : problem.tests) test.checker_args = hydro_comparison();
  }
  score_by_marks(problem);
  read_fps_sources(item, where, problem);
  read_fps_statement(item, problem);
  return problem;
}

}  // namespace gavel
