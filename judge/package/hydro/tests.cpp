#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/hydro/package.hpp"
#include "judge/package/icpc/test_data.hpp"

namespace gavel {
namespace {

/// A value such as "1.5s" in the unit that a bare number has. `units` are in that unit too.
double amount_in(const Yaml& value, const std::map<std::string, double>& units,
                 const char* remedy) {
  const std::string text = lowercase(value.text());
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_real(text.substr(0, end));
  const auto unit = units.find(std::string(trimmed(text.substr(end))));
  if (!number || unit == units.end()) {
    value.fail(fmt::format("{} cannot be '{}'", value.key, shortened(value.text(), 40)), remedy);
  }
  return *number * unit->second;
}

Duration time_in(const Yaml& value) {
  const double milliseconds =
      amount_in(value, {{"", 1}, {"ms", 1}, {"m", 1}, {"s", 1000}, {"us", 0.001}},
                "Write it as 1s or 1500ms.");
  return read_time_limit(fmt::format("{}", milliseconds), std::chrono::milliseconds(1), "time",
                         value.location);
}

Bytes memory_in(const Yaml& value) {
  constexpr double kStep = 1024;
  const double mebibytes = amount_in(value,
                                     {{"", 1},
                                      {"m", 1},
                                      {"mb", 1},
                                      {"k", 1 / kStep},
                                      {"kb", 1 / kStep},
                                      {"g", kStep},
                                      {"gb", kStep}},
                                     "Write it as 256m or 1g.");
  return read_size_limit(fmt::format("{}", std::ceil(mebibytes)), kMiB, "memory", value.location);
}

/// A case takes a limit from its own entry, else from its subtask's, else from the top.
template <class Limit>
Limit shared_limit(const HydroPackage& package, const std::vector<HydroSubtask>& subtasks,
                   const char* key, Limit usual, Limit (*read)(const Yaml&)) {
  std::set<Limit> limits;
  for (const HydroSubtask& subtask : subtasks) {
    for (const HydroCase& each : subtask.cases) {
      const Yaml* value = nullptr;
      for (const Yaml* entry : {&package.config, subtask.entry, each.entry}) {
        if (entry != nullptr && entry->find(key) != nullptr) value = entry->find(key);
      }
      limits.insert(value != nullptr ? read(*value) : usual);
    }
  }
  if (limits.size() == 1) return *limits.begin();
  throw UnsupportedProblem(package.config.location,
                           fmt::format("its tests have different {} limits", key),
                           "Gavel has one limit for a problem. State it once, at the top.");
}

double sum_of(const std::vector<double>& scores) {
  return std::accumulate(scores.begin(), scores.end(), 0.0);
}

/// 0 where an entry states none.
template <class Entry>
std::vector<double> stated_scores(const std::vector<Entry>& entries) {
  std::vector<double> scores;
  for (const Entry& each : entries) {
    const Yaml* score = each.entry != nullptr ? each.entry->find("score") : nullptr;
    scores.push_back(score != nullptr ? score->real(0, 1e9) : 0);
  }
  return scores;
}

/// Those without a score share what is left in whole numbers, and the last ones get the remainder.
std::vector<double> shared_out(std::vector<double> scores, double total) {
  const double left = std::max(total - sum_of(scores), 0.0);
  const auto count = static_cast<double>(std::ranges::count(scores, 0));
  double place = 0;
  for (double& score : scores) {
    if (score != 0) continue;
    score = std::floor(left / count) + (place++ >= count - std::fmod(left, count) ? 1 : 0);
  }
  return scores;
}

class HydroTestReader {
 public:
  explicit HydroTestReader(HydroPackage& package)
      : package_(package),
        subtasks_(find_hydro_subtasks(package)),
        scores_(shared_out(stated_scores(subtasks_), 100)) {}

  void read() {
    Problem& problem = package_.problem;
    problem.limits.time =
        shared_limit<Duration>(package_, subtasks_, "time", std::chrono::seconds(1), time_in);
    problem.limits.memory = shared_limit(package_, subtasks_, "memory", 256 * kMiB, memory_in);
    for (std::size_t i = 0; i < subtasks_.size(); ++i) add_subtask(i);
    Bytes largest_answer = 0;
    for (Test& test : problem.tests) {
      largest_answer = std::max(largest_answer, test.answer->size());
      if (package_.checker_gives_parts && required_.contains(parent_name(test.name))) {
        test.checker_args.emplace_back("required");
      }
    }
    fit_output_limit(problem, largest_answer);
    if (package_.checker_gives_parts && !required_.empty()) {
      add_skipped(problem, package_.config.location,
                  "part of a score in a subtask that others depend on ends as a judge error",
                  "Remove the subtasks' 'if', or let the checker give all or nothing.");
    }
    // An export of a pass-fail problem says so with this key, which Hydro ignores.
    const Yaml* pass_fail = package_.config.find("pass_fail");
    if (pass_fail != nullptr && pass_fail->boolean() && !package_.checker_gives_parts) return;
    Group secret{.name = "secret", .aggregation = Aggregation::Sum, .max_score = 0};
    for (const Group& group : groups_) *secret.max_score += *group.max_score;
    groups_.insert(groups_.begin(), secret);
    set_scored_groups(problem, std::move(groups_));
  }

