// The tests of an italy_yaml task: gen/GEN, input/ and output/, and the score type of task.yaml.

#include <algorithm>
#include <regex>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/cms/task.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

constexpr double kMostPoints = 1e9;
/// std::regex recurses over its pattern.
constexpr std::size_t kLongestPattern = 10'000;

class ItalianTests {
 public:
  ItalianTests(const PackageFiles& files, const Yaml& settings, Problem& problem)
      : files_(files), settings_(settings), problem_(problem) {}

  void read() {
    const Yaml* count = settings_.find("n_input");
    const Yaml* parameters = settings_.find("score_type_parameters");
    const bool states_scoring = count && parameters && settings_.find("score_type");
    if (files_.has_file("gen/GEN")) read_gen();
    if (count != nullptr) fit_to_count(*count, states_scoring);
    if (count == nullptr && tests_.empty()) {
      while (files_.has(input_name(tests_.size()))) add_test({files_.where("input")});
    }
    if (tests_.empty() && has_later_generator_list()) refuse_unmade_tests();
    for (std::size_t i = 0; i < tests_.size(); ++i) find_data(i);
    read_validator();

    if (states_scoring) return add_stated_scoring(settings_.at("score_type"), *parameters);
    if (const Yaml* type = settings_.find("score_type")) {
      add_skipped(problem_, type->key_location, "'score_type' has no effect, as in CMS",
                  "State n_input and score_type_parameters too.");
    }
    if (subtasks_.empty()) {
      const Yaml* total = settings_.find("total_value");
      return add_summed_tests(problem_, tests_, total ? total->real(0, kMostPoints) : 100,
                              settings_.location);
    }
    add_dependencies();
    add_subtasks(problem_, tests_, subtasks_, files_.where("gen/GEN"));
    for (Example& example : problem_.examples) read_check_tags(example);
  }

 private:
  static std::string input_name(std::size_t index) {
    return fmt::format("input/input{}.txt", index);
  }

  Test& add_test(Location origin) {
    if (!subtasks_.empty()) subtasks_.back().tests.push_back(tests_.size());
    return tests_.emplace_back(Test{
        .name = fmt::format("{:03}", tests_.size()),
        .origin = std::move(origin),
        .validator_args = {
            {"", {"/dev/stdin", std::to_string(std::max<std::size_t>(subtasks_.size(), 1))}}}});
  }

  void read_gen() {
    Location where = files_.where("gen/GEN");
    for (const std::string& line : split(plain_text(files_.text("gen/GEN", 4 * kMiB)), '\n')) {
      ++where.line;
      const std::size_t hash = std::min(line.find('#'), line.size());
      const std::vector<std::string> args = split_words(line.substr(0, hash));
      if (!args.empty()) {
        add_test(where).recipe = GeneratorCall{"generator", args};
      } else if (const std::size_t colon = line.find(':', hash); colon < line.size()) {
        read_gen_command(std::string(trimmed(line.substr(hash + 1, colon - hash - 1))),
                         std::string(trimmed(split(line.substr(colon + 1), '#')[0])), where);
      }
      if (tests_.size() > kPackageFileLimit) {
        throw UserError(where, "there are too many tests", "List fewer.");
      }
    }
  }

  void read_gen_command(const std::string& command, const std::string& value,
                        const Location& where) {
    if (command == "COPY") {
      copied_[tests_.size()] = value;
      const std::string folder = value.substr(0, value.find('/'));
      add_test(where).sample = folder == "statement" || folder == "testo" || folder == "att";
    } else if (command == "ST") {
      const double points = parse_real(value).value_or(-1);
      if (points < 0 || (subtasks_.empty() && !tests_.empty())) {
        throw UserError(
            where, points < 0 ? "a subtask needs its points" : "tests precede the first subtask",
            "Write a line such as `#ST: 30` before each subtask's tests.");
      }
      subtasks_.push_back({fmt::format("subtask{}", subtasks_.size() + 1), points});
    } else if (command == "STNAME" && !subtasks_.empty()) {
      subtasks_.back().name = value;
    } else if (command == "STDEP" && !subtasks_.empty()) {
      for (const std::string& name : split_words(value)) {
        dependencies_.emplace(subtasks_.size() - 1, name);
      }
    }
  }

