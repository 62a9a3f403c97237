#include <algorithm>
#include <cctype>
#include <cstring>

#include "judge/base/text.hpp"
#include "judge/package/hydro/package.hpp"

namespace gavel {
namespace {

constexpr const char* kDecimalDigits = "0123456789";

/// What a file's name says of the case whose input it is.
struct CaseName {
  std::vector<std::string> answers;  ///< The names that its answer may have.
  std::optional<std::int64_t> id;
  std::optional<std::int64_t> subtask;
};

std::string take_last_digits(std::string& text) {
  const std::size_t start = text.find_last_not_of(kDecimalDigits) + 1;
  std::string digits = text.substr(start);
  text.erase(start);
  return digits;
}

std::vector<std::string> answer_names(const std::string& stem) {
  const std::string other = replaced(replaced(stem, "input", "output"), "INPUT", "OUTPUT");
  std::vector<std::string> names;
  for (const char* ending :
       {".out", ".OUT", ".out.txt", ".OUT.TXT", ".ans", ".ANS", ".ans.txt", ".ANS.TXT"}) {
    names.insert(names.end(), {stem + ending, other + ending});
  }
  if (other != stem) names.push_back(other + ".txt");
  return names;
}

/// "a3.in" is case 3, "a2-5.in" case 5 of subtask 2, "7-big.in" case 7, and "a.in4" case 4.
std::optional<CaseName> read_case_name(const std::string& name) {
  std::string rest = name;
  if (const std::string number = take_last_digits(rest); !number.empty()) {
    if (extension_of(rest) != ".in") return std::nullopt;
    CaseName found{.id = parse_integer(number)};
    for (const char* ending : {".ou", ".OU", ".out", ".OUT"}) {
      const std::string stem = stem_of(rest);
      found.answers.push_back(stem + ending + number);
      found.answers.push_back(replaced(stem, "input", "output") + ending + number);
    }
    return found;
  }
  for (const std::string_view ending : {".in.txt", ".IN.TXT", ".in", ".IN", ".txt", ".TXT"}) {
    if (!name.ends_with(ending)) continue;
    rest.resize(name.size() - ending.size());
    CaseName found{answer_names(rest)};
    const std::size_t lead = rest.find_first_not_of(kDecimalDigits);
    if (const std::string number = take_last_digits(rest); !number.empty()) {
      found.id = parse_integer(number);
      if (!rest.ends_with('-') && !rest.ends_with('_')) return found;
      rest.pop_back();
      found.subtask = parse_integer(take_last_digits(rest));
      return found;
    }
    if (lead == 0 || lead == rest.npos || (rest[lead] != '-' && rest[lead] != '_')) break;
    found.id = parse_integer(rest.substr(0, lead));
    return found;
  }
  return std::nullopt;
}

void add_cases_by_name(HydroPackage& package, std::vector<HydroSubtask>& subtasks) {
  std::erase_if(subtasks, [](const HydroSubtask& subtask) { return !subtask.id; });
  const bool needs_answers = !package.problem.interactor;
  for (const auto& [name, path] : package.data) {
    const CaseName found = read_case_name(name).value_or(CaseName{});
    const auto answer = std::ranges::find_if(
        found.answers, [&](const std::string& each) { return package.data.contains(each); });
    const bool is_input = extension_of(name) == ".in";
    if (answer == found.answers.end() && (needs_answers || !is_input || found.answers.empty())) {
      if (!is_input) continue;
      add_skipped(package.problem, package.files.where(path),
                  found.answers.empty() ? "this input is no test, as its name has no number"
                                        : "this input is no test, as it has no answer",
                  "Name a test's files as in 1.in and 1.out.");
      continue;
    }
    const std::optional<std::int64_t> id = found.subtask.value_or(1);
    auto subtask = std::ranges::find(subtasks, id, &HydroSubtask::id);
    if (subtask == subtasks.end()) {
      subtask = subtasks.insert(subtask, {id, found.subtask ? "min" : "sum"});
    }
    subtask->cases.push_back(
        {path, answer == found.answers.end() ? "" : package.data.at(*answer), found.id});
  }
  for (HydroSubtask& subtask : subtasks) {
    std::ranges::sort(subtask.cases, [](const HydroCase& left, const HydroCase& right) {
      return ::strverscmp(left.input.c_str(), right.input.c_str()) < 0;
    });
  }
}

std::optional<std::int64_t> id_in(const Yaml& entry) {
  const Yaml* id = entry.find("id");
  return id == nullptr ? std::nullopt : std::optional(id->integer(0, 1'000'000'000));
}

std::vector<HydroCase> listed_cases(const HydroPackage& package, const Yaml& holder) {
  std::vector<HydroCase> cases;
  const Yaml* list = holder.find("cases");
  if (list == nullptr) return cases;
  for (const Yaml& entry : list->list()) {
    const auto path = [&](const char* key) {
      const Yaml* name = entry.find(key);
      const bool is_empty = name == nullptr || name->text().empty() || name->text() == "/dev/null";
      return is_empty ? "" : package.data_path(*name);
    };
    cases.push_back({path("input"), path("output"), id_in(entry), &entry});
  }
  return cases;
}

/// Sorts by id if all have one. Then those without get their place as their id.
template <class Entry>
void order_by_id(std::vector<Entry>& entries) {
  if (std::ranges::all_of(entries, [](const Entry& each) { return each.id.has_value(); })) {
    std::ranges::stable_sort(entries, {}, &Entry::id);
  }
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i].id = entries[i].id.value_or(i + 1);
}

}  // namespace

std::vector<HydroSubtask> find_hydro_subtasks(HydroPackage& package) {
  std::vector<HydroSubtask> subtasks;
  if (std::vector<HydroCase> cases = listed_cases(package, package.config); !cases.empty()) {
    subtasks.push_back({.type = "sum", .cases = std::move(cases)});
  } else if (const Yaml* list = package.config.find("subtasks")) {
    for (const Yaml& entry : list->list()) {
      const Yaml* type = entry.find("type");
      if (type && type->text() != "min" && type->text() != "max" && type->text() != "sum") {
        type->fail("this is not a type of subtask", "Write min, max or sum.");
      }
      subtasks.push_back(
          {id_in(entry), type ? type->text() : "min", listed_cases(package, entry), &entry});
    }
  }
  const auto is_empty = [](const HydroSubtask& subtask) { return subtask.cases.empty(); };
  if (std::ranges::all_of(subtasks, is_empty)) add_cases_by_name(package, subtasks);
  if (std::ranges::all_of(subtasks, is_empty)) {
    throw UnsupportedProblem(package.files.where(""), "this problem has no tests",
                             "Add testdata/1.in and testdata/1.out.");
  }
  if (const auto empty = std::ranges::find_if(subtasks, is_empty); empty != subtasks.end()) {
    empty->entry->fail("this subtask has no cases", "List some, or remove it.");
  }
  order_by_id(subtasks);
  for (HydroSubtask& subtask : subtasks) order_by_id(subtask.cases);
  return subtasks;
}

}  // namespace gavel