 private:
  std::string group_name(std::size_t index) const {
    return fmt::format("secret/{}", *subtasks_[index].id);
  }

  /// Adds the subtask after those that it depends on. Returns whether it is ever run.
  bool add_subtask(std::size_t index) {
    const HydroSubtask& subtask = subtasks_[index];
    if (scores_[index] == 0 && subtask.type != "sum") {
      add_unused(package_.problem, package_.config.location, fmt::format("subtask {}", *subtask.id),
                 "it is worth nothing, so Hydro never runs it");
      return false;
    }
    if (std::ranges::count(subtasks_, subtask.id, &HydroSubtask::id) > 1) {
      subtask.entry->fail("two subtasks have this id", "Give each its own.");
    }
    Group group{.name = group_name(index), .parent = "secret"};
    if (std::ranges::count(groups_, group.name, &Group::name) > 0) return true;
    if (!begun_.insert(index).second) {
      subtask.entry->fail("this subtask depends on itself", "Mend the lists after 'if'.");
    }
    const Yaml* needed = subtask.entry != nullptr ? subtask.entry->find("if") : nullptr;
    for (const std::string& id : needed ? needed->texts() : std::vector<std::string>()) {
      const std::size_t other =
          std::ranges::find(subtasks_, parse_integer(id), &HydroSubtask::id) - subtasks_.begin();
      if (other == subtasks_.size() || other == index || !add_subtask(other)) continue;
      group.prerequisites.push_back(group_name(other));
      required_.insert(group_name(other));
    }
    const std::vector<double> points = choose_scoring(subtask, scores_[index], group);
    for (std::size_t i = 0; i < points.size(); ++i) add_test(subtask.cases[i], points[i], group);
    groups_.push_back(std::move(group));
    return true;
  }

  /// Returns what each case is worth.
  std::vector<double> choose_scoring(const HydroSubtask& subtask, double score,
                                     Group& group) const {
    std::vector<double> points = stated_scores(subtask.cases);
    if (subtask.type == "sum") {
      points = shared_out(points, score);
      group.aggregation = Aggregation::Sum;
      group.max_score = sum_of(points);
      return points;
    }
    std::ranges::replace(points, 0.0, score);
    const auto [least, most] = std::ranges::minmax(points);
    if ((least != most || most > score) &&
        (subtask.type == "max" || package_.checker_gives_parts)) {
      throw UnsupportedProblem(
          subtask.entry->location,
          fmt::format("the cases of a '{}' subtask have scores of their own", subtask.type),
          "Give only the subtask a score.");
    }
    group.max_score = std::min(least, score);
    if (package_.checker_gives_parts) group.aggregation = Aggregation::Min;
    if (subtask.type == "max") {
      group.aggregation = Aggregation::Grader;
      group.legacy = {
          .break_on_reject = false, .flags = {"first_error", "max"}, .accept_score = most};
    }
    return points;
  }

  void add_test(const HydroCase& each, double points, const Group& group) {
    const PackageFiles& files = package_.files;
    const std::string file = each.input.empty() ? "empty" : last_name(each.input);
    const bool is_usual = extension_of(file) == ".in" || extension_of(file) == ".txt";
    const std::string name = child_name(group.name, is_usual ? stem_of(file) : file);
    Test test{.name = name,
              .origin = files.where(each.input),
              .input = each.input.empty() ? Blob() : files.blob(each.input),
              .answer = each.answer.empty() ? Blob() : files.blob(each.answer)};
    for (int copy = 2; !names_.insert(test.name).second; ++copy) {
      test.name = fmt::format("{}-{}", name, copy);
    }
    if (group.aggregation == Aggregation::Sum) test.points = points;
    if (package_.checker_gives_parts) test.checker_args = {fmt::format("{}", points)};
    package_.problem.tests.push_back(std::move(test));
  }

  HydroPackage& package_;
  const std::vector<HydroSubtask> subtasks_;
  const std::vector<double> scores_;
  std::vector<Group> groups_;
  std::set<std::size_t> begun_;
  std::set<std::string> required_;  ///< The groups that others depend on.
  std::set<std::string> names_;
};

}  // namespace

void read_hydro_tests(HydroPackage& package) { HydroTestReader(package).read(); }

}  // namespace gavel