  void fit_to_count(const Yaml& stated, bool states_scoring) {
    const auto count = static_cast<std::size_t>(stated.integer(0, kPackageFileLimit));
    if (!states_scoring && files_.has("gen/GEN") && count != tests_.size()) {
      stated.fail(
          fmt::format("n_input is {}, and gen/GEN has {}", count, counted(tests_.size(), "test")),
          "Make them agree.");
    }
    while (tests_.size() < count) add_test(stated.location);
    tests_.resize(count);
  }

  bool has_later_generator_list() const {
    return files_.has("gen/cases.gen") || files_.has("gen/gen.toml");
  }

  [[noreturn]] void refuse_unmade_tests() const {
    throw UnsupportedProblem(files_.where("gen"), "cases.gen and gen.toml are not read",
                             "Run task-maker first, which fills input/ and output/.");
  }

  /// A test that has been generated already is taken as it is.
  void find_data(std::size_t index) {
    Test& test = tests_[index];
    const std::string answer = fmt::format("output/output{}.txt", index);
    const bool has_recipe = test.recipe.index() != 0;
    if (files_.has(input_name(index)) || (!has_recipe && !copied_.contains(index))) {
      test.recipe = {};
      test.input = files_.blob(input_name(index));
      test.origin = files_.where(input_name(index));
      if (files_.has(answer)) test.answer = files_.blob(answer);
    } else if (has_later_generator_list()) {
      refuse_unmade_tests();
    } else if (!has_recipe) {
      test.input = files_.blob(copied_.at(index));
    } else if (problem_.generators.empty()) {
      const std::string name = find_either("generator", "generatore");
      if (name.empty()) {
        throw UserError(files_.where(input_name(index)),
                        "there is no such file, and no generator to make it",
                        "Add the tests, or gen/generator.py or .cpp.");
      }
      problem_.generators["generator"] = read_task_program(files_, name);
    }
  }

  std::string find_either(const char* english, const char* italian) const {
    const std::string name = find_program(files_, "gen", english);
    return name.empty() ? find_program(files_, "gen", italian) : name;
  }

  /// It gets the input's path and the subtask's number.
  void read_validator() {
    const std::string name = find_either("validator", "valida");
    if (name.empty()) return;
    Program program = read_task_program(files_, name);
    if (mentions(program, "TM_") || has_later_generator_list()) {
      add_skipped(problem_, files_.where(name), "this validator needs task-maker, and is not run",
                  "Nothing need be done: no verdict depends on it.");
    } else {
      problem_.input_validators.push_back({std::move(program), Protocol::Testlib});
    }
  }

  /// A subtask also has the tests of those that it depends on. `*` stands for all earlier ones.
  void add_dependencies() {
    std::vector<std::set<std::size_t>> sets;
    for (const Subtask& each : subtasks_) sets.emplace_back(each.tests.begin(), each.tests.end());
    for (bool grew = true; std::exchange(grew, false);) {
      for (const auto& [own, name] : dependencies_) {
        const std::size_t before = sets[own].size();
        if (name != "*" && std::ranges::count(subtasks_, name, &Subtask::name) == 0) {
          throw UserError(files_.where("gen/GEN"), "#STDEP names no subtask: " + name,
                          "Name one that has an #STNAME line.");
        }
        for (std::size_t other = 0; other < sets.size(); ++other) {
          if (other == own || (name == "*" ? other > own : subtasks_[other].name != name)) continue;
          sets[own].insert(sets[other].begin(), sets[other].end());
        }
        grew = grew || sets[own].size() > before;
      }
    }
    for (std::size_t i = 0; i < sets.size(); ++i) {
      subtasks_[i].tests.assign(sets[i].begin(), sets[i].end());
    }
  }

