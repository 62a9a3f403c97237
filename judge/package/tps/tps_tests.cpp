#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/programs.hpp"
#include "judge/package/tps/tps.hpp"

namespace gavel {
namespace {

constexpr double kMostTpsPoints = 1e9;

/// The tests, and for each subtask or test set the indices of its own.
struct TpsTests {
  std::vector<Test> tests;
  std::map<std::string, std::vector<std::size_t>> sets;
};

std::vector<Test> stored_tps_tests(const PackageFiles& files) {
  std::vector<Test> tests;
  for (const std::string& name : files.entries("tests")) {
    if (!name.ends_with(".in")) continue;
    Test& test = tests.emplace_back(
        Test{.name = stem_of(name), .origin = files.where(name), .input = files.blob(name)});
    if (const std::string answer = "tests/" + test.name + ".out"; files.has(answer)) {
      test.answer = files.blob(answer);
    }
  }
  return tests;
}

/// Published archives often lack their largest tests.
std::vector<std::size_t> indices_of_tests(const std::vector<Test>& tests,
                                          const std::vector<std::string>& names,
                                          const Location& where, Problem& problem) {
  std::vector<std::size_t> indices;
  std::vector<std::string> missing;
  for (const std::string& name : names) {
    const auto test = std::ranges::find(tests, name, &Test::name);
    if (test == tests.end()) missing.push_back(name);
    if (test != tests.end()) indices.push_back(test - tests.begin());
  }
  if (!missing.empty()) {
    add_skipped(problem, where,
                fmt::format("tests/ lacks {} of a subtask, so scores may be too high: {}",
                            counted(missing.size(), "test"), shortened(joined(missing, ", "), 200)),
                "Add the files.");
  }
  return indices;
}

TpsTests mapped_tps_tests(const PackageFiles& files, Problem& problem) {
  std::map<std::string, std::vector<std::string>> names;
  for (const std::string& line : split(files.text("tests/mapping"), '\n')) {
    const std::vector<std::string> words = split_words(line);
    if (words.size() == 2) names[words[0]].push_back(words[1]);
  }
  TpsTests all{stored_tps_tests(files)};
  for (const auto& [subtask, own] : names) {
    all.sets[subtask] = indices_of_tests(all.tests, own, files.where("tests/mapping"), problem);
  }
  return all;
}

/// Reads gen/data, and names the tests as TPS does.
class GenDataReader {
 public:
  GenDataReader(const PackageFiles& files, Problem& problem) : files_(files), problem_(problem) {}

  TpsTests read() {
    for (const std::string& line : split(plain_text(files_.text("gen/data", 4 * kMiB)), '\n')) {
      ++where_.line;
      const std::vector<std::string> words = split_command(line);
      if (words.empty() || words[0].starts_with('#')) continue;
      if ((words[0] == "@subtask" || words[0] == "@testset") && words.size() > 1) {
        set_ = &all_.sets[words[1]];
        prefix_ = words[0] == "@subtask" ? std::to_string(subtask_count_++) : words[1];
        own_count_ = 0;
      } else if (set_ == nullptr) {
        throw UserError(where_, "this line is in no subtask", "Write `@subtask NAME` before it.");
      } else if (words[0] == "@include") {
        std::ranges::for_each(std::span(words).subspan(1), [&](auto& name) { include(name); });
      } else {
        add_test(words);
      }
    }
    return std::move(all_);
  }

 private:
  std::string optional_text(const char* name) const {
    return files_.has(name) ? plain_text(files_.text(name, 4 * kKiB)) : "";
  }

  void include(const std::string& name) {
    if (!all_.sets.contains(name)) {
      throw UserError(where_, "there is no test set '" + name + "'", "Define it earlier.");
    }
    std::vector<std::size_t> both;
    std::ranges::set_union(*set_, all_.sets[name], std::back_inserter(both));
    *set_ = std::move(both);
  }

