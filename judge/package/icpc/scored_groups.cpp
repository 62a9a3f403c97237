#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/package/icpc/test_data.hpp"

namespace gavel {
namespace {

constexpr double kLargestGroupScore = 1e15;

/// Builds the groups from the folders below `secret`, a parent before its subgroups.
class ScoredGroupReader {
 public:
  ScoredGroupReader(IcpcPackage& package, const TestData& data) : package_(package), data_(data) {}

  std::vector<Group> read() && {
    add("secret", "", 100);
    return std::move(groups_);
  }

 private:
  /// A key of 2025-09, or what the drafts called it under `scoring`.
  const Yaml* setting(const std::string& folder, const char* key, const char* draft_key) const {
    const auto found = data_.settings.find(folder);
    if (found == data_.settings.end()) return nullptr;
    if (const Yaml* value = found->second.find(key)) return value;
    const Yaml* scoring = found->second.find("scoring");
    if (scoring == nullptr) return nullptr;
    return scoring->find(draft_key) ? scoring->find(draft_key) : scoring->find(key);
  }

  const Yaml* stated_maximum(const std::string& folder) const {
    return setting(folder, "max_score", "score");
  }

  static std::optional<double> read_maximum(const Yaml& value) {
    if (value.text() == "unbounded") return std::nullopt;
    return value.real(0, kLargestGroupScore);
  }

  /// Once one subfolder is a group, all are.
  std::vector<std::string> subgroups(const std::string& folder) const {
    std::vector<std::string> names;
    for (const Test& test : package_.problem.tests) {
      const std::size_t end = test.name.find('/', folder.size() + 1);
      if (!is_under(test.name, folder) || end == std::string::npos) continue;
      const std::string name = test.name.substr(0, end);
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    const auto is_group = [&](const std::string& name) {
      if (folder != "secret") return stated_maximum(name) != nullptr;
      return package_.edition == Edition::Draft || data_.settings.contains(name);
    };
    if (std::ranges::none_of(names, is_group)) names.clear();
    return names;
  }

  Aggregation aggregation(const std::string& folder) const {
    const Yaml* value = setting(folder, "score_aggregation", "aggregation");
    if (value == nullptr) return folder == "secret" ? Aggregation::Sum : Aggregation::PassFail;
    if (value->text() == "pass-fail") return Aggregation::PassFail;
    if (value->text() == "sum") return Aggregation::Sum;
    if (value->text() == "min") return Aggregation::Min;
    value->fail(fmt::format("unknown aggregation '{}'", value->text()),
                "Write pass-fail, sum or min.");
  }

  std::vector<std::string> prerequisites(const std::string& folder) const {
    const Yaml* value = setting(folder, "require_pass", "require-pass");
    if (value == nullptr) return {};
    for (const std::string& name : value->texts()) {
      const bool is_earlier =
          std::ranges::count(groups_, name, &Group::name) > 0 && !is_under(folder, name);
      if (name != "sample" && !is_earlier) {
        value->fail(
            fmt::format("'{}' is not an earlier group", name),
            "Name sample, or a group such as secret/small whose name sorts before this one.");
      }
    }
    return value->texts();
  }

  /// What a subgroup that states no maximum is worth: its share of what the others leave.
  std::optional<double> share(const Group& parent, const std::vector<std::string>& members) {
    if (!parent.max_score || parent.aggregation != Aggregation::Sum) return parent.max_score;
    double left = *parent.max_score;
    int sharers = 0;
    for (const std::string& name : members) {
      const Yaml* stated = stated_maximum(name);
      if (stated) left -= read_maximum(*stated).value_or(0);
      if (!stated) ++sharers;
    }
    const Location location = package_.files.where("data/" + parent.name);
    if (left < -1e-6) {
      throw UserError(location,
                      fmt::format("its groups are worth {}, more than its maximum of {}",
                                  *parent.max_score - left, *parent.max_score),
                      "Set max_score in its test_group.yaml to their sum.");
    }
    if (sharers > 0 && package_.edition == Edition::Current) {
      package_.add_findings({{location, "a group here states no max_score",
                              "State it in each group's test_group.yaml."}});
    }
    return sharers > 0 ? left / sharers : 0;
  }

  void add(const std::string& folder, const std::string& parent, std::optional<double> otherwise) {
    const Yaml* stated = stated_maximum(folder);
    if (stated && stated->key == "score" && setting(folder, "max_score", "max_score")) {
      stated->fail(
          "a score for each test beside a max_score is an early draft's form, and not supported",
          "State the group's maximum alone.");
    }
    const Group group{.name = folder,
                      .parent = parent,
                      .aggregation = aggregation(folder),
                      .max_score = stated ? read_maximum(*stated) : otherwise,
                      .prerequisites = prerequisites(folder)};
    if (group.aggregation == Aggregation::PassFail && !group.max_score) {
      throw UserError(package_.files.where("data/" + folder),
                      "a pass-fail group needs a maximum score",
                      "Set max_score in its test_group.yaml.");
    }
    groups_.push_back(group);
    const std::vector<std::string> members = subgroups(folder);
    if (members.empty()) return;
    const std::optional<double> each = share(group, members);
    for (const std::string& name : members) add(name, folder, each);
  }

  IcpcPackage& package_;
  const TestData& data_;
  std::vector<Group> groups_;
};

}  // namespace

void set_scored_groups(Problem& problem, std::vector<Group> groups) {
  problem.scored = true;
  problem.groups = {{.aggregation = Aggregation::Sum, .max_score = groups[0].max_score}};
  const bool has_samples = std::ranges::any_of(
      problem.tests, [](const Test& test) { return is_under(test.name, "sample"); });
  if (has_samples) problem.groups.push_back({.name = "sample", .max_score = 0});
  for (Group& group : groups) {
    if (!has_samples) std::erase(group.prerequisites, "sample");
    problem.groups.push_back(std::move(group));
  }

  std::map<std::string, std::size_t> positions;
  for (const Group& group : problem.groups) positions.emplace(group.name, positions.size());
  std::set<std::string> parents;
  for (const Group& group : problem.groups) parents.insert(group.parent);
  for (Test& test : problem.tests) {
    test.group = parent_name(test.name);
    while (!positions.contains(test.group)) test.group = parent_name(test.group);
    if (parents.contains(test.group)) {
      throw UserError(test.origin,
                      fmt::format("the test '{}' is in none of the problem's groups", test.name),
                      "Move it into a group's folder, or list it under a group in tests.yaml.");
    }
  }
  std::ranges::stable_sort(problem.tests, {},
                           [&](const Test& test) { return positions.at(test.group); });
}

void add_scored_groups(IcpcPackage& package, const TestData& data) {
  set_scored_groups(package.problem, ScoredGroupReader(package, data).read());
}

}  // namespace gavel
