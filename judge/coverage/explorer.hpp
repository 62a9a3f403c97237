#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <unordered_set>
#include <vector>

#include "judge/coverage/corpus.hpp"
#include "judge/coverage/input_maker.hpp"

namespace gavel {

/// Searches for inputs that make traced programs do something new, as a fuzzer does, but with edits
/// that keep to input.yaml. Each search ends at its deadline, or once it has found little for long.
class Explorer {
 public:
  struct Options {
    std::uint64_t seed = 0;
    int jobs = 1;
    Duration cpu_limit{};  ///< For one traced run.
    Progress progress;
  };

  /// The first program gives the answers. All arguments but the options must outlive the explorer.
  Explorer(Referee& referee, const InputMaker& maker, std::vector<const TracedProgram*> programs,
           Options options);

  /// Learns what the problem's small or large tests cover. Returns how many there was no time for.
  std::size_t observe_tests(bool small, Deadline deadline);
  /// Draws and edits small inputs.
  void search_small(Deadline deadline);
  /// Draws large inputs, and grows the rare and the costly small ones to full size.
  void search_large(Deadline deadline);
  /// Searches only for medium inputs that cost more steps. Returns the costliest ones, grown to
  /// full size, and any input on which the first program has failed already.
  std::vector<Test> climb_cost(Deadline deadline);
  /// Adds inputs that were found in some other way, if they have any novelty.
  void consider(const std::vector<Test>& tests, Deadline deadline);

  const Corpus& corpus() const { return corpus_; }
  /// A few valid inputs for each program that failed or disagreed with the first.
  const std::vector<ObservationPtr>& failures() const { return failures_; }
  std::size_t small_inputs_tried() const { return small_tried_; }
  std::size_t large_inputs_tried() const { return large_tried_; }

 private:
  /// Ends a search after a stretch of inputs without an essential feature and with few other
  /// novelties. A stretch has at least `least_stretch` inputs, and half as many as went before it.
  struct StopRule {
    std::size_t least_stretch = 0;
    double least_novel_share = 0;
    bool ends_at_failure = false;
  };
  using Step = std::function<void(gen::Random&)>;

  void repeat(const char* stage, StopRule rule, Deadline deadline, const Step& step);
  void try_fresh(gen::Random& random, std::int64_t size, Deadline deadline);
  void try_edits(gen::Random& random, const ObservationPtr& parent, Deadline deadline);
  void try_large(gen::Random& random, Deadline deadline);
  /// Bisects between two inputs, to find where the kind of answer changes.
  void bisect(ObservationPtr one, ObservationPtr other, Deadline deadline);
  /// Observes the inputs that are new, and returns those that have an answer and may be valid.
  std::vector<ObservationPtr> try_inputs(std::vector<std::optional<Test>> inputs,
                                         Deadline deadline);
  bool passes_validators(const Observation& observation);
  void keep_failure(const ObservationPtr& observation);

  Referee& referee_;
  const InputMaker& maker_;
  Options options_;
  std::size_t batch_;
  Observer observer_;
  Corpus corpus_;

  std::atomic<std::size_t> attempts_ = 0;
  std::atomic<std::size_t> small_tried_ = 0;
  std::atomic<std::size_t> large_tried_ = 0;
  std::atomic<std::size_t> novel_ = 0;
  std::atomic<std::size_t> essential_ = 0;
  std::atomic<std::size_t> bisection_steps_ = 0;
  std::atomic<std::size_t> validations_due_ = 0;
  std::atomic<bool> validators_refuse_ = false;

  std::mutex mutex_;  ///< Guards all below.
  gen::Random seeds_;
  std::unordered_set<std::string> inputs_seen_;
  std::vector<ObservationPtr> failures_;
};

}  // namespace gavel