  void add_test(const std::vector<std::string>& words) {
    if (all_.tests.size() == kPackageFileLimit) {
      throw UserError(where_, "there are too many tests", "List fewer.");
    }
    set_->push_back(all_.tests.size());
    Test& test = all_.tests.emplace_back(Test{.origin = where_});
    test.name = problem_.output_only
                    ? fmt::format("{:02}", all_.tests.size())
                    : fmt::format("{}-{:02}", replaced(prefix_, "/", "_"), ++own_count_);
    if ((words[0] == "manual" || words[0] == "copy") && words.size() == 2) {
      const Blob file =
          with_unix_lines(files_.blob((words[0] == "copy" ? "gen/" : "gen/manual/") + words[1]));
      test.input = Blob::deferred([file, header = header_, footer = footer_] {
        return Blob::of_text(header + file.read() + footer);
      });
      return;
    }
    test.recipe = GeneratorCall{.generator = words[0],
                                .args = {words.begin() + 1, words.end()},
                                .header = header_,
                                .footer = footer_};
    if (problem_.generators.contains(words[0])) return;
    const std::string name = find_program(files_, "gen", words[0]);
    if (name.empty()) {
      throw UserError(where_, "there is no generator '" + words[0] + "'", "Put it into gen/.");
    }
    problem_.generators[words[0]] = read_tps_program(files_, name);
  }

  const PackageFiles& files_;
  Problem& problem_;
  Location where_ = files_.where("gen/data");
  const std::string header_ = optional_text("gen/input.header");
  const std::string footer_ = optional_text("gen/input.footer");
  TpsTests all_;
  std::vector<std::size_t>* set_ = nullptr;
  std::string prefix_;
  int subtask_count_ = 0;
  int own_count_ = 0;
};

/// An entry is a file of validator/ and its arguments.
void add_tps_validators(const PackageFiles& files, const Yaml& entries, const std::string& subtask,
                        Test& test, Problem& problem) {
  for (const std::string& entry : entries.texts()) {
    std::vector<std::string> words = split_words(replaced(entry, "{subtask}", subtask));
    if (words.empty()) continue;
    const std::string name = last_name(words[0]);
    const auto is_it = [&](const JuryProgram& known) { return known.program.name == name; };
    if (std::ranges::none_of(problem.input_validators, is_it)) {
      problem.input_validators.push_back(
          {read_tps_program(files, "validator/" + words[0]), Protocol::Testlib});
    }
    test.validator_args[name] = {words.begin() + 1, words.end()};
  }
}

}  // namespace

void read_tps_export_tests(const PackageFiles& files, Problem& problem) {
  const std::vector<Test> tests = stored_tps_tests(files);
  std::vector<Subtask> subtasks;
  for (const std::string& name : files.entries("subtasks")) {
    if (tests.empty() || extension_of(name) != ".json") continue;
    const Yaml subtask = read_tps_json(files, name);
    subtasks.push_back(
        {stem_of(name), subtask.at("score").real(0, kMostTpsPoints),
         indices_of_tests(tests, subtask.at("testcases").texts(), files.where(name), problem)});
  }
  if (subtasks.empty()) return add_summed_tests(problem, tests, 100, files.where("tests"));
  add_subtasks(problem, tests, subtasks, files.where("subtasks"));
}

void read_tps_repository_tests(const PackageFiles& files, Problem& problem) {
  TpsTests all = files.has("tests/mapping") ? mapped_tps_tests(files, problem)
                                            : GenDataReader(files, problem).read();
  const Yaml root = read_tps_json(files, "subtasks.json");
  std::vector<Yaml> entries = root.at("subtasks").entries();
  std::ranges::stable_sort(entries, {}, [](const Yaml& entry) {
    return entry.at("index").integer(0, kPackageFileLimit);
  });
  std::vector<Subtask> subtasks;
  std::map<std::string, std::string> subtask_by_group;
  for (const Yaml& entry : entries) {
    subtasks.push_back({entry.key, entry.at("score").real(0, kMostTpsPoints), all.sets[entry.key]});
    subtask_by_group[subtask_group(entry.key)] = entry.key;
    if (const Yaml* own = entry.find("validators"); own && !own->texts().empty()) {
      add_unused(problem, own->key_location, "'validators'",
                 "Gavel runs only the validators that all subtasks have");
    }
  }
  add_subtasks(problem, all.tests, subtasks, files.where("subtasks.json"));
  for (const char* key : {"global_validators", "subtask_sensitive_validators"}) {
    const Yaml* validators = root.find(key);
    if (validators == nullptr) continue;
    for (Test& test : problem.tests) {
      add_tps_validators(files, *validators, subtask_by_group[test.group], test, problem);
    }
  }
}

}  // namespace gavel