  /// task-maker's lines such as "@check-accepted: small large".
  void read_check_tags(Example& example) const {
    using enum Verdict;
    static const std::map<std::string, Expectation> rules = {
        {"accepted:", {.permitted = {AC}}},
        {"wrong-answer:", {.required = {WA}}},
        {"time-limit-exceeded:", {.required = {TLE}}},
        {"wall-time-limit-exceeded:", {.required = {TLE}}},
        {"memory-limit-exceeded:", {.required = {MLE}}},
        {"runtime-error:", {.required = {RTE}}},
        {"zero:", {.score = {{0, 0}}}}};
    constexpr std::string_view kTag = "@check-";
    for (const std::string& line : split(example.program.files[0].content.read(kMiB), '\n')) {
      const std::size_t at = line.find(kTag);
      const auto words = split_words(at == line.npos ? "" : line.substr(at + kTag.size()));
      if (words.empty() || !rules.contains(words[0])) continue;
      for (const Subtask& subtask : subtasks_) {
        if (std::ranges::none_of(words, [&](const std::string& word) {
              return word.ends_with('*') ? subtask.name.starts_with(word.substr(0, word.size() - 1))
                                         : subtask.name == word;
            })) {
          continue;
        }
        Expectation& rule = example.expectations.emplace_back(rules.at(words[0]));
        rule.source = "its check tag for " + subtask.name;
        rule.groups = {subtask_group(subtask.name)};
      }
    }
  }

  /// A count takes the next tests, a text is a pattern for the start of names, and a list names
  /// them.
  std::vector<std::size_t> stated_tests(const Yaml& value, std::size_t& next) const {
    std::vector<std::size_t> chosen;
    if (value.is_scalar() && !value.quoted && parse_integer(value.text())) {
      for (auto left = value.integer(0, kPackageFileLimit); left > 0 && next < tests_.size();
           --left)
        chosen.push_back(next++);
      return chosen;
    }
    const std::string text =
        value.is_list() ? "(" + joined(value.texts(), "|") + ")$" : value.text();
    try {
      if (text.size() > kLongestPattern || std::ranges::count(text, '(') > 100) {
        throw std::regex_error(std::regex_constants::error_complexity);
      }
      const std::regex pattern(text);
      for (std::size_t i = 0; i < tests_.size(); ++i) {
        if (std::regex_search(tests_[i].name, pattern, std::regex_constants::match_continuous)) {
          chosen.push_back(i);
        }
      }
    } catch (const std::regex_error&) {
      value.fail("this pattern cannot be read", "Write a shorter one, such as \"000|001\".");
    }
    return chosen;
  }

  void add_stated_scoring(const Yaml& type, const Yaml& parameters) {
    if (type.text() == "Sum") {
      const double total = parameters.real(0, kMostPoints) * static_cast<double>(tests_.size());
      return add_summed_tests(problem_, tests_, total, parameters.location);
    }
    if (type.text() != "GroupMin" && type.text() != "GroupMul") {
      throw UnsupportedProblem(type.location, "the score type " + type.text() + " is not supported",
                               "Gavel scores by Sum, GroupMin and GroupMul.");
    }
    std::vector<Subtask> stated;
    std::size_t next = 0;
    const bool has_names = subtasks_.size() == parameters.list().size();
    for (const Yaml& entry : parameters.list()) {
      if (!entry.is_map() && entry.list().size() < 2) {
        entry.fail("a subtask needs its points and its tests", "Write [30, 5].");
      }
      stated.push_back(
          {has_names ? subtasks_[stated.size()].name : fmt::format("subtask{}", stated.size() + 1),
           (entry.is_map() ? entry.at("max_score") : entry.items[0]).real(0, kMostPoints),
           stated_tests(entry.is_map() ? entry.at("testcases") : entry.items[1], next)});
    }
    subtasks_ = std::move(stated);
    add_subtasks(problem_, tests_, subtasks_, parameters.location,
                 type.text() == "GroupMul" ? Aggregation::Product : Aggregation::Min);
    for (Example& example : problem_.examples) read_check_tags(example);
  }

  const PackageFiles& files_;
  const Yaml& settings_;
  Problem& problem_;
  std::vector<Test> tests_;
  std::map<std::size_t, std::string> copied_;  ///< The file that a test is a copy of.
  std::vector<Subtask> subtasks_;
  std::set<std::pair<std::size_t, std::string>> dependencies_;
};

}  // namespace

void read_italian_tests(const PackageFiles& files, const Yaml& settings, Problem& problem) {
  ItalianTests(files, settings, problem).read();
}

}  // namespace gavel
