#include "judge/search/worst_case.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "generators/random.hpp"
#include "generators/spec/mutate.hpp"
#include "generators/spec/plan.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

using RequestSettings = decltype(spec::Request::settings);

/// Noise only ever adds time, so an input counts with the lightest of up to this many runs.
constexpr int kRunsOfAChallenger = 2;
/// Differences below these are noise.
constexpr double kLeastGain = 1.02;
constexpr Duration kTimeNoise = std::chrono::microseconds(500);
/// So many seeds and edits in a row that do not help end the climb.
constexpr int kClimbPatience = 60;
/// The first of the given inputs get their turn however late it is, so that the result does not
/// fall below them.
constexpr std::size_t kStartsDespiteDeadline = 4;

class Climb {
 public:
  Climb(Referee& referee, const Executable& solution, const Test& pattern,
        const ClimbOptions& options, Deadline deadline)
      : referee_(referee),
        solution_(solution),
        pattern_(pattern),
        options_(options),
        deadline_(deadline),
        random_(options.seed),
        request_seed_(random_.next()) {}

  std::optional<HeaviestInput> run() {
    const spec::Spec* spec = referee_.problem().input_spec.get();
    if (spec != nullptr) climb_settings(*spec);
    for (std::size_t start = 0; start < options_.starts.size() && !is_at_limit(); ++start) {
      if (start < kStartsDespiteDeadline || !is_over()) {
        measure(options_.starts[start], "an earlier input");
      }
    }
    if (spec != nullptr && heaviest_) climb_locally(*spec);
    if (heaviest_) heaviest_->runs = runs_;
    return heaviest_;
  }

 private:
  bool is_at_limit() const { return heaviest_ && heaviest_->result.verdict != Verdict::AC; }
  bool is_over() const { return is_at_limit() || (heaviest_ && deadline_.passed()); }

  double weight_of(const TestResult& result) const {
    if (options_.goal == ClimbGoal::Answer)
      return largest_number_in(result.output.value_or(Blob()));
    return options_.goal == ClimbGoal::Memory ? result.memory : result.cpu.count();
  }

  bool beats(const TestResult& result) const {
    if (!heaviest_ || result.verdict != Verdict::AC) return true;
    const double noise = options_.goal == ClimbGoal::Time ? kTimeNoise.count() : 0;
    return weight_of(result) > heaviest_weight_ * kLeastGain + noise;
  }

  TestResult run_once(Test test) {
    ++runs_;
    const RunOptions limits{.time_limit = referee_.time_limit(), .rerun_borderline = false};
    if (has_plain_outputs(referee_.problem())) {
      return referee_.grader().run_unchecked(solution_, test, limits);
    }
    test.answer = Blob();
    return referee_.grader().run_test(solution_, test, limits);
  }

  /// Keeps the test if it beats the heaviest input on every run.
  bool measure(Test test, const std::string& origin) {
    if (!tried_.insert(test.input->hash()).second) return false;
    std::optional<TestResult> lightest;
    const int runs = options_.goal == ClimbGoal::Answer ? 1 : kRunsOfAChallenger;
    for (int run = 0; run < runs; ++run) {
      TestResult result = run_once(test);
      if (result.verdict == Verdict::JE || !beats(result)) return false;
      const bool lighter = !lightest ||
                           (result.verdict == Verdict::AC && lightest->verdict != Verdict::AC) ||
                           weight_of(result) < weight_of(*lightest);
      if (lighter) lightest = std::move(result);
    }
    heaviest_weight_ = weight_of(*lightest);
    lightest->output.reset();
    test.answer.reset();
    heaviest_ = HeaviestInput{std::move(test), std::move(*lightest), origin};
    return true;
  }

  bool try_settings(const RequestSettings& settings, std::uint64_t seed) {
    Test test = pattern_;
    test.recipe = spec::Request{seed, pattern_.spec_group, settings};
    try {
      referee_.maker().make_input(test);
    } catch (const UserError&) {
      // Not every combination of settings has an input.
      return false;
    }
    std::vector<std::string> words;
    for (const auto& [name, value] : settings) words.push_back(name + ": " + value);
    if (referee_.maker().validate(test) || !measure(test, joined(words, ", "))) return false;
    settings_ = settings;
    edits_ = 0;
    return true;
  }

  /// Tries each choice of each knob with the best of the others so far.
  void climb_settings(const spec::Spec& spec) {
    for (const char* values : {"max", "uniform", "small"}) {
      if (!is_over()) try_settings({{"all_sizes", "max"}, {"all_values", values}}, request_seed_);
    }
    std::vector<spec::Knob> knobs = spec::knobs(spec);
    // The shapes of grids and graphs come last in the list, and matter most.
    std::ranges::reverse(knobs);
    std::ranges::stable_partition(knobs,
                                  [](const spec::Knob& knob) { return knob.choices[0] != "max"; });
    for (bool gained = true; std::exchange(gained, false);) {
      for (const spec::Knob& knob : knobs) {
        for (const std::string& choice : knob.choices) {
          if (is_over() || deadline_.passed()) return;
          RequestSettings settings = settings_;
          std::erase_if(settings, [&](const auto& setting) { return setting.first == knob.name; });
          settings.emplace_back(knob.name, choice);
          gained = try_settings(settings, request_seed_) || gained;
        }
      }
    }
  }

  bool try_edit(const spec::Spec& spec) {
    const auto input = spec::mutate(spec, heaviest_->test.input->read(), random_.next(),
                                    heaviest_->test.spec_group);
    if (!input) return false;
    const Test test = with_input(heaviest_->test, *input);
    if (edits_ == 0) unedited_origin_ = heaviest_->origin;
    const std::string origin = unedited_origin_ + ", " + counted(edits_ + 1, "edit");
    if (referee_.maker().validate(test) || !measure(test, origin)) return false;
    ++edits_;
    return true;
  }

  void climb_locally(const spec::Spec& spec) {
    for (int misses = 0; misses < kClimbPatience && !is_over();) {
      const bool gained =
          misses % 4 == 3 ? try_settings(settings_, random_.next()) : try_edit(spec);
      misses = gained ? 0 : misses + 1;
    }
  }

  Referee& referee_;
  const Executable& solution_;
  const Test& pattern_;
  const ClimbOptions& options_;
  Deadline deadline_;
  gen::Random random_;
  std::uint64_t request_seed_;

  std::optional<HeaviestInput> heaviest_;
  double heaviest_weight_ = 0;
  RequestSettings settings_;  ///< Those that have given the heaviest input.
  std::string unedited_origin_;
  std::size_t edits_ = 0;
  std::set<std::string> tried_;
  std::size_t runs_ = 0;
};

}  // namespace

double largest_number_in(const Blob& output) {
  double largest = 0;
  for (const std::string& word : split_words(output.read(kMiB))) {
    // A number may end a sentence.
    const double number = std::strtod(word.c_str(), nullptr);
    if (std::isfinite(number)) largest = std::max(largest, std::abs(number));
  }
  return largest;
}

std::optional<HeaviestInput> find_worst_case(Referee& referee, const Executable& solution,
                                             const Test& pattern, const ClimbOptions& options,
                                             Deadline deadline) {
  return Climb(referee, solution, pattern, options, deadline).run();
}

}  // namespace gavel
