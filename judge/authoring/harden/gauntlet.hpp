#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "judge/search/deadline.hpp"
#include "judge/search/referee.hpp"

namespace gavel {

/// A program on its way through a gauntlet.
struct Runner {
  const Executable* executable = nullptr;
  /// For a mutant: which of the calibrated solutions it was made from.
  std::optional<std::size_t> model;
  std::vector<bool> passed;  ///< By test.
  /// One of many mutants in one executable, whose key therefore does not identify its results.
  bool combined = false;

  std::size_t passed_count() const;
};

struct Blow {
  std::size_t test = 0;
  Verdict verdict = Verdict::WA;
};

/// Tests that many programs run in turn, each until it fails one. The tests that have stopped the
/// most programs for the least time go first.
class Gauntlet {
 public:
  /// With `insist`, a failure counts only if it happens again under the problem's own limit.
  /// Otherwise a mutant also fails by taking many times as long as its model.
  Gauntlet(const Referee& referee, bool insist) : referee_(referee), insist_(insist) {}

  /// How a test went for the solutions that mutants are made from.
  struct Entry {
    Test test;  ///< With input and answer.
    std::vector<TestResult> models;
    std::size_t tries = 0;
    std::size_t kills = 0;
  };

  /// Runs the solutions on a test, for `add`. Safe to call from several threads.
  Entry calibrate(Test test, const std::vector<const Executable*>& models) const;
  /// Not while programs are running.
  void add(Entry entry) { entries_.push_back(std::move(entry)); }
  const std::vector<Entry>& entries() const { return entries_; }

  /// Runs the tests that the runner has not passed yet, until it fails one, has passed all, or a
  /// deadline comes. Safe to call from several threads.
  std::optional<Blow> run(Runner& runner, Deadline deadline);
  bool is_through(const Runner& runner) const { return runner.passed_count() == entries_.size(); }
  /// The verdict on one test; AC also where the test says nothing about the runner.
  Verdict verdict_on(const Runner& runner, std::size_t test, bool insist) const;

 private:
  std::vector<std::size_t> order_for(const Runner& runner);

  const Referee& referee_;
  bool insist_;
  std::vector<Entry> entries_;
  std::mutex mutex_;  ///< Guards the counts of the entries.
};

}  // namespace gavel
